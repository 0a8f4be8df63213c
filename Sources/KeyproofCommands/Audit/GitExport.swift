import Foundation
import KeyproofArguments
import KeyproofCore

/// Writes out those files of a commit that the scanner reads.
struct GitExport {
  /// The scanner reads these only under the audited paths.
  private static let sourceEndings: Set<String> = [
    "swift", "m", "mm", "h", "c", "cc", "cpp", "js", "jsx", "mjs", "cjs", "vue", "svelte", "ts",
    "tsx", "mts", "cts", "dart",
  ]
  /// These may describe the project from anywhere in it.
  private static let projectEndings: Set<String> = [
    "pbxproj", "xcworkspacedata", "xcconfig", "plist", "entitlements", "yml", "yaml", "resolved",
    "lock", "podspec",
  ]

  /// Mirrors and filtered clones leave out files from about this size.
  private static let largeFile: Int = 500_000

  private let scratch: URL
  private(set) var warnings: [String] = []

  init(scratch: URL) { self.scratch = scratch }

  /// `paths` are from the repository's root.
  mutating func write(
    _ commit: String, of repository: GitRepository, to folder: URL, sourceIn paths: [String],
    shouldStop: () -> Bool
  ) throws(CommandFailure) {
    let all: [GitRepository.Entry] = try repository.entries(of: commit, shouldStop: shouldStop)
      .filter {
        !$0.path.utf8.split(separator: UInt8(ascii: "/")).contains { $0.elementsEqual("..".utf8) }
      }
    func isAudited(_ entry: GitRepository.Entry) -> Bool {
      paths.contains { $0 == "." || $0 == entry.path || entry.path.hasPrefix($0 + "/") }
    }
    // A link can bring in source from anywhere.
    let takesAll: Bool = all.contains { $0.isLink && isAudited($0) }
    var wanted: [GitRepository.Entry] = all.filter { entry in
      let name: String = entry.path.split(separator: "/").last?.lowercased() ?? ""
      let ending: String = String(name.split(separator: ".").last ?? "")
      let isProject: Bool =
        Self.projectEndings.contains(ending)
        || (["package", "project"].contains(where: name.hasPrefix)
          && ["json", "swift"].contains(ending))
      let isSource: Bool = Self.sourceEndings.contains(ending) && (takesAll || isAudited(entry))
      return !entry.isSubmodule && (entry.isLink || isProject || isSource)
    }
    let missing: Set<Substring> = try repository.missingObjects(of: commit, shouldStop: shouldStop)
    for entry in wanted where missing.contains(entry.object) {
      try leaveOut(entry, of: repository, isAudited: isAudited(entry))
    }
    wanted.removeAll { missing.contains($0.object) }
    let list: URL = scratch.appending(path: "objects")
    try save {
      try FileManager.default.createDirectory(
        at: scratch, withIntermediateDirectories: true, attributes: [.posixPermissions: 0o700])
      // The scanner looks for a project's files up to the root of its repository.
      try FileManager.default.createDirectory(
        at: folder.appending(path: ".git"), withIntermediateDirectories: true)
      try Data(wanted.map { $0.object + "\n" }.joined().utf8).write(to: list)
    }
    var links: [(file: URL, target: String)] = []
    for (entry, data) in zip(wanted, try repository.objects(listedIn: list, shouldStop: shouldStop))
    {
      let file: URL = folder.appending(path: entry.path)
      try save {
        try FileManager.default.createDirectory(
          at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
        if !entry.isLink { try data.write(to: file) }
      }
      if entry.isLink { links.append((file, String(decoding: data, as: UTF8.self))) }
    }
    for entry in all where entry.isSubmodule && (takesAll || isAudited(entry)) {
      try write(submodule: entry, of: repository, to: folder, shouldStop: shouldStop)
    }
    // Links come last, so that nothing is written through one.
    for (file, target) in links {
      try? FileManager.default.createSymbolicLink(atPath: file.path, withDestinationPath: target)
    }
  }

  /// Without a file that is still audited, a change to it would pass as if it stranded nothing.
  private mutating func leaveOut(
    _ entry: GitRepository.Entry, of repository: GitRepository, isAudited: Bool
  ) throws(CommandFailure) {
    let lack: String = "lacks the base's \(entry.path.cited)"
    let size: Int? = try? repository.root.appending(path: entry.path)
      .resourceValues(forKeys: [.fileSizeKey]).fileSize
    if isAudited, entry.path.hasSuffix(".swift"), let size: Int, size < Self.largeFile {
      throw CommandFailure(
        code: .badInput,
        message: "--base: the repository \(lack). Clone it with its blobs, or check the base out "
          + "and name that folder.")
    }
    warnings.append("The repository \(lack), which is left out.")
  }

  /// One that is not checked out is no part of the audit either.
  private mutating func write(
    submodule entry: GitRepository.Entry, of parent: GitRepository, to folder: URL,
    shouldStop: () -> Bool
  ) throws(CommandFailure) {
    let own: GitRepository = GitRepository(root: parent.root.appending(path: entry.path))
    let target: URL = folder.appending(path: entry.path)
    guard FileManager.default.fileExists(atPath: own.root.path + "/.git") else { return }
    guard let commit: String = try? own.commit(named: String(entry.object), shouldStop: shouldStop)
    else {
      warnings.append("The submodule \(entry.path) lacks the base's commit, and is left out.")
      return
    }
    try write(commit, of: own, to: target, sourceIn: ["."], shouldStop: shouldStop)
    try? FileManager.default.removeItem(at: target.appending(path: ".git"))
  }

  private func save(_ body: () throws -> Void) throws(CommandFailure) {
    do { try body() } catch {
      throw CommandFailure(
        code: .badInput,
        message: "--base: cannot write to \(scratch.path.cited): \(error.localizedDescription)")
    }
  }
}
