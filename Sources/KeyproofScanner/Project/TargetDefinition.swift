import Foundation
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage

/// A target in Xcode's terms, which every kind of project file is put into.
struct TargetDefinition {
  var name: String
  /// The file that declares it.
  var path: String
  /// Xcode's product type without `com.apple.product-type.`, such as `app-extension`.
  var type: String
  var settings: BuildSettings
  var files: Set<String> = []
  /// Those that it compiles only for platforms other than the phone and the watch.
  var filesForOtherPlatforms: Set<String> = []
  /// Given where the project holds them itself. Otherwise the settings name their files.
  var info: PlistValue?
  var entitlements: PlistValue?
  /// False if it may have an entitlements file that no setting names.
  var namesItsEntitlements: Bool = true

  private static let team: String = "$(AppIdentifierPrefix)"
  private static let typesForOtherPlatforms: [String] = [
    "tool", "xpc-service", "system-extension", "driver-extension", "tv-", "xcode-extension",
  ]
  /// By how the name of the extension point starts, after `com.apple.`.
  private static let extensions: [(point: String, product: BuildTarget.Product)] = [
    ("usernotifications.service", .notificationService), ("widget", .widget),
    ("networkextension.", .vpn), ("intents-service", .intent), ("appintents-extension", .intent),
    ("share-services", .share), ("ui-services", .share), ("watchkit", .watch),
  ]

  static func extensionPoint(in info: PlistValue) -> String? {
    (info["NSExtension"]?["NSExtensionPointIdentifier"]
      ?? info["EXAppExtensionAttributes"]?["EXExtensionPointIdentifier"])?.text
  }

  /// The target, and a second of its name if it has files only for other platforms.
  func targets(in project: ProjectFiles) -> [BuildTarget] {
    var definition: TargetDefinition = self
    // A platform that is not known may be the phone.
    let platforms: String = settings["SUPPORTED_PLATFORMS"] ?? settings["SDKROOT"] ?? "auto"
    let isForPhone: Bool = ["iphone", "auto", "$("].contains(where: platforms.lowercased().contains)
    let isForWatch: Bool = !isForPhone && platforms.lowercased().contains("watch")
    if isForWatch { definition.settings.sdk = "watchos" }
    let target: BuildTarget = definition.target(
      runsOnPhoneOrWatch: (isForPhone || isForWatch)
        && !Self.typesForOtherPlatforms.contains(where: type.hasPrefix), in: project)
    var other: BuildTarget = target
    (other.runsOnPhoneOrWatch, other.files) = (false, filesForOtherPlatforms.subtracting(files))
    return other.files.isEmpty ? [target] : [target, other]
  }

  private var isBundle: Bool { type.hasPrefix("app") || type.contains("extension") }

  private func target(runsOnPhoneOrWatch: Bool, in project: ProjectFiles) -> BuildTarget {
    // The property lists of other targets have no say, so their faults are not worth a warning.
    let matters: Bool = isBundle && runsOnPhoneOrWatch
    let info: PlistValue =
      info ?? (matters ? list(named: "INFOPLIST_FILE", by: .infoPlist, in: project) : nil) ?? .empty
    let modes: [String] = ["UIBackgroundModes", "WKBackgroundModes"].flatMap { key in
      (info.list(key).map(settings.expand) + [settings["INFOPLIST_KEY_" + key] ?? ""])
        .flatMap { $0.split(separator: " ").map(String.init) }
    }
    let module: String? = settings["PRODUCT_MODULE_NAME"].flatMap { $0.contains("$(") ? nil : $0 }
    return BuildTarget(
      name: name, module: module ?? settings.expand("$(TARGET_NAME:c99extidentifier)"),
      product: product(info: info), runsOnPhoneOrWatch: runsOnPhoneOrWatch,
      definition: project.spelling(of: path), files: files, backgroundModes: modes.uniqued(),
      restrictedIntents: [
        "IntentsRestrictedWhileLocked", "IntentsRestrictedWhileProtectedDataUnavailable",
      ].flatMap {
        (info["NSExtension"]?["NSExtensionAttributes"] ?? info).list($0) + info.list("IN" + $0)
      },
      deploymentTarget: deploymentTarget,
      entitlements: matters ? groups(info: info, in: project) : nil)
  }

  /// Empty if the setting names no file, and nil if that cannot be read.
  private func list(named setting: String, by reader: PlistReader, in project: ProjectFiles)
    -> PlistValue?
  {
    guard let file: String = settings[setting] else { return .empty }
    guard !file.contains("$(") else {
      project.warn(
        path, "\(setting) of \(name) is \(file), which needs a setting that is not known")
      return nil
    }
    return project.read(FilePaths.join(settings["SRCROOT"] ?? "", file), with: reader.dictionary)
      .map(PlistValue.dictionary)
  }

  private func product(info: PlistValue) -> BuildTarget.Product {
    if type.hasSuffix("-test") || type.hasSuffix("-testing") { return .tests }
    if type.hasPrefix("watchkit") { return .watch }
    if type.hasPrefix("application") { return settings.sdk == "watchos" ? .watch : .app }
    guard isBundle else { return .library }
    let point: String = settings.expand(Self.extensionPoint(in: info) ?? "")
    return Self.extensions.first { point.hasPrefix("com.apple." + $0.point) }?.product
      ?? .otherExtension
  }

  /// The nearest release that is modelled. For a watch, the iOS of the same year.
  private var deploymentTarget: Release? {
    let version: String = settings[settings.sdk.uppercased() + "_DEPLOYMENT_TARGET"] ?? ""
    let numbers: [Int] = version.split(separator: ".").compactMap { UInt16($0).map(Int.init) }
    guard var major: Int = numbers.first else { return nil }
    if settings.sdk == "watchos", major < 26 { major += 7 }
    let known: Int = Release.majors.last { $0 <= major } ?? Release.oldest.major
    return Release(known, known == major ? numbers.dropFirst().first ?? 0 : 0)
  }

  private func groups(info: PlistValue, in project: ProjectFiles) -> BuildTarget.Entitlements {
    let read: PlistValue? =
      entitlements ?? list(named: "CODE_SIGN_ENTITLEMENTS", by: .entitlements, in: project)
    let list: PlistValue = read ?? .empty
    var signing: BuildSettings = settings
    signing.set(
      "CFBundleIdentifier", to: info["CFBundleIdentifier"]?.text ?? "$(PRODUCT_BUNDLE_IDENTIFIER)")
    let names: [String] =
      list.list("keychain-access-groups")
      + list.list("com.apple.developer.associated-application-identifier")
      + [list["application-identifier"]?.text ?? Self.team + "$(CFBundleIdentifier)"]
      + list.list("com.apple.security.application-groups")
    let groups: [String] = names.map(signing.expand).map { group in
      let rest: String = group.droppingPrefix("$(TeamIdentifierPrefix)", "$(DEVELOPMENT_TEAM).")
      return rest == group ? group : Self.team + rest
    }
    let isNamed: Bool = settings.isWhole || list != .empty
    return BuildTarget.Entitlements(
      groups: groups.uniqued(),
      isComplete: read != nil && namesItsEntitlements && isNamed
        && !groups.contains { $0.droppingPrefix(Self.team).contains("$(") })
  }
}
