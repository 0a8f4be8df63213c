// swift-tools-version: 6.2
import PackageDescription

/// The explorer's loop runs through three modules, and is several times slower without this.
let wholeProgram: [SwiftSetting] = [
  .unsafeFlags(
    ["-cross-module-optimization", "-enforce-exclusivity=unchecked"], .when(configuration: .release)
  )
]

/// Tests spend their time inside the library, so optimising them only slows the build.
func tests(_ name: String, of dependencies: [Target.Dependency]) -> Target {
  .testTarget(name: name, dependencies: dependencies, swiftSettings: [.unsafeFlags(["-Onone"])])
}

let package: Package = Package(
  name: "keyproof",
  platforms: [.macOS(.v15)],
  targets: [
    .systemLibrary(name: "CZ3", providers: [.apt(["libz3-dev"]), .brew(["z3"])]),
    .systemLibrary(name: "CYAML", providers: [.apt(["libyaml-dev"]), .brew(["libyaml"])]),

    .target(name: "KeyproofProver", dependencies: ["CZ3"]),
    tests("ProverTests", of: ["KeyproofProver"]),

    .target(name: "KeyproofExplorer", swiftSettings: wholeProgram),
    .target(name: "KeyproofVocabulary", swiftSettings: wholeProgram),
    .target(
      name: "KeyproofProblems", dependencies: ["KeyproofVocabulary"], swiftSettings: wholeProgram),

    // The two descriptions of the Keychain. Neither may import the other.
    .target(name: "KeyproofSpecification", dependencies: ["KeyproofProblems", "KeyproofProver"]),
    .target(
      name: "KeyproofReference", dependencies: ["KeyproofProblems", "KeyproofExplorer"],
      swiftSettings: wholeProgram),

    .target(
      name: "KeyproofConformance", dependencies: ["KeyproofSpecification", "KeyproofReference"]),

    .target(name: "KeyproofDocuments", dependencies: ["KeyproofVocabulary", "CYAML"]),
    tests("DocumentsTests", of: ["KeyproofDocuments"]),
  ]
)
