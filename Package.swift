// swift-tools-version: 6.2
import PackageDescription

/// Tests spend their time inside the library, so optimising them only slows the build.
let testSettings: [SwiftSetting] = [.unsafeFlags(["-Onone"])]

let package: Package = Package(
  name: "keyproof",
  platforms: [.macOS(.v15)],
  targets: [
    .systemLibrary(name: "CZ3", providers: [.apt(["libz3-dev"]), .brew(["z3"])]),
    .systemLibrary(name: "CYAML", providers: [.apt(["libyaml-dev"]), .brew(["libyaml"])]),
    .target(name: "KeyproofProver", dependencies: ["CZ3"]),
    .testTarget(name: "ProverTests", dependencies: ["KeyproofProver"], swiftSettings: testSettings),
  ]
)
