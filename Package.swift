// swift-tools-version: 6.2
import Foundation
import PackageDescription

// Each target lists exactly the modules that its files import. ArchitectureTests holds that, and
// who may never import whom.

func module(
  _ name: String, imports: [Target.Dependency], resources: [Resource]? = nil,
  settings: [SwiftSetting] = [], links: [LinkerSetting] = []
) -> Target {
  .target(
    name: name, dependencies: imports, resources: resources, swiftSettings: settings,
    linkerSettings: links)
}

func program(_ name: String, imports: [Target.Dependency], settings: [SwiftSetting] = []) -> Target
{
  .executableTarget(name: name, dependencies: imports, swiftSettings: settings)
}

/// For tests, and for modules that only read arguments or lay out results. They spend their time in
/// other modules, so optimising them only slows the build.
let unoptimised: [SwiftSetting] = [.unsafeFlags(["-Onone"])]

func tests(
  _ name: String, imports: [Target.Dependency], data: [String] = [], settings: [SwiftSetting] = []
) -> Target {
  .testTarget(
    name: name, dependencies: imports, exclude: data, swiftSettings: settings + unoptimised)
}

func support(_ name: String, imports: [Target.Dependency]) -> Target {
  .target(name: name, dependencies: imports, path: "Tests/Support", swiftSettings: unoptimised)
}

/// For the modules of the explorer's loop. Do not add `-enable-cmo-everything`, fast as it is: Swift
/// 6.3.1 then gives different array literals the same symbol, and the linker silently picks one.
let searching: [SwiftSetting] = [
  .unsafeFlags(["-enforce-exclusivity=unchecked"], .when(configuration: .release))
]

let invariantFiles: [Resource] = [
  "classes", "access-control", "copies", "calls", "authentication", "adversaries", "app-data",
].map { .embedInCode("Invariants/\($0).yaml") }

