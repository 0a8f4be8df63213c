import Foundation
import KeyproofATSReference
import KeyproofArguments
import TestSupport
import Testing

extension TemporaryFolder {
  @discardableResult
  fileprivate func write(_ data: Data) throws -> String { try write(data, to: "Info.plist") }

}

struct InfoPlistTests {
  private let folder: TemporaryFolder

  init() throws { folder = try TemporaryFolder() }

  private func xml(_ body: String) -> Data {
    Data("<plist version=\"1.0\">\n\(body)\n</plist>".utf8)
  }

  @Test func everyWayOfSavingReadsAlike() throws {
    let ats = domains(
      ["a.example": [http: true, minimum: "TLSv1.1", secrecy: 0], "10.0.0.0/8": [http: 1]],
      [local: false])
    let clean = try InfoPlist(path: folder.plist(ats))
    #expect(
      clean.settings.exceptions.map(\.keys.allowsCleartext) == [true, true]
        && clean.warnings.isEmpty)
    let text = try String(contentsOfFile: clean.file, encoding: .utf8)
    #expect(try InfoPlist(path: folder.plist(ats, format: .binary)) == clean)
    let variants = [
      Data("\u{FEFF}\n\(text)".utf8), Data(text.replacing("\n", with: "\r\n").utf8),
      try #require(text.data(using: .utf16)),
      Data(text.replacing("a.example", with: "&#97;&#x2E;<![CDATA[example]]>").utf8),
      Data(text.replacing("<false/>", with: "<false ></false>").utf8),
      Data(text.replacing("<plist", with: "<!-- <plist> <dict> -->\n<plist").utf8),
    ]
    for data in variants { #expect(try InfoPlist(path: folder.write(data)) == clean) }
  }

  @Test func reportsWhatIOSIgnores() throws {
    let plist = try InfoPlist(
      path: folder.plist(
        domains(
          [
            "*.a.example": [http: true], "B.example": [http: true], "c.example:80": [http: true],
            "10.0.0.0/33": [http: true],
            "d.example": [
              http: "YES", minimum: "1.0", "NSIncludeSubdomains": true, arbitrary: true,
            ],
          ], [arbitrary: "$(INSECURE)", http: true, "NSPinnedDomains": [String: Any]()])))
    #expect(plist.settings == TransportSettings(exceptions: [ExceptionDomain(.name("d.example"))]))
    for cause in [
      "without '*'", "lower case", "c.example:80 is ignored", "/33 is ignored", "not a Boolean",
      "write TLSv1.0",
      "did you mean 'NSIncludesSubdomains'", "inside an exception", "outside an exception",
      "$(INSECURE)",
      "not modelled",
    ] {
      #expect(plist.warnings.count { $0.contains(cause) } == 1, "\(cause)")
    }
    #expect(plist.doubt == nil)
  }

  @Test func theLastOfTwoEqualKeysWins() throws {
    let body = "<key>\(arbitrary)</key><false/><key>\(arbitrary)</key><true/>"
    let path = try folder.write(
      xml("<dict><key>NSAppTransportSecurity</key><dict>\(body)</dict></dict>"))
    #expect(try InfoPlist(path: path).settings.globals == [.arbitraryLoads: true])
  }

  @Test func refusesWhatIsNoInfoPlist() throws {
    let deep = String(repeating: "<array><!-- </array> -->", count: 5_000)
    let cases = [
      (Data(), "is empty"), (Data("{}".utf8), "OpenStep"),
      (xml("<dict><key>a</key>"), ":3:1: error: expected a value"),
      (xml("<dict>\n#if DEBUG\n</dict>"), ":3:1: error: this line is for Xcode's preprocessor"),
      (xml("<string>a & b</string>"), "&amp;"), (xml("<integer>x</integer>"), "not a number"),
      (xml("<string>a"), "expected </string>"), (xml("<array/>"), "must be a dictionary"),
      (xml(deep), "nested more than"), (Data("bplist00".utf8), "damaged"),
    ]
    for (data, cause) in cases {
      let run = CommandRun(["ats", "query", try folder.write(data), "https://a.example"])
      #expect(run.code == .badInput && run.errors.contains(cause), "\(run.errors)")
    }
    #expect(
      CommandRun(["ats", "query", "\(folder.path)/none", "https://a.example"]).errors.contains(
        "cannot read"))
    let twins = try folder.plist(domains(["10/8": [http: true], "10.0.0.0/8": [:]]))
    #expect(message { try InfoPlist(path: twins) }?.contains("both mean 10.0.0.0/8") == true)
  }

  @Test func aDamagedBinaryIsReadOrRefused() throws {
    let path = try folder.plist(domains(["a.example": [http: true]]), format: .binary)
    let clean = try Data(contentsOf: URL(fileURLWithPath: path))
    var random = SeededRandom(seed: 1)
    var outcomes: Set<Bool> = []
    for position in clean.indices {
      var data = clean
      data[position] = random.pick([0, 0xFF, 0xDF, 0x6F, 0x14, 3])
      try folder.write(data)
      outcomes.insert((try? InfoPlist(path: path)) != nil)
    }
    #expect(outcomes == [true, false])
  }
}
