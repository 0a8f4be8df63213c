import TestSupport
import Testing

/// The reports as GitHub and Xcode read them.
struct CodeHostTests {
  private static let policy = """
    items:
      x:
        source: Store.swift:1
        expect: {readable: [locked, restarted]}

    """

  /// The policy is in the folder `ios` of a repository, and that is the working folder.
  private func report(_ format: String, on policy: String = policy) throws -> String {
    let folder = try TemporaryFolder([
      ".git/HEAD": "", "ios/keyproof.yaml": policy, "ios/Store.swift": "let x = 1\n",
    ])
    let words = [
      ProcessRun.keyproof, "verify", "--engine=explorer", "--no-hints", "--format", format,
    ]
    return try ProcessRun(words, in: folder["ios"]).output.replacing(folder.path, with: "ROOT")
  }

  private func lineHashes(on policy: String) throws -> [String?] {
    try JSON(report("sarif", on: policy)).runs[0].results.all.map(
      \.partialFingerprints.primaryLocationLineHash.string)
  }

  @Test func pathsStartAtTheRepositorysRoot() throws {
    let result = JSON(try report("sarif")).runs[0].results[0]
    let uris = [result.locations, result.relatedLocations].map {
      $0[0].physicalLocation.artifactLocation.uri.string
    }
    #expect(uris == ["ios/keyproof.yaml", "ios/Store.swift"])
    let files = try report("github").matches(of: /file=([^,]*)/).map { String($0.1) }
    #expect(
      files == ["ios/keyproof.yaml", "ios/keyproof.yaml", "ios/Store.swift", "ios/Store.swift"])
  }

  @Test func sarifHasAllThatCodeScanningAsksFor() throws {
    let run = JSON(try report("sarif")).runs[0]
    let rule = run.tool.driver.rules[0]
    #expect(rule.fullDescription.text.exists && rule.help.text.exists)
    #expect(rule.properties["security-severity"].string == "7.5")
    let region = run.results[0].locations[0].physicalLocation.region
    #expect([region.endLine.number, region.endColumn.number] == [4, 44])
  }

  @Test func eachAlertHasAFingerprintThatOutlastsAnEditAbove() throws {
    let hashes = try lineHashes(on: Self.policy)
    // As GitHub's upload action gives it for that line.
    #expect(hashes.first == "d4cf92d70a8843be:1" && Set(hashes).count == 2)
    let edited = ("# A comment.\n" + Self.policy).replacing("\n", with: "\r\n")
    #expect(try lineHashes(on: edited) == hashes)
  }

  @Test(arguments: [10, 11, 25])
  func noFindingIsLostPastTenAnnotations(count: Int) throws {
    let items = (1...count).map { "  item\($0): {source: 'A:1', expect: {readable: locked}}\n" }
    let output = try report("github", on: "items:\n" + items.joined())
    let commands = output.split(separator: "\n").filter { $0.hasPrefix("::error") }
    #expect(commands.count == 10)
    #expect(commands[9].contains("\(count - 9) more errors") == (count > 10))
    #expect((1...count).allSatisfy { output.contains("item\($0)/readable/locked") })
  }

  @Test func xcodeGetsAnAbsolutePathOnEveryLineButTheLast() throws {
    let lines = try report("xcode").split(separator: "\n").dropLast()
    #expect(lines.first?.contains("ROOT/ios/keyproof.yaml:4: error: x cannot") == true)
    #expect(lines.allSatisfy { $0.contains(#/ROOT/ios/[\w.]+:\d+: (error|note): /#) })
  }
}
