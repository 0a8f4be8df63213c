import Foundation
import KeyproofCore
import KeyproofDocuments

/// The targets that the scanned files are built into.
package struct Project {
  package private(set) var targets: [BuildTarget] = []
  /// Project files that could not be read, and why.
  package private(set) var warnings: [String] = []
  private var indexesByFile: [String: [Int]] = [:]

  init() {}

  package init(paths: [String]) throws(ScanError) { self = try SourceTree(paths: paths).project }

  init(_ tree: SourceTree) {
    let files: ProjectFiles = ProjectFiles(tree)
    let inside: Set<String> = Set(tree.projectFiles.map(FilePaths.location))
    let above: [String] = tree.roots.flatMap(FilePaths.projectFolders).uniqued()
      .flatMap(ProjectFormat.files)
    var definitions: [TargetDefinition] = []
    // The folders of the projects that list their apps.
    var described: Set<String> = []
    for format in ProjectFormat.allCases {
      for path in (inside.sorted() + above).uniqued() where ProjectFormat(path: path) == format {
        let folder: String = format.folder(of: path)
        if format == .xcodeGen, described.contains(folder) { continue }
        let found: [TargetDefinition] = format.definitions(at: path, in: files).filter {
          !$0.files.isEmpty || inside.contains(path) && format != .package
        }
        if format != .package, !found.isEmpty { described.insert(folder) }
        definitions += found
      }
    }
    definitions += FolderTargets(files: files, tree: tree).definitions(
      outside: described, taken: Set(definitions.flatMap(\.files)))
    targets = definitions.flatMap { $0.targets(in: files) }
    warnings = files.warnings.uniqued()
    for (index, target) in targets.enumerated() {
      for file in target.files { indexesByFile[file, default: []].append(index) }
    }
  }

  /// False if it is only in test targets, or in targets for other platforms.
  package func ships(_ file: String) -> Bool {
    let owners: [BuildTarget] = targets(of: file)
    return owners.isEmpty || owners.contains { $0.runsOnPhoneOrWatch && $0.product != .tests }
  }

  /// Whether a project file, and no guess from folders, puts it in a target that ships.
  func listsAsShipped(_ file: String) -> Bool {
    targets(of: file).contains {
      $0.runsOnPhoneOrWatch && $0.product != .tests && !$0.definition.hasSuffix(".plist")
        && !words(of: $0.name).contains { $0.hasPrefix("test") || $0.hasPrefix("mock") }
    }
  }

  /// Empty if no target has the file.
  func targets(of file: String) -> [BuildTarget] { (indexesByFile[file] ?? []).map { targets[$0] } }
}
