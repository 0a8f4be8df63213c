import Foundation
import KeyproofCore
import KeyproofDocuments

/// The targets that the scanned files are built into.
struct Project {
  private(set) var targets: [BuildTarget] = []
  /// Project files that could not be read, and why.
  private(set) var warnings: [String] = []
  private var indexesByFile: [String: [Int]] = [:]

  init() {}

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

  /// Empty if no target has the file.
  func targets(of file: String) -> [BuildTarget] { (indexesByFile[file] ?? []).map { targets[$0] } }
}
