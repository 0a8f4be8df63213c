import Foundation
import KeyproofLanguage
import KeyproofScanner
import TestSupport
import Testing

private func plist(_ entries: String) -> String {
  "<?xml version=\"1.0\"?>\n<plist version=\"1.0\"><dict>\(entries)</dict></plist>"
}

/// An app and its notification service, with no project file.
private let sources: [String: String] = [
  "App/A.swift": "", "App/Mac.swift": "", "Push/P.swift": "", "Push/Shared.swift": "",
  "Checks/C.swift": "",
  "App/Info.plist": plist("<key>UIBackgroundModes</key><array><string>fetch</string></array>"),
  "App/App.entitlements": plist(
    """
    <key>com.apple.security.application-groups</key><array><string>group.${BASE:lower}</string></array>
    <key>keychain-access-groups</key><array><string>$(TeamIdentifierPrefix)shared</string></array>
    """),
  "Push/Resources/Info.plist": plist(
    """
    <key>NSExtension</key><dict><key>NSExtensionPointIdentifier</key>
    <string>com.apple.usernotifications.service</string></dict>
    """),
  "Base.xcconfig":
    "#include \"more/Ids.xcconfig\"\n#include? \"Mine.xcconfig\"\nBASE = $(inherited).Notes$(BETA) // id",
  "More/Ids.xcconfig":
    "BASE[sdk=iphoneos*] = org;\r\nBASE[sdk=macosx*] = mac\r\nBETA[config=Debug] = .beta",
]

private let pbxproj = """
  // !$*UTF8*$!
  { rootObject = root; objects = {
    root = { mainGroup = main; targets = (app, push, checks); buildConfigurationList = rootList; };
    main = { children = (group, folder, base, c, main); sourceTree = "<group>"; };
    group = { path = App; children = (a, mac); sourceTree = "<group>"; };
    a = { path = a.swift; sourceTree = "<group>"; };
    mac = { path = App/Mac.swift; sourceTree = SOURCE_ROOT; };
    c = { path = Checks/C.swift; }; base = { path = Base.xcconfig; };
    folder = { path = Push; exceptions = (given); };
    given = { target = app; membershipExceptions = (Shared.swift); };
    rootList = { buildConfigurations = (debug, release); };
    debug = { name = Debug; buildSettings = { BASE = debug; }; };
    release = { name = Release; baseConfigurationReference = base; buildSettings = {
      IPHONEOS_DEPLOYMENT_TARGET = 16.4; PRODUCT_BUNDLE_IDENTIFIER = "$(BASE).$(PRODUCT_NAME:rfc1034identifier)"; }; };
    app = { name = "My App"; productType = "com.apple.product-type.application";
      buildPhases = (appPhase); buildConfigurationList = appList; };
    appPhase = { isa = PBXSourcesBuildPhase; files = (aFile, macFile); };
    aFile = { fileRef = a; }; macFile = { fileRef = mac; platformFilters = (macos); };
    appList = { buildConfigurations = (appRelease); };
    appRelease = { name = Release; buildSettings = {
      INFOPLIST_FILE = "$(SRCROOT)/App/Info.plist"; CODE_SIGN_ENTITLEMENTS = App/App.entitlements; }; };
    push = { name = Push; productType = "com.apple.product-type.app-extension";
      fileSystemSynchronizedGroups = (folder); buildConfigurationList = pushList; };
    pushList = { buildConfigurations = (pushRelease); };
    pushRelease = { name = Release; buildSettings = { INFOPLIST_FILE = Push/Resources/Info.plist; }; };
    checks = { name = Checks; productType = "com.apple.product-type.bundle.unit-test"; buildPhases = (checksPhase); };
    checksPhase = { isa = PBXSourcesBuildPhase; files = (cFile); }; cFile = { fileRef = c; };
  }; }
  """

private let xcodeGen: [String: String] = [
  "project.yml": """
  name: Notes
  include: [Push/target.yml]
  options: {deploymentTarget: {iOS: "16.4"}}
  configFiles: {Release: Base.xcconfig}
  settingGroups:
    ids: {PRODUCT_BUNDLE_IDENTIFIER: "$(BASE).$(PRODUCT_NAME:rfc1034identifier)"}
  settings: {groups: [ids], configs: {debug: {BASE: debug}}}
  targetTemplates:
    Folder: {platform: iOS, sources: ["${target_name}"]}
  targets:
    Checks: {templates: [Folder], type: bundle.unit-test}
    My App:
      type: application
      platform: iOS
      sources:
        - {path: App, excludes: ["**/{Mac,TV}.*"]}
        - {path: App/Mac.swift, destinationFilters: [macOS]}
        - {path: Push, includes: ["S*.swift"]}
      info: {path: Made.plist, properties: {UIBackgroundModes: [fetch]}}
      settings: {CODE_SIGN_ENTITLEMENTS: App/App.entitlements}
  """,
  "Push/target.yml": """
  targets:
    Push: {type: app-extension, platform: iOS, sources: ., settings: {INFOPLIST_FILE: Push/Resources/Info.plist}}
  """,
]

private let declared = [
  "Checks tests C 16.4",
  "My_App app A Shared fetch 16.4 @shared @org.Notes.My-App group.org.notes",
  "My_App app elsewhere Mac fetch 16.4 @shared @org.Notes.My-App group.org.notes",
  "Push notificationService P Shared 16.4 @org.Notes.Push",
]
private let inferred = [
  "App app A Mac fetch @shared @$(PRODUCT_BUNDLE_IDENTIFIER) group.$(BASE:lower) ?",
  "Push notificationService P Shared @$(PRODUCT_BUNDLE_IDENTIFIER) ?",
]
private let xcode = ["Notes.xcodeproj/project.pbxproj": pbxproj]

