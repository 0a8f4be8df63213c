import Foundation
import KeyproofArguments
import KeyproofCore
import KeyproofDocuments

/// A git repository, which is only ever read.
struct GitRepository {
  /// A file, a link or a submodule of a commit.
  struct Entry {
    let mode: Substring
    let object: Substring
    let path: String

    var isLink: Bool { mode == "120000" }
    var isSubmodule: Bool { mode == "160000" }
  }

  let root: URL

  init(root: URL) { self.root = root }

  init(around folder: URL, forRevision revision: String, shouldStop: () -> Bool)
    throws(CommandFailure)
  {
    let run: ChildProcess = try GitRepository(root: folder).git(
      ["rev-parse", "--show-toplevel"], shouldStop: shouldStop)
    guard run.status == 0 else {
      throw CommandFailure(
        code: .badInput,
        message: "--base: \(revision.cited) is no folder, and git finds no repository at "
          + "\(folder.path.cited)\n  \(run.complaint)")
    }
    root = String(decoding: run.output.dropLast(), as: UTF8.self).resolvedPath
  }

  /// The commit's hash.
  func commit(named revision: String, shouldStop: () -> Bool) throws(CommandFailure) -> String {
    // Git would take a leading dash for an option, and a caret for the commits to leave out.
    if !revision.isEmpty, revision.utf8.first != UInt8(ascii: "-"), !revision.hasPrefix("^") {
      let run: ChildProcess = try git(
        ["rev-parse", "--verify", "--quiet", "\(revision)^{commit}"], shouldStop: shouldStop)
      if run.status == 0 { return String(decoding: run.output, as: UTF8.self).trimmed }
    }
    throw CommandFailure(
      code: .badInput,
      message: "--base: \(revision.cited) is neither a folder nor a commit of the repository at "
        + "\(root.path.cited). In a shallow clone, fetch it first.")
  }

  func entries(of commit: String, shouldStop: () -> Bool) throws(CommandFailure) -> [Entry] {
    let listing: Data = try output(
      of: ["ls-tree", "-r", "-z", "--full-tree", commit], shouldStop: shouldStop)
    return [UInt8](listing).split(separator: 0).compactMap { record in
      let halves: [String] = record.split(separator: UInt8(ascii: "\t"), maxSplits: 1).map {
        String(decoding: $0, as: UTF8.self)
      }
      let fields: [Substring] = halves.first?.split(separator: " ") ?? []
      guard halves.count == 2, fields.count == 3 else { return nil }
      return Entry(mode: fields[0], object: fields[2], path: halves[1])
    }
  }

  /// The objects of a commit that the repository lacks. To ask a partial clone for one is fatal.
  func missingObjects(of commit: String, shouldStop: () -> Bool) throws(CommandFailure) -> Set<
    Substring
  > {
    let listing: Data = try output(
      of: [
        "rev-list", "--objects", "--no-object-names", "--missing=print", "\(commit)^{tree}", "--",
      ],
      shouldStop: shouldStop)
    let lines: [Substring] = String(decoding: listing, as: UTF8.self).split(separator: "\n")
    return Set(lines.filter { $0.hasPrefix("?") }.map { $0.dropFirst() })
  }

  /// The bytes of each object that `list` names on a line.
  func objects(listedIn list: URL, shouldStop: () -> Bool) throws(CommandFailure) -> [Data] {
    var rest: Data = try output(
      of: ["cat-file", "--batch", "--buffer"],
      input: FileHandle(forReadingAtPath: list.path) ?? .nullDevice, shouldStop: shouldStop)
    var objects: [Data] = []
    while let end: Int = rest.firstIndex(of: UInt8(ascii: "\n")) {
      let header: String = String(decoding: rest[..<end], as: UTF8.self)
      guard let size: Int = header.split(separator: " ").last.flatMap({ Int($0) }) else {
        throw CommandFailure(code: .badInput, message: "--base: git gives \(header.cited)")
      }
      objects.append(rest[(end + 1)...].prefix(size))
      rest = rest[(end + 1)...].dropFirst(size + 1)
    }
    return objects
  }

  private func output(of words: [String], input: FileHandle = .nullDevice, shouldStop: () -> Bool)
    throws(CommandFailure) -> Data
  {
    let run: ChildProcess = try git(words, input: input, shouldStop: shouldStop)
    guard run.status == 0 else {
      throw CommandFailure(
        code: .badInput, message: "--base: git \(words[0]) failed: \(run.complaint)")
    }
    return run.output
  }

  private func git(_ words: [String], input: FileHandle = .nullDevice, shouldStop: () -> Bool)
    throws(CommandFailure) -> ChildProcess
  {
    var environment: [String: String] = ProcessInfo.processInfo.environment
    // A hook's variables are about the folder that the hook runs in.
    for name in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] { environment[name] = nil }
    // A partial clone would fetch what it lacks, and so change.
    (environment["GIT_NO_LAZY_FETCH"], environment["GIT_ALLOW_PROTOCOL"]) = ("1", "none")
    return try ChildProcess(
      "/usr/bin/env", ["git", "-C", root.path] + words, input: input, environment: environment,
      shouldStop: shouldStop)
  }
}

extension ChildProcess {
  fileprivate var complaint: String { String(errors.split(separator: "\n").last ?? "").printable }
}
