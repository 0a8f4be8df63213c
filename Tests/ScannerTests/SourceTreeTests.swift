import Foundation
import KeyproofScanner
import Testing

@Suite struct SourceTreeTests {
  @Test func testsMocksAndDependenciesAreSkipped() throws {
    let skipped = [
      "AppTests/A.swift", "StoreTests.swift", "MockStore.swift", "Pods/B.swift", ".build/C.swift",
    ]
    var files = Dictionary(uniqueKeysWithValues: skipped.map { ($0, saver) })
    files["Checks.swift"] = "import XCTest\n" + saver
    files["SpeedTest/Mockingbird.swift"] = building("")
    let result = try scan(files)
    #expect(result.findings == ["a ck"] && result.fileCount == 1)
  }

  @Test func objectiveCIsListed() throws {
    let source =
      "// SecItemAdd in a comment\nvoid f() {\n  SecItemAdd(q, NULL); // keyproof: legacy\n}"
    let sites = try scan(["Old.m": source, "Plain.m": "void g() {}"]).unresolved
    #expect(sites.map(\.place.line) == [3] && sites.map(\.tie) == ["legacy"])
  }

  @Test func brokenSourceIsReported() throws {
    let result = try scan([
      "Good.swift": building(""), "Bad.swift": building("q[ACCESSIBLE = ^Always )"),
    ])
    #expect(result.findings == ["a ck", "?"])
    #expect(
      result.warnings.count == 1 && result.warnings[0].contains("Bad.swift: has syntax errors"))
  }

  @Test func aHugeFileIsPassedOver() throws {
    let padding = String(repeating: "// padding\n", count: 200_000)
    let result = try scan(["Data.swift": padding, "Store.swift": padding + saver])
    #expect(
      result.unresolved.map(\.reason) == ["the file is larger than 2 MB"]
        && result.warnings.count == 1)
  }

  @Test func deepExpressionsDoNotCrash() throws {
    let sum = Array(repeating: "x", count: 800).joined(separator: " + ")
    let brackets = String(repeating: "(", count: 3_000)
    let result = try scan([
      "A.swift": building("q[ACCESSIBLE] = \(sum)"), "B.swift": "SecItemAdd\(brackets)",
    ])
    #expect(result.findings == ["?", "?"])
  }

  @Test func tooManyPathsAreUnresolved() throws {
    let steps = (0..<30).map { "if Flags.f\($0) { flags.insert(.or) }" }.joined(separator: "\n")
    let source = building(
      "var flags: SecAccessControlCreateFlags = []\n\(steps)\nq[ACCESSIBLE] = nil\n"
        + "q[CONTROL] = SecAccessControlCreateWithFlags(nil, ^Always, flags, nil)")
    #expect(try scan(["A.swift": source]).unresolved.map(\.reason) == ["too many paths lead to it"])
  }

  @Test func linksAreFollowedOnce() throws {
    try inFolder(["App/A.swift": expanded(building(""))]) { folder in
      for (link, destination) in [("App/loop", ".."), ("B.swift", "App/A.swift"), ("self", "self")]
      {
        try FileManager.default.createSymbolicLink(
          atPath: "\(folder)/\(link)", withDestinationPath: destination)
      }
      let result = try Scan.of(paths: [folder])
      #expect(result.findings == ["a ck"] && result.fileCount == 1)
    }
  }

  @Test func windowsLineEndsAndAByteOrderMarkChangeNothing() throws {
    let source =
      "\u{FEFF}" + building("// keyproof: pin").replacingOccurrences(of: "\n", with: "\r\n")
    let result = try scan(["A.swift": source])
    #expect(result.items.map(\.item.name) == ["pin"] && result.items.map(\.place.line) == [5])
  }

  @Test func entitlementsGiveTargetsAndCompleteAGroup() throws {
    let plist = """
      <?xml version="1.0" encoding="UTF-8"?>
      <plist version="1.0"><dict><key>keychain-access-groups</key>
      <array><string>$(AppIdentifierPrefix)app.shared</string></array></dict></plist>
      """
    let source = building(#"q[kSecAttrAccessGroup as String] = team + "app.shared""#)
    let result = try scan(["PushExtension.entitlements": plist, "A.swift": source])
    #expect(result.targets.map(\.name) == ["push-extension"])
    #expect(result.items.map(\.item.group) == ["$(AppIdentifierPrefix)app.shared"])
  }

  @Test func aMissingPathIsAnError() {
    #expect(throws: ScanError.self) { try Scan.of(paths: ["/no/such/folder"]) }
  }
}