extension Project {
  /// A line for each target. `@` is the team, and `?` says that there may be more groups.
  fileprivate var summary: [String] {
    targets.map { target in
      var words =
        [target.module, "\(target.product)"] + (target.runsOnPhoneOrWatch ? [] : ["elsewhere"])
      words += target.files.map {
        URL(fileURLWithPath: $0).deletingPathExtension().lastPathComponent
      }.sorted()
      words += target.backgroundModes + [target.deploymentTarget?.description].compactMap { $0 }
      words += target.entitlements.map { $0.groups + ($0.isComplete ? [] : ["?"]) } ?? []
      return words.joined(separator: " ").replacingOccurrences(
        of: "$(AppIdentifierPrefix)", with: "@")
    }.sorted()
  }
}

@Suite struct ProjectTests {
  @Test(arguments: [
    (xcode, declared), (xcodeGen, declared), ([:], inferred),
    (xcode.merging(["project.yml": "targets: {Old: {type: application}}"]) { $1 }, declared),
  ])
  func eachFormatGivesTheTargets(files: [String: String], expected: [String]) throws {
    let folder = try TemporaryFolder(sources.merging(files) { $1 })
    let project = try Project(paths: [folder.path])
    #expect(project.summary == expected && project.warnings == [])
  }

  @Test func testsAndOtherPlatformsDoNotShip() throws {
    let folder = try TemporaryFolder(sources.merging(xcode) { $1 })
    let project = try Project(paths: [folder.path])
    let files = ["App/A.swift", "Loose.swift", "App/Mac.swift", "Checks/C.swift"]
    #expect(files.map { project.ships(folder[$0]) } == [true, true, false, false])
  }

  @Test func aMissingXcconfigLeavesTheGroupsIncomplete() throws {
    var files = sources.merging(xcode) { $1 }
    files["More/Ids.xcconfig"] = nil
    let folder = try TemporaryFolder(files)
    #expect(try Project(paths: [folder.path]).targets.first?.entitlements?.isComplete == false)
  }

  @Test func aSubfolderFindsTheProjectAboveIt() throws {
    let folder = try TemporaryFolder(sources.merging(xcode) { $1 })
    #expect(try Project(paths: [folder["Checks"]]).summary == [declared[0]])
  }

  @Test(arguments: [
    ("SDKROOT = watchos; WATCHOS_DEPLOYMENT_TARGET = 10.2;", "watch A Shared fetch 17.2"),
    ("SDKROOT = macosx;", "app elsewhere A Shared 16.4"),
    ("SDKROOT = macosx; SUPPORTED_PLATFORMS = \"macosx iphoneos\";", "app A Shared fetch"),
    ("INFOPLIST_KEY_UIBackgroundModes = \"voip audio\";", "fetch voip audio"),
    ("BASE = \"$(X)$(X)\"; X = \"$(BASE)$(BASE)\";", "?"),
  ])
  func settingsDecide(settings: String, expected: String) throws {
    let changed = xcode.mapValues {
      $0.replacingOccurrences(of: "CODE_SIGN", with: settings + "CODE_SIGN")
    }
    let folder = try TemporaryFolder(sources.merging(changed) { $1 })
    #expect(try Project(paths: [folder.path]).summary.contains { $0.contains(expected) })
  }

  @Test(arguments: [
    (
      """
      let core = "Core"
      let package = Package(name: "Kit", platforms: [.iOS(.v15)], targets: [
        .target(name: core, exclude: ["Old"]),
        .target(name: "My-UI", dependencies: [.target(name: "Tool")], path: "UI", sources: ["B.swift"]),
        .executableTarget(name: "Tool")])
      """, ["Core library A 15", "My_UI library B 15", "Tool library elsewhere main 15"]
    ),
    (
      #"let package = Package(name: "Kit", targets: names.map { .target(name: $0) })"#,
      ["Core library A X", "Tool library main"]
    ),
  ])
  func aPackageGivesItsTargets(manifest: String, expected: [String]) throws {
    let names = ["Sources/Core/A", "Sources/Core/Old/X", "UI/B", "UI/Y", "Sources/Tool/main"]
    var files = Dictionary(uniqueKeysWithValues: names.map { ($0 + ".swift", "") })
    files["Package.swift"] = "import PackageDescription\n" + manifest
    let folder = try TemporaryFolder(files)
    #expect(try Project(paths: [folder.path]).summary == expected)
  }

  @Test(arguments: [
    ("Notes.xcodeproj/project.pbxproj", "{\n<<<<<<< mine\n}", "it has a merge conflict"),
    (
      "Notes.xcodeproj/project.pbxproj", String(repeating: "(", count: 100_000),
      "nests more than 64 deep"
    ),
    (
      "More/Ids.xcconfig", "#include \"../Base.xcconfig\"",
      "Base.xcconfig: passed over: it includes itself"
    ),
    (
      "Base.xcconfig", "#include \"Gone.xcconfig\"",
      "Gone.xcconfig: passed over: the project names it"
    ),
    ("App/App.entitlements", "<plist><dict>", "App.entitlements: passed over"),
    ("Other/project.yml", "include: [project.yml]", "project.yml: passed over: it includes itself"),
    ("Other/project.yml", "targets: {A: {type: aplication}}", "'aplication' of 'A' is not known"),
    ("Other/project.yml", "targets: [", "project.yml: passed over: on line"),
  ])
  func aBrokenFileIsAWarning(path: String, text: String, warning: String) throws {
    let folder = try TemporaryFolder(sources.merging(xcode) { $1 }.merging([path: text]) { $1 })
    let project = try Project(paths: [folder.path])
    #expect(project.warnings.count == 1 && project.warnings.allSatisfy { $0.contains(warning) })
    #expect(project.targets.contains { $0.product == .notificationService })
  }
}
