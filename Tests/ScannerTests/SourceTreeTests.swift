import Foundation
import KeyproofScanner
import TestSupport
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

  @Test(arguments: [
    ("FakePin.swift", saver, 1), ("PayStubs/Store.swift", saver, 1),
    ("App.swift", "struct FakePin { \(saver) }", 1),
    ("AppTests/Store.swift", "import XCTest\n" + saver, 0), ("Pods/Store.swift", saver, 0),
    ("MockStore.swift", "let x = 1", 0),
  ])
  func aWriteThatIsSkippedForItsNameIsAWarning(path: String, source: String, count: Int) throws {
    let result = try scan([path: source])
    #expect(result.findings == [] && result.warnings.count == count)
    #expect(result.warnings.allSatisfy { $0.contains(path) && $0.contains("uses SecItemAdd") })
  }

  /// A miscount of braces would hide the global, or the subclass, from its lookup.
  @Test(arguments: [
    "", "// {", "/* /* } */ { */", #"let s = "{""#, #"let s = "\"{\(f("{", (1)))""#,
    ##"let s = #"{\"#"##,
    "let s = \"\"\"\n\" {\n\"\"\"", "let r = #/[{]/#", #"let r = #/"/#"#,
  ])
  func bracesThatAreNotCodeHideNothing(noise: String) throws {
    let result = try scan([
      "Use.swift": saver
        + #"class Base { func level() -> CFString { fatalError() } }; func f(b: Base) { save("a", b.level()) }"#,
      "Sub.swift":
        "\(noise)\nclass Sub: /* { */ Base { override func level() -> CFString { loose } }; let sub = Sub() // }",
      "Level.swift": "\(noise)\nlet other = 1, loose = ^Always // }",
    ])
    #expect(result.findings == ["a dk"])
  }

  /// Each of these must make the scanner parse a file that it otherwise has no use for.
  @Test(arguments: [
    "level = ^Always", "(level) /* */ = ^Always", "(level, n) = (^Always, 1)",
    "swap(&level, &other)",
    "(n, level) = (1, ^Always)", "`level` = ^Always", "levels.forEach(keep)",
    "levels.forEach(keep(_:))",
    #"print("\(keep(Remote.level))")"#, "keep (Remote.level)",
  ])
  func aUseInAnotherFileIsSeen(use: String) throws {
    let result = try scan([
      "A.swift": saver
        + #"var level = ^WhenUnlocked; func keep(_ l: CFString) { save("a", l) }; func f() { keep(level) }"#,
      "B.swift": "func g() { \(use) }",
    ])
    #expect(!result.unresolved.isEmpty)
  }

  @Test func filesThatCannotMatterAreNotParsed() throws {
    let result = try scan([
      "Use.swift":
        "import KeychainAccess\nclass Base { let key = name }\nfunc f(b: Base) { Keychain()[b.key] = \"1\" }\nlet name = \"a\"",
      "Broken.swift": "func g(other: Other) { let name = ; cache[name] = 1 }",
    ])
    #expect(result.findings == ["a ck"] && result.warnings == [])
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
    let folder = try TemporaryFolder(["App/A.swift": expanded(building(""))])
    for (link, destination) in [("App/loop", ".."), ("B.swift", "App/A.swift"), ("self", "self")] {
      try FileManager.default.createSymbolicLink(
        atPath: folder[link], withDestinationPath: destination)
    }
    let result = try Scan.of(paths: [folder.path])
    #expect(result.findings == ["a ck"] && result.fileCount == 1)
  }

  @Test(arguments: [String.Encoding.utf16LittleEndian, .utf16BigEndian, .utf32BigEndian])
  func wideSourceIsScannedOnlyWithAByteOrderMark(encoding: String.Encoding) throws {
    let folder = try TemporaryFolder()
    for (mark, findings) in [("\u{FEFF}", ["a ck"]), ("", ["?"])] {
      try folder.write(
        #require((mark + expanded(building(""))).data(using: encoding)), to: "A.swift")
      #expect(try Scan.of(paths: [folder.path]).findings == findings)
    }
  }

  @Test(arguments: [
    ("A.swift", "let a = 1", true), ("A.m", "SecItemAdd(q, NULL);", true),
    ("A.m", "[Strongbox new];", true), ("A.m", "int a;", false),
  ])
  func aWideFileWithNoByteOrderMarkIsReported(name: String, code: String, isUnresolved: Bool) throws
  {
    let folder = try TemporaryFolder()
    try folder.write(#require(code.data(using: .utf16BigEndian)), to: name)
    let result = try Scan.of(paths: [folder.path])
    let reason =
      "on line 1, this is a zero byte, as in UTF-16 or UTF-32 with no byte order mark; save the file as UTF-8"
    #expect(result.unresolved.map(\.reason) == (isUnresolved ? [reason] : []))
    #expect(result.warnings == (isUnresolved ? [] : ["\(folder[name]): passed over: \(reason)"]))
  }

  @Test func aCommentInLatin1ChangesNothing() throws {
    let folder = try TemporaryFolder()
    try folder.write(
      #require(("// © Café\n" + expanded(building(""))).data(using: .isoLatin1)), to: "A.swift")
    let result = try Scan.of(paths: [folder.path])
    #expect(result.findings == ["a ck"] && result.warnings == [])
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