let package: Package = Package(
  name: "keyproof",
  platforms: [.macOS(.v15)],
  products: [.executable(name: "keyproof", targets: ["keyproof"])]
    + ["KeyproofPolicyTesting", "KeyproofTesting", "KeyproofPolicyDrift"].map {
      .library(name: $0, targets: [$0])
    },
  targets: [
    .systemLibrary(name: "CZ3", pkgConfig: "z3", providers: [.apt(["libz3-dev"]), .brew(["z3"])]),
    .systemLibrary(
      name: "CYAML", pkgConfig: "yaml-0.1", providers: [.apt(["libyaml-dev"]), .brew(["libyaml"])]),

    // What any verified domain needs, and the two engines.
    module("KeyproofCore", imports: []),
    module("KeyproofProver", imports: ["CZ3", "KeyproofCore"]),
    module("KeyproofExplorer", imports: ["KeyproofCore"], settings: searching),

    // The Keychain: its language, and its two descriptions.
    module("KeyproofLanguage", imports: ["KeyproofCore"], settings: searching),
    module("KeyproofRules", imports: ["KeyproofCore", "KeyproofLanguage", "KeyproofProver"]),
    module(
      "KeyproofReference", imports: ["KeyproofCore", "KeyproofExplorer", "KeyproofLanguage"],
      settings: searching),

    module(
      "KeyproofDocuments", imports: ["CYAML", "KeyproofCore", "KeyproofLanguage"],
      resources: invariantFiles),
    module("KeyproofQuestions", imports: ["KeyproofCore", "KeyproofLanguage"]),
    module(
      "KeyproofVerifier",
      imports: [
        "KeyproofCore", "KeyproofExplorer", "KeyproofLanguage", "KeyproofProver",
        "KeyproofReference", "KeyproofRules",
      ]),
    module(
      "KeyproofAdvice",
      imports: [
        "KeyproofCore", "KeyproofDocuments", "KeyproofExplorer", "KeyproofLanguage",
        "KeyproofReference",
        "KeyproofRules", "KeyproofVerifier",
      ]),
    module(
      "KeyproofAudit",
      imports: [
        "KeyproofAdvice", "KeyproofCore", "KeyproofDocuments", "KeyproofLanguage",
        "KeyproofReference", "KeyproofVerifier",
      ], settings: unoptimised),
    module(
      "KeyproofSelfCheck",
      imports: [
        "KeyproofCore", "KeyproofDocuments", "KeyproofExplorer", "KeyproofLanguage",
        "KeyproofProver", "KeyproofReference", "KeyproofRules", "KeyproofVerifier",
      ], settings: searching),
    module(
      "KeyproofReports",
      imports: [
        "KeyproofATSReference", "KeyproofAdvice", "KeyproofAudit", "KeyproofCore",
        "KeyproofDocuments",
        "KeyproofExplorer", "KeyproofLanguage", "KeyproofProver", "KeyproofReference",
        "KeyproofRules", "KeyproofVerifier",
      ], settings: unoptimised),

    // Two more domains on the same engines.
    module(
      "KeyproofATSReference", imports: ["KeyproofCore", "KeyproofDocuments", "KeyproofLanguage"]),
    module(
      "KeyproofATS",
      imports: [
        "KeyproofATSReference", "KeyproofCore", "KeyproofExplorer", "KeyproofLanguage",
        "KeyproofProver",
      ]),
    module(
      "KeyproofSIP",
      imports: ["KeyproofCore", "KeyproofExplorer", "KeyproofLanguage", "KeyproofProver"]),

    module("KeyproofArguments", imports: ["KeyproofCore"], settings: unoptimised),
    module(
      "KeyproofCommands",
      imports: [
        "KeyproofATS", "KeyproofATSReference", "KeyproofAdvice", "KeyproofArguments",
        "KeyproofAudit",
        "KeyproofCore", "KeyproofDocuments", "KeyproofExplorer", "KeyproofLanguage",
        "KeyproofQuestions", "KeyproofReference", "KeyproofReports", "KeyproofSIP",
        "KeyproofSelfCheck",
        "KeyproofVerifier",
      ], settings: unoptimised),
    program("keyproof", imports: ["KeyproofCommands"]),

    // What generated tests call.
    module(
      "KeyproofPolicyTesting",
      imports: [
        "KeyproofATSReference", "KeyproofCore", "KeyproofDocuments", "KeyproofExplorer",
        "KeyproofLanguage", "KeyproofReference",
      ]),

    // The simulated phone, for tests of an app's own keychain code.
    module(
      "KeyproofSimulator",
      imports: ["KeyproofCore", "KeyproofExplorer", "KeyproofLanguage", "KeyproofReference"]),
    module(
      "KeyproofTesting",
      imports: [
        "KeyproofCore", "KeyproofExplorer", "KeyproofLanguage", "KeyproofReference",
        "KeyproofSimulator",
      ], settings: unoptimised),
    module(
      "KeyproofPolicyDrift",
      imports: [
        "KeyproofCore", "KeyproofDocuments", "KeyproofLanguage", "KeyproofSimulator",
        "KeyproofTesting",
      ], settings: unoptimised),
  ]
)

