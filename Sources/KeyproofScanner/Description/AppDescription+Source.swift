import KeyproofDocuments
import KeyproofLanguage

extension AppDescription {
  /// Nil `releases` are taken from the app's deployment target.
  package static func of(
    paths: [String], releases: ClosedRange<Release>? = nil,
    progress: @escaping @Sendable (String) -> Void = { _ in }
  ) throws(ScanError) -> AppDescription {
    try onLargeStack { () throws(ScanError) in
      progress("reading the source")
      let read: ReadFiles = ReadFiles()
      var description: AppDescription = try ReadFiles.$current.withValue(read) {
        Result { () throws(ScanError) in
          var tree: SourceTree = try SourceTree(paths: paths, trustsProject: true)
          tree.keepOnlyShippedFiles()
          return AppDescriber.description(of: tree, releases: releases, progress: progress)
        }
      }.get()
      description.readFiles = read.paths
      return description
    }
  }
}
