import Foundation
import KeyproofArguments
import KeyproofCore
import KeyproofDocuments

/// The files that `--base` names, in a folder.
struct BaseTree: Sendable {
  /// What the summary calls it.
  let name: String
  let folder: URL
  /// The folder of the audited code that `folder` is an older version of.
  let counterpart: URL
  /// The audited paths, from `folder`, without those that it lacks.
  let paths: [String]
  private(set) var warnings: [String] = []

  /// A revision is taken out into `scratch`, which the caller removes.
  init(_ base: String, for audited: [String], scratch: URL, shouldStop: () -> Bool)
    throws(CommandFailure)
  {
    let places: [URL] = audited.map(\.resolvedPath)
    var common: URL = places[0].isFolder ? places[0] : places[0].deletingLastPathComponent()
    while !places.allSatisfy({ $0.lies(in: common) }) { common.deleteLastPathComponent() }
    if !base.isEmpty, base.resolvedPath.isFolder {
      (name, folder) = ("the folder \(base)", base.resolvedPath)
      counterpart = Self.counterpart(of: folder, above: common)
      try Self.requireApart(folder, from: places)
    } else {
      let repository: GitRepository = try GitRepository(
        around: common, forRevision: base, shouldStop: shouldStop)
      let commit: String = try repository.commit(named: base, shouldStop: shouldStop)
      counterpart = repository.root
      name = commit.hasPrefix(base) ? base : "\(base) (\(commit.prefix(8)))"
      // A package takes its name from its folder.
      folder = scratch.path.resolvedPath.appending(
        path: "tree/\(repository.root.lastPathComponent)", directoryHint: .isDirectory)
      var export: GitExport = GitExport(scratch: scratch)
      try export.write(
        commit, of: repository, to: folder, sourceIn: places.map { $0.path(from: repository.root) },
        shouldStop: shouldStop)
      warnings = export.warnings
    }
    paths = places.map { [counterpart] in $0.path(from: counterpart) }.filter { [folder] in
      FileManager.default.fileExists(atPath: folder.appending(path: $0).path)
    }
  }

  /// Of the folders that hold all the audited paths, the one with most names in common with the
  /// base. So it may stand for the working folder, for a path, or for a repository's root.
  private static func counterpart(of base: URL, above common: URL) -> URL {
    func names(in folder: URL) -> Set<String> {
      Set((try? FileManager.default.contentsOfDirectory(atPath: folder.path)) ?? [])
    }
    var candidates: [URL] = [common]
    while let last: URL = candidates.last, last.pathComponents.count > 1 {
      candidates.append(last.deletingLastPathComponent())
    }
    let own: Set<String> = names(in: base)
    let shared: [Int] = candidates.map { names(in: $0).intersection(own).count }
    let best: [URL] = zip(candidates, shared).filter { $1 > 0 && $1 == shared.max() }.map(\.0)
    return best.first { $0.path == ".".resolvedPath.path } ?? best.first ?? common
  }

  /// The scanner would take the old code for part of the new.
  private static func requireApart(_ base: URL, from places: [URL]) throws(CommandFailure) {
    for place in places where base.lies(in: place) {
      guard
        base.path(from: place).split(separator: "/").contains(where: {
          $0.hasPrefix(".") && $0 != "."
        })
      else {
        throw CommandFailure(
          code: .badInput,
          message: "--base: \(base.path.cited) lies inside the audited \(place.path.cited); move "
            + "it out, or name only the paths of the new code")
      }
    }
  }
}

extension URL {
  fileprivate var isFolder: Bool {
    (try? resourceValues(forKeys: [.isDirectoryKey]))?.isDirectory == true
  }
}