package.targets += [
  support(
    "TestSupport",
    imports: ["KeyproofArguments", "KeyproofCommands", "KeyproofCore", "KeyproofSelfCheck"]),
  tests("ArchitectureTests", imports: ["KeyproofLanguage", "TestSupport"]),
  tests("CoreTests", imports: ["KeyproofCore"]),
  tests("LanguageTests", imports: ["KeyproofLanguage", "TestSupport"]),
  tests(
    "GoldenTests", imports: ["KeyproofCommands", "TestSupport"], data: ["Inputs", "Expected"]),
  tests(
    "CompatibilityTests", imports: ["KeyproofPolicyTesting", "TestSupport"], data: ["Fixtures"]),
  tests("ProverTests", imports: ["KeyproofProver", "TestSupport"]),
  tests(
    "DocumentsTests",
    imports: ["KeyproofCore", "KeyproofDocuments", "KeyproofLanguage", "TestSupport"]),
  tests(
    "ExplorerTests",
    imports: ["KeyproofExplorer", "TestSupport"]),
  tests(
    "RulesTests",
    imports: ["KeyproofCore", "KeyproofLanguage", "KeyproofProver", "KeyproofRules", "TestSupport"]),
  tests(
    "VerifierTests",
    imports: [
      "KeyproofCore", "KeyproofDocuments", "KeyproofExplorer", "KeyproofLanguage",
      "KeyproofReference", "KeyproofRules", "KeyproofVerifier", "TestSupport",
    ]),
  tests(
    "QuestionsTests",
    imports: ["KeyproofDocuments", "KeyproofLanguage", "KeyproofQuestions", "TestSupport"],
    data: ["keyproof.yaml", "questions.tsv"]),
  tests("AdviceTests", imports: ["KeyproofDocuments", "TestSupport"]),
  tests(
    "AuditTests",
    imports: [
      "KeyproofAudit", "KeyproofCore", "KeyproofDocuments", "KeyproofLanguage", "KeyproofReference",
      "KeyproofReports", "KeyproofVerifier", "TestSupport",
    ]),
  tests(
    "SelfCheckTests",
    imports: [
      "KeyproofDocuments", "KeyproofExplorer", "KeyproofLanguage", "KeyproofReference",
      "KeyproofReports", "KeyproofRules", "KeyproofSelfCheck", "TestSupport",
    ]),
  tests(
    "ReportsTests",
    imports: ["KeyproofCommands", "KeyproofDocuments", "KeyproofLanguage", "TestSupport"]),
  tests(
    "ATSTests",
    imports: [
      "KeyproofATS", "KeyproofATSReference", "KeyproofArguments", "KeyproofCommands",
      "KeyproofCore", "KeyproofDocuments", "KeyproofLanguage", "KeyproofPolicyTesting",
      "KeyproofReports", "KeyproofRules", "KeyproofVerifier", "TestSupport",
    ]),
  tests(
    "SIPTests",
    imports: [
      "KeyproofCore", "KeyproofExplorer", "KeyproofProver", "KeyproofRules", "KeyproofSIP",
      "KeyproofVerifier", "TestSupport",
    ]),
  tests(
    "CommandsTests",
    imports: [
      "KeyproofArguments", "KeyproofCommands", "KeyproofLanguage", "KeyproofReports", "TestSupport",
    ]),
  tests("PolicyTestingTests", imports: ["KeyproofPolicyTesting", "TestSupport"]),
  tests(
    "SpecsTests",
    imports: [
      "KeyproofATS", "KeyproofCommands", "KeyproofCore", "KeyproofDocuments", "KeyproofLanguage",
      "KeyproofRules", "KeyproofSIP", "TestSupport",
    ]),
]

// The scanner is a program of its own, so that the rest does not depend on SwiftSyntax.
@MainActor
func addScanner(settings: [SwiftSetting] = [], links: [LinkerSetting] = []) {
  package.targets += [
    module(
      "KeyproofScanner",
      imports: ["KeyproofArguments", "KeyproofCore", "KeyproofDocuments", "KeyproofLanguage"],
      settings: settings, links: links),
    program("keyproof-scan", imports: ["KeyproofScanner"], settings: settings),
    tests(
      "ScannerTests",
      imports: ["KeyproofDocuments", "KeyproofLanguage", "KeyproofScanner", "TestSupport"],
      data: ["Programs"], settings: settings),
  ]
  package.products.append(.executable(name: "keyproof-scan", targets: ["keyproof-scan"]))
}

#if canImport(Darwin)
  // Xcode does not promise that its own SwiftSyntax can be linked.
  package.dependencies.append(
    .package(url: "https://github.com/swiftlang/swift-syntax.git", "602.0.0"..<"604.0.0"))
  let syntaxProducts: [Target.Dependency] = ["SwiftOperators", "SwiftParser", "SwiftSyntax"].map {
    .product(name: $0, package: "swift-syntax")
  }
  addScanner()
