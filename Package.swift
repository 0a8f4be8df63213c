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
    .systemLibrary(name: "CZ3", providers: [.apt(["libz3-dev"]), .brew(["z3"])]),
    .systemLibrary(name: "CYAML", providers: [.apt(["libyaml-dev"]), .brew(["libyaml"])]),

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
      "KeyproofRules", "KeyproofSelfCheck", "TestSupport",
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
    imports: ["KeyproofDocuments", "KeyproofLanguage", "KeyproofRules", "TestSupport"]),
]

/// The folder of the toolchain's own SwiftSyntax, if it ships one.
func swiftSyntaxFolder() -> String? {
  let searchPath: [Substring] = (Context.environment["PATH"] ?? "").split(separator: ":")
  let besideCompilers: [String] = searchPath.map { folder in
    URL(fileURLWithPath: "\(folder)/swiftc").resolvingSymlinksInPath()
      .deletingLastPathComponent().deletingLastPathComponent().path + "/lib/swift/host"
  }
  return ([Context.environment["KEYPROOF_SWIFT_SYNTAX"]].compactMap { $0 } + besideCompilers)
    .first { FileManager.default.fileExists(atPath: "\($0)/SwiftParser.swiftmodule") }
}

// The scanner is a program of its own, so that the rest runs where no toolchain is installed.
if let folder: String = swiftSyntaxFolder() {
  let includes: [SwiftSetting] = [.unsafeFlags(["-I", folder])]
  let links: [LinkerSetting] = [
    .unsafeFlags(["-L", folder, "-Xlinker", "-rpath", "-Xlinker", folder])
  ]
  package.targets += [
    module(
      "KeyproofScanner",
      imports: ["KeyproofArguments", "KeyproofCore", "KeyproofDocuments", "KeyproofLanguage"],
      settings: includes, links: links),
    program("keyproof-scan", imports: ["KeyproofScanner"], settings: includes),
    tests(
      "ScannerTests",
      imports: ["KeyproofDocuments", "KeyproofLanguage", "KeyproofScanner", "TestSupport"],
      data: ["Programs"], settings: includes),
  ]
}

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
    tests(
      "StandInTests",
      imports: [
        "KeyproofPolicyDrift", "KeyproofTesting", "LocalAuthentication", "Security", "TestSupport",
      ]),
  ]
  package.products += ["Security", "LocalAuthentication"].map { .library(name: $0, targets: [$0]) }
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
}
