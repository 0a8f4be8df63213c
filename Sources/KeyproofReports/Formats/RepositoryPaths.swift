import Foundation
import KeyproofCore
import KeyproofDocuments

extension String {
  /// The path as a code host wants it: from the root of the repository. Outside one it is from the
  /// working folder, or else absolute.
  var fromRepositoryRoot: String {
    let (file, here): (URL, URL) = (URL(fileURLWithPath: self).standardized, ".".resolvedPath)
    let real: URL = file.deletingLastPathComponent().path.resolvedPath
      .appending(path: file.lastPathComponent)
    // The working folder's repository comes first, since the file may be in a submodule of it.
    let roots: [URL] = [here.repositoryRoot, real.repositoryRoot, here].compactMap { $0 }
    return roots.first(where: real.lies).map(real.path(from:)) ?? self
  }
}

extension Report.Entry {
  /// Where its `source` lines are. A policy may give them from its own folder, from the working
  /// folder, or from the root of the repository.
  var sourcePlaces: [SourceLocation] {
    sources.map { source in
      let root: URL? = URL(fileURLWithPath: location.file).repositoryRoot
      let candidates: [String?] = [
        InputFile.path(source.file, relativeTo: location.file), source.file,
        root?.appending(path: source.file).path,
      ]
      var place: SourceLocation = source
      place.file =
        candidates.compactMap { $0 }.first(where: FileManager.default.fileExists) ?? source.file
      return place
    }
  }
}

extension URL {
  fileprivate var repositoryRoot: URL? {
    var folder: URL = standardized
    while !FileManager.default.fileExists(atPath: folder.appending(path: ".git").path) {
      guard folder.pathComponents.count > 1 else { return nil }
      folder.deleteLastPathComponent()
    }
    return folder
  }
}
