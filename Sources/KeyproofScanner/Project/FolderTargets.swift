import Foundation
import KeyproofDocuments

/// Where no project file is read, each Info.plist stands for a target that has the files around it.
struct FolderTargets {
  /// How the names of folders start that hold a target's property lists but not its code.
  private static let supportFolders: [String] = ["resource", "support", "config", "plist"]

  let files: ProjectFiles
  let tree: SourceTree

  /// `described` are the folders of the projects that were read, and `taken` their files.
  func definitions(outside described: Set<String>, taken: Set<String>) -> [TargetDefinition] {
    var found: [(folder: String, target: TargetDefinition)] = []
    for path in tree.infoPlists.map(FilePaths.location)
    where !described.contains(where: { path.hasPrefix($0 + "/") }) {
      guard let folder: String = folder(of: path),
        let info = files.read(path, with: PlistReader.infoPlist.dictionary),
        let target: TargetDefinition = definition(at: path, info: .dictionary(info), folder: folder)
      else { continue }
      found.append((folder, target))
    }
    return found.compactMap { folder, target in
      let inner: [String] = found.map(\.folder).filter { $0.hasPrefix(folder + "/") }
      var target: TargetDefinition = target
      target.files = Set(files.sources(at: folder).map(\.path)).subtracting(taken)
        .subtracting(inner.flatMap(files.sources).map(\.path))
      return target.files.isEmpty ? nil : target
    }
  }

  private func folder(of path: String) -> String? {
    var folder: String = FilePaths.parent(of: path)
    while Self.supportFolders.contains(where: FilePaths.name(of: folder).lowercased().hasPrefix) {
      folder = FilePaths.parent(of: folder)
    }
    return files.sources(at: folder).isEmpty ? nil : folder
  }

  private func definition(at path: String, info: PlistValue, folder: String) -> TargetDefinition? {
    func has(_ prefixes: String...) -> Bool {
      info.entries.keys.contains { prefixes.contains(where: $0.hasPrefix) }
    }
    let type: String
    if TargetDefinition.extensionPoint(in: info) != nil {
      type = "app-extension"
    } else if info["CFBundlePackageType"]?.text == "APPL" || has("UI", "WK", "LS", "BG") {
      type = "application"
    } else if has("CFBundlePackageType") {
      type = "framework"
    } else {
      return nil
    }
    let name: String = FilePaths.name(of: folder)
    var settings: BuildSettings = BuildSettings(target: name, project: name, folder: folder)
    if has("WKApplication", "WKWatchKitApp") { settings.set("SDKROOT", to: "watchos") }
    if has("LSMinimumSystemVersion"), !has("UI", "LSRequiresIPhoneOS") {
      settings.set("SDKROOT", to: "macosx")
    }
    settings.set("IPHONEOS_DEPLOYMENT_TARGET", to: info["MinimumOSVersion"]?.text ?? "")
    let beside: [String] = tree.entitlements.map(FilePaths.location).filter {
      FilePaths.parent(of: $0) == FilePaths.parent(of: path) || self.folder(of: $0) == folder
    }
    settings.set("CODE_SIGN_ENTITLEMENTS", to: BuildSettings.shipped(among: beside) ?? "")
    return TargetDefinition(
      name: name, path: path, type: type, settings: settings, info: info,
      namesItsEntitlements: beside.count == 1)
  }
}
