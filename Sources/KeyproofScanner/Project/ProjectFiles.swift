import Foundation
import KeyproofCore
import KeyproofDocuments

/// Finds and reads the files that a project names, and keeps what went wrong.
///
/// Paths are absolute. Letter case does not count, as on a Mac.
final class ProjectFiles {
  struct Source {
    /// Its path under the folder that was asked for.
    var relative: String
    /// As `SourceFile.path` spells it.
    var path: String
  }

  private(set) var warnings: [String] = []
  private let roots: [(real: String, spelled: String)]
  /// For each file and each folder above one, in lower case: the sources that it is or holds.
  private var sources: [String: [(location: String, path: String)]] = [:]

  init(_ tree: SourceTree) {
    roots = tree.roots.map { (FilePaths.real($0) ?? $0, $0) }
    for path in (tree.swift + tree.objectiveC).map(\.path) + tree.unreadable.map(\.path)
      + tree.skippedSwift.map(\.path)
    {
      let real: String = FilePaths.real(path) ?? path
      let aliases: [String] = tree.links.filter { (real + "/").hasPrefix($0.value + "/") }.map {
        $0.key + real.dropFirst($0.value.count)
      }
      for location in [real] + aliases {
        var folder: String = location.lowercased()
        while !folder.isEmpty {
          sources[folder, default: []].append((location, path))
          folder = FilePaths.parent(of: folder)
        }
      }
    }
  }

  /// The scanned source file at a path, or those under it.
  func sources(at path: String) -> [Source] {
    let place: String = sources[path.lowercased()] == nil ? FilePaths.real(path) ?? path : path
    return (sources[place.lowercased()] ?? []).map {
      Source(
        relative: String(Substring($0.location.utf8.dropFirst(place.utf8.count + 1))), path: $0.path
      )
    }
  }

  /// A path as the user would write it.
  func spelling(of path: String) -> String {
    guard let root = roots.first(where: { path.hasPrefix($0.real + "/") }) else {
      return path.droppingPrefix(FileManager.default.currentDirectoryPath + "/")
    }
    let rest: String = path.droppingPrefix(root.real + "/")
    if [".", "./"].contains(root.spelled) { return rest }
    return root.spelled + (root.spelled.hasSuffix("/") ? "" : "/") + rest
  }

  func warn(_ path: String, _ message: String) {
    warnings.append("\(spelling(of: path)): \(message)")
  }

  /// Nil, with a warning, if the file cannot be read.
  func read<Value>(_ path: String, with reader: (String) throws(DocumentError) -> Value) -> Value? {
    guard let file: String = existing(path) else {
      let isLink: Bool = (try? FileManager.default.destinationOfSymbolicLink(atPath: path)) != nil
      let cause: String = isLink ? "it is a link that leads to no file" : "there is no such file"
      warn(path, "passed over: the project names it, but \(cause)")
      return nil
    }
    do {
      return try reader(file)
    } catch {
      let line: String = error.location.line > 0 ? "on line \(error.location.line), " : ""
      warn(path, "passed over: \(line)\(error.message)")
      return nil
    }
  }

  /// The regular file at a path.
  func existing(_ path: String) -> String? {
    if FilePaths.isRegularFile(path) { return path }
    var found: String = ""
    for part in FilePaths.parts(of: path) {
      let names: [String] =
        FileManager.default.fileExists(atPath: found + "/" + part)
        ? [] : (try? FileManager.default.contentsOfDirectory(atPath: found + "/")) ?? []
      found += "/" + (names.first { $0.lowercased() == part.lowercased() } ?? part)
    }
    return FilePaths.isRegularFile(found) ? found : nil
  }
}
