import Testing

/// `make check-api` sees no difference between `public` and `package`, so it would pass a public
/// declaration that became a package one.
struct LibraryAccessTests {
  private static let libraries = [
    "KeyproofPolicyTesting", "KeyproofTesting", "KeyproofPolicyDrift", "Security",
    "LocalAuthentication", "KeyproofAppTesting",
  ]

  @Test func theLibrariesHaveNoPackageDeclarationsButThese() {
    let sources = Module.all.filter { Self.libraries.contains($0.name) }.flatMap(\.files.values)
    let declarations = sources.flatMap { $0.split(separator: "\n") }.compactMap { line in
      line.contains("//") ? nil : line.firstMatch(of: /\bpackage [\w ]+/).map { String($0.0) }
    }
    #expect(
      declarations.sorted() == [
        "package let core", "package let handle", "package let protection",
        "package static let ownGroup",
      ])
  }
}
