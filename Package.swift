// swift-tools-version: 6.2
import Foundation
import PackageDescription

/// A module of the explorer's loop. Do not add `-enable-cmo-everything`, fast as it is: Swift 6.3.1
/// then gives different array literals the same symbol, and the linker silently picks one.
func searching(_ name: String, on dependencies: [Target.Dependency] = []) -> Target {
  .target(
    name: name, dependencies: dependencies,
    swiftSettings: [
      .unsafeFlags(["-enforce-exclusivity=unchecked"], .when(configuration: .release))
    ])
}

/// Tests spend their time inside the library, so optimising them only slows the build.
func tests(_ name: String, of dependencies: [Target.Dependency]) -> Target {
  .testTarget(name: name, dependencies: dependencies, swiftSettings: [.unsafeFlags(["-Onone"])])
}

let invariantFiles: [Resource] = [
  "classes", "access-control", "copies", "calls", "authentication", "adversaries",
].map { .embedInCode("\($0).yaml") }

let package: Package = Package(
  name: "keyproof",
  platforms: [.macOS(.v15)],
  products: [
    .executable(name: "keyproof", targets: ["keyproof"]),
    .library(name: "KeyproofPolicyTesting", targets: ["KeyproofPolicyTesting"]),
  ],
  targets: [
    .systemLibrary(name: "CZ3", providers: [.apt(["libz3-dev"]), .brew(["z3"])]),
    .systemLibrary(name: "CYAML", providers: [.apt(["libyaml-dev"]), .brew(["libyaml"])]),

    .target(name: "KeyproofProver", dependencies: ["CZ3"]),
    tests("ProverTests", of: ["KeyproofProver"]),

    searching("KeyproofExplorer"),
    searching("KeyproofVocabulary"),
    searching("KeyproofProblems", on: ["KeyproofVocabulary"]),

    // The two descriptions of the Keychain. Neither may import the other.
    .target(name: "KeyproofSpecification", dependencies: ["KeyproofProblems", "KeyproofProver"]),
    searching("KeyproofReference", on: ["KeyproofProblems", "KeyproofExplorer"]),

    .target(
      name: "KeyproofConformance", dependencies: ["KeyproofSpecification", "KeyproofReference"]),

    .target(name: "KeyproofDocuments", dependencies: ["KeyproofVocabulary", "CYAML"]),
    tests("DocumentsTests", of: ["KeyproofDocuments"]),
    .target(
      name: "KeyproofInvariants", dependencies: ["KeyproofDocuments"], resources: invariantFiles),

    .target(name: "KeyproofChecking", dependencies: ["KeyproofReference"]),
    .target(name: "KeyproofVerifier", dependencies: ["KeyproofChecking", "KeyproofConformance"]),
    .target(name: "KeyproofReports", dependencies: ["KeyproofAdvice"]),
    .target(name: "KeyproofArguments", dependencies: ["KeyproofVocabulary"]),
    .target(
      name: "KeyproofCommands",
      dependencies: [
        "KeyproofArguments", "KeyproofInvariants", "KeyproofReports", "KeyproofRegression",
        "KeyproofFuzzing", "KeyproofPromela",
        "KeyproofTransport", "KeyproofIntegrity",
      ]),
    .executableTarget(name: "keyproof", dependencies: ["KeyproofCommands"]),
    tests("VerifierTests", of: ["KeyproofCommands"]),
    .target(name: "TestSupport", dependencies: ["KeyproofCommands"], path: "Tests/Support"),
    .testTarget(
      name: "GoldenTests", dependencies: ["TestSupport"], exclude: ["Inputs", "Expected"]),
    tests("EvidenceTests", of: ["KeyproofCommands"]),

    .target(name: "KeyproofAdvice", dependencies: ["KeyproofVerifier", "KeyproofDocuments"]),
    tests("GateTests", of: ["KeyproofCommands"]),

    .target(
      name: "KeyproofRegression", dependencies: ["KeyproofChecking", "KeyproofTransportModel"]),
    // What generated tests call. It needs no Z3.
    .target(
      name: "KeyproofPolicyTesting", dependencies: ["KeyproofChecking", "KeyproofTransportModel"]),
    tests("RegressionTests", of: ["KeyproofCommands", "KeyproofPolicyTesting"]),

    .target(name: "KeyproofFuzzing", dependencies: ["KeyproofVerifier", "KeyproofDocuments"]),
    tests("FuzzingTests", of: ["KeyproofCommands"]),

    .target(name: "KeyproofPromela", dependencies: ["KeyproofVerifier"]),
    tests("SpeedTests", of: ["KeyproofCommands"]),

    // Two more policies on the same engines. The Keychain's modules do not know of them.
    .target(name: "KeyproofTransportModel", dependencies: ["KeyproofDocuments"]),
    .target(
      name: "KeyproofTransport", dependencies: ["KeyproofVerifier", "KeyproofTransportModel"]),
    .target(name: "KeyproofIntegrity", dependencies: ["KeyproofVerifier", "KeyproofDocuments"]),
    tests("OtherPoliciesTests", of: ["KeyproofCommands", "KeyproofPolicyTesting"]),
  ]
)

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
    .target(
      name: "KeyproofScanner",
      dependencies: ["KeyproofChecking", "KeyproofDocuments", "KeyproofArguments"],
      swiftSettings: includes,
      linkerSettings: links),
    .executableTarget(
      name: "keyproof-scan", dependencies: ["KeyproofScanner"], swiftSettings: includes),
    .testTarget(
      name: "ScannerTests", dependencies: ["KeyproofScanner"],
      swiftSettings: includes + [.unsafeFlags(["-Onone"])]),
  ]
}

// Stand-ins for an app's own keychain code. They need neither Z3 nor libyaml.
package.targets += [
  .target(name: "KeyproofDevice", dependencies: ["KeyproofReference"]),
  .target(name: "KeyproofTesting", dependencies: ["KeyproofDevice"]),
  .target(name: "KeyproofPolicyDrift", dependencies: ["KeyproofTesting", "KeyproofDocuments"]),
]
package.products += [
  .library(name: "KeyproofTesting", targets: ["KeyproofTesting"]),
  .library(name: "KeyproofPolicyDrift", targets: ["KeyproofPolicyDrift"]),
]

// On a Mac these two names belong to Apple's frameworks.
#if !canImport(Darwin)
  package.targets += [
    .target(name: "Security", dependencies: ["KeyproofDevice"]),
    .target(name: "LocalAuthentication", dependencies: ["Security"]),
    tests("StandInTests", of: ["LocalAuthentication", "KeyproofTesting", "KeyproofPolicyDrift"]),
  ]
  package.products += [
    .library(name: "Security", targets: ["Security"]),
    .library(name: "LocalAuthentication", targets: ["LocalAuthentication"]),
  ]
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