#else
  /// Where the toolchain that runs this manifest keeps its SwiftSyntax. A `swiftc` on PATH could be
  /// a shim, or another toolchain's.
  func toolchainSyntaxFolder() -> String? {
    let maps: Data? = try? FileHandle(forReadingAtPath: "/proc/self/maps")?.readToEnd()
    let ending: String = "/pm/ManifestAPI/libPackageDescription.so"
    return String(decoding: maps ?? Data(), as: UTF8.self).split(separator: "\n")
      .first { $0.hasSuffix(ending) }.map { $0.drop { $0 != "/" }.dropLast(ending.count) + "/host" }
  }

  let syntaxProducts: [Target.Dependency] = []
  let syntaxFolder: String =
    Context.environment["KEYPROOF_SWIFT_SYNTAX"] ?? toolchainSyntaxFolder() ?? "the toolchain"
  if FileManager.default.fileExists(atPath: "\(syntaxFolder)/SwiftParser.swiftmodule") {
    addScanner(
      settings: [.unsafeFlags(["-I", syntaxFolder])],
      links: [.unsafeFlags(["-L", syntaxFolder, "-Xlinker", "-rpath", "-Xlinker", syntaxFolder])])
  } else {
    print(
      "keyproof-scan is not built, so 'keyproof audit' and 'keyproof scan' will not work: "
        + "\(syntaxFolder) has no SwiftParser.swiftmodule. Use a toolchain from swift.org, or set "
        + "KEYPROOF_SWIFT_SYNTAX to a folder that has SwiftSyntax.")
  }
#endif

// On a Mac these two names belong to Apple's frameworks.
#if !canImport(Darwin)
  package.targets += [
    module(
      "Security",
      imports: ["KeyproofCore", "KeyproofLanguage", "KeyproofReference", "KeyproofSimulator"],
      settings: unoptimised),
    module(
      "LocalAuthentication", imports: ["KeyproofLanguage", "KeyproofSimulator", "Security"],
      settings: unoptimised),
    // What tests of `gen-tests --form app` call.
    module(
      "KeyproofAppTesting",
      imports: [
        "KeyproofCore", "KeyproofDocuments", "KeyproofLanguage", "KeyproofReference",
        "KeyproofSimulator", "KeyproofTesting",
      ], settings: unoptimised),
    tests(
      "StandInTests",
      imports: [
        "KeyproofAppTesting", "KeyproofPolicyDrift", "KeyproofTesting", "LocalAuthentication",
        "Security", "TestSupport",
      ]),
  ]
  package.products += ["Security", "LocalAuthentication", "KeyproofAppTesting"].map {
    .library(name: $0, targets: [$0])
  }
#endif

// SwiftPM rebuilds a module only when a direct dependency changes, which leaves stale code that
// crashes when a type's layout changes further down. So every dependency is made a direct one.
func names(below target: Target, in targets: [Target]) -> Set<String> {
  let direct: [Target] = targets.filter { candidate in
    target.dependencies.contains {
      if case .byNameItem(candidate.name, _) = $0 { true } else { false }
    }
  }
  return direct.reduce(Set(direct.map(\.name))) { $0.union(names(below: $1, in: targets)) }
}

for (target, below) in package.targets.map({ ($0, names(below: $0, in: package.targets)) }) {
  target.dependencies = below.sorted().map { .byName(name: $0) }
  if target.name == "KeyproofScanner" { target.dependencies += syntaxProducts }
}

package.targets.append(
  .plugin(
    name: "KeyproofPlugin",
    capability: .command(
      intent: .custom(verb: "keyproof", description: "Audit the package, or run another command")),
    dependencies: package.targets.filter { $0.type == .executable }.map { .target(name: $0.name) }))
package.products.append(.plugin(name: "KeyproofPlugin", targets: ["KeyproofPlugin"]))
