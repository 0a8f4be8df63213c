import Foundation
import KeyproofDocuments

/// A file that declares targets. The raw value is its name.
enum ProjectFormat: String, CaseIterable {
  // Xcode's comes first, since one that XcodeGen has written wins over its source.
  case xcode = "project.pbxproj"
  case xcodeGen = "project.yml"
  case package = "Package.swift"

  init?(path: String) {
    let name: String = FilePaths.name(of: path)
    self.init(rawValue: name == "project.yaml" ? "project.yml" : name)
  }

  /// Those of one folder, which ends in a slash.
  static func files(in folder: String) -> [String] {
    let names: [String] = (try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? []
    return names.sorted().map {
      folder + $0 + ($0.hasSuffix(".xcodeproj") ? "/" + xcode.rawValue : "")
    }
    .filter { ProjectFormat(path: $0) != nil && FilePaths.isRegularFile($0) }
  }

  /// The folder that the paths in a file of this format start from.
  func folder(of path: String) -> String { FilePaths.join(path, self == .xcode ? "../.." : "..") }

  func definitions(at path: String, in files: ProjectFiles) -> [TargetDefinition] {
    files.read(path) { path throws(DocumentError) in
      switch self {
      case .xcode: try XcodeProject(path: path, files: files).definitions
      case .xcodeGen: try XcodeGenProject(path: path, files: files).definitions
      case .package: try PackageManifest(path: path, files: files).definitions
      }
    } ?? []
  }
}
