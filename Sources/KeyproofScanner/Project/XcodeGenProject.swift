import Foundation
import KeyproofCore
import KeyproofDocuments

/// The targets that XcodeGen would make of a `project.yml`.
struct XcodeGenProject {
  private static let sdks: [String: String] = [
    "ios": "iphoneos", "watchos": "watchos", "macos": "macosx", "maccatalyst": "macosx",
    "tvos": "appletvos", "visionos": "xros",
  ]
  /// How the product types start that have no hyphen, as those of extensions do.
  private static let types: [String] = ["application", "framework", "library", "bundle", "tool"]

  private let path: String
  private let files: ProjectFiles
  private let spec: XcodeGenSpec
  private let configuration: String

  init(path: String, files: ProjectFiles) throws(DocumentError) {
    (self.path, self.files) = (path, files)
    spec = try XcodeGenSpec(path: path, files: files)
    let releases: [String] = (spec.top["configs"]?.entries ?? [:])
      .filter { $0.value.text != "debug" }.keys.sorted()
    configuration = BuildSettings.shipped(among: releases) ?? "Release"
  }

  var definitions: [TargetDefinition] {
    (spec.top["targets"]?.entries ?? [:]).keys.sorted().flatMap { name -> [TargetDefinition] in
      let target: PlistValue = spec.target(named: name)
      let platforms: [String] = target.list("platform")
      return (platforms.isEmpty ? ["auto"] : platforms).compactMap { platform in
        var made: TargetDefinition? = definition(
          of: target.mappingTexts { $0.replacingOccurrences(of: "${platform}", with: platform) },
          named: target["name"]?.text ?? name, for: platform)
        if platforms.count > 1 { made?.name += "_" + platform }
        return made
      }
    }
  }

  private func definition(of target: PlistValue, named name: String, for platform: String)
    -> TargetDefinition?
  {
    guard let type: String = target["type"]?.text?.lowercased() else { return nil }
    if !Self.types.contains(where: type.hasPrefix), !type.contains("-") {
      files.warn(
        path, "the type \(type.cited) of \(name.cited) is not known, so it is taken for a library")
    }
    var definition: TargetDefinition = TargetDefinition(
      name: name, path: path, type: type,
      settings: settings(of: target, named: name, for: platform),
      info: target["info"].map { $0["properties"] ?? .empty },
      entitlements: target["entitlements"].map { $0["properties"] ?? .empty })
    for source in target["sources"]?.members ?? [] {
      guard let place: String = (source["path"] ?? source).text, source["type"]?.text != "folder",
        source["buildPhase"] ?? .text("sources") == .text("sources")
      else { continue }
      let includes: [Glob] = source.list("includes").map(Glob.init)
      let excludes: [Glob] = source.list("excludes").map(Glob.init)
      let found: [String] = files.sources(at: FilePaths.join("", place)).filter { file in
        (includes.isEmpty || includes.contains { $0.covers(file.relative) })
          && !excludes.contains { $0.covers(file.relative) }
      }.map(\.path)
      let filters: Set<String> = Set(source.list("destinationFilters").map { $0.lowercased() })
      if !filters.isEmpty, filters.isDisjoint(with: ["ios", "watchos"]) {
        definition.filesForOtherPlatforms.formUnion(found)
      } else {
        definition.files.formUnion(found)
      }
    }
    return definition
  }

  private func settings(of target: PlistValue, named name: String, for platform: String)
    -> BuildSettings
  {
    let options: PlistValue = spec.top["options"] ?? .empty
    var settings: BuildSettings = BuildSettings(
      target: name, project: spec.top["name"]?.text ?? "", folder: FilePaths.parent(of: path),
      configuration: configuration)
    let sdks: [String] = (target.list("supportedDestinations") + [platform]).compactMap {
      Self.sdks[$0.lowercased()]
    }
    for (level, versions) in [
      (spec.top, options["deploymentTarget"]), (target, target["deploymentTarget"]),
    ] {
      if let file: String = level["configFiles"]?[configuration]?.text {
        settings.add(xcconfig: FilePaths.join("", file), in: files)
      }
      for system in ["iOS", "watchOS"] {
        guard let version: String = versions?.text ?? versions?[system]?.text,
          let sdk: String = Self.sdks[system.lowercased()]
        else { continue }
        settings.set(sdk.uppercased() + "_DEPLOYMENT_TARGET", to: version)
      }
      var groups: Set<String> = []
      add(level["settings"], to: &settings, groups: &groups)
    }
    if !sdks.isEmpty { settings.set("SDKROOT", to: sdks.joined(separator: " ")) }
    if settings["PRODUCT_BUNDLE_IDENTIFIER"] == nil, let prefix = options["bundleIdPrefix"]?.text {
      let own: String = name.replacingOccurrences(of: "_", with: "-").filter {
        $0.isLetter || $0.isNumber || "-.".contains($0)
      }
      settings.set("PRODUCT_BUNDLE_IDENTIFIER", to: prefix + "." + own)
    }
    return settings
  }

  private func add(
    _ block: PlistValue?, to settings: inout BuildSettings, groups: inout Set<String>
  ) {
    guard let block else { return }
    guard ["groups", "base", "configs"].contains(where: { block[$0] != nil }) else {
      return settings.add(block)
    }
    for group in block.list("groups") where groups.insert(group).inserted {
      add(spec.top["settingGroups"]?[group], to: &settings, groups: &groups)
    }
    settings.add(block["base"])
    // A key stands for each configuration whose name holds it. The longer is the more exact.
    for (key, value) in (block["configs"]?.entries ?? [:]).sorted(by: {
      ($0.key.count, $0.key) < ($1.key.count, $1.key)
    })
    where configuration.lowercased().contains(key.lowercased()) {
      add(value, to: &settings, groups: &groups)
    }
  }
}
