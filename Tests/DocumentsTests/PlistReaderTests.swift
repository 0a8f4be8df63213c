import Foundation
import KeyproofDocuments
import TestSupport
import Testing

struct PlistReaderTests {
  private let folder: TemporaryFolder

  init() throws { folder = try TemporaryFolder() }

  private func read(_ data: Data, by reader: PlistReader = .infoPlist) throws -> [String:
    PlistValue]
  {
    try reader.dictionary(at: folder.write(data, to: "list"))
  }

  /// A file whose key `a` has this value.
  private func xml(_ value: String) -> Data {
    Data("<plist><dict><key>a</key>\(value)</dict></plist>".utf8)
  }

  /// A file whose key `a` has the first of these objects, which are numbered from 2.
  private func binary(_ objects: [[UInt8]]) -> Data {
    var body = Array("bplist00".utf8)
    var offsets: [UInt8] = []
    for object in [[0xD1] + bytes(1) + bytes(2), [0x51, 0x61]] + objects {
      offsets += bytes(body.count)
      body += object
    }
    let counts = [objects.count + 2, 0, body.count].flatMap { bytes(0) + bytes($0) }
    body += offsets + [0, 0, 0, 0, 0, 0, 4, 4]
    return Data(body + counts)
  }

  private func bytes(_ number: Int) -> [UInt8] {
    withUnsafeBytes(of: UInt32(number).bigEndian, Array.init)
  }

  private func array(_ members: [Int]) -> [UInt8] {
    [0xAF, 0x12] + bytes(members.count) + members.flatMap(bytes)
  }

  private func nested(_ depth: Int) -> String {
    String(repeating: "<array>", count: depth) + String(repeating: "</array>", count: depth)
  }

  @Test(arguments: [PropertyListSerialization.PropertyListFormat.xml, .binary])
  func everyTypeIsToldApart(format: PropertyListSerialization.PropertyListFormat) throws {
    let members: [Any] = [
      true, false, 1, 0, -1.5, "$null", "é🔑", Data([1]), Date(timeIntervalSince1970: 0),
    ]
    let data = try PropertyListSerialization.data(
      fromPropertyList: ["$null": members], format: format, options: 0)
    let expected: [PlistValue] = [
      .boolean(true), .boolean(false), .number(1), .number(0), .number(-1.5), .text("$null"),
      .text("é🔑"), .other, .other,
    ]
    #expect(try read(data) == ["$null": .array(expected)])
  }

  @Test(arguments: [
    ("<integer>\n 1\n</integer>", PlistValue.number(1)), ("<data/>", .other),
    ("<true> </true>", .boolean(true)), ("<string> a<!-- b --> </string>", .text(" a ")),
    ("<string><![CDATA[<!-- <array>]]></string>", .text("<!-- <array>")),
  ])
  func validXMLIsRead(written: String, value: PlistValue) throws {
    #expect(try read(xml(written)) == ["a": value])
  }

  @Test func anErrorKeepsItsLineBehindComments() {
    let data = Data("<?xml version=\"1.0\"?>\r\n<!--\n-->\r".utf8) + xml("\n<real>x</real>")
    #expect(fault { try read(data) } == "5:1: the <real> on this line is not a number")
    #expect(
      fault { try read(xml("<true/>") + xml("<true/>")) }.hasSuffix("expected the end of the file"))
  }

  @Test func textPastTheLimitsIsRefused() throws {
    _ = try read(xml(nested(63)))
    _ = try read(xml(nested(199)), by: .entitlements)
    #expect(fault { try read(xml(nested(64))) }.hasSuffix("nested more than 64 deep"))
    #expect(
      fault { try read(xml(nested(200)), by: .entitlements) }.hasSuffix(
        "200 arrays and dictionaries"))
    #expect(fault { try read(Data(count: 4 << 20 + 1)) }.hasSuffix("limit of 4 MB"))
    #expect(
      fault { try read(Data(count: 1 << 20 + 1), by: .entitlements) }.hasSuffix("limit of 1 MB"))
  }

  @Test(arguments: [PlistReader.infoPlist, .entitlements])
  func noNestingReachesFoundation(reader: PlistReader) {
    let files = [
      Data(String(repeating: "<plist>", count: 20_000).utf8), Data(nested(20_000).utf8),
      xml("<!--->\(nested(20_000))-->"),
      Data(("{a=" + String(repeating: "(", count: 100_000)).utf8),
      binary([array([2])]), binary((3..<5_000).map { array([$0]) } + [[0x09]]),
    ]
    for data in files { #expect(throws: DocumentError.self) { try read(data, by: reader) } }
  }

  @Test func sharedObjectsCountEachTime() throws {
    #expect(
      try read(binary([array([3, 3]), [0x09]])) == ["a": .array([.boolean(true), .boolean(true)])])
    let doubling = binary((3..<50).map { array([$0, $0]) } + [[0x09]])
    #expect(fault { try read(doubling) }.hasSuffix("has more than 1000000 values"))
    let long = [0x5F, 0x12] + bytes(100_000) + [UInt8](repeating: 0x61, count: 100_000)
    let repeated = binary([array(Array(repeating: 3, count: 1_000)), long])
    #expect(fault { try read(repeated) }.hasSuffix("is larger than 16 MB"))
  }

  @Test func openStepIsReadOnlyWhereNoBooleanMatters() throws {
    let data = Data("{ a = (b); }".utf8)
    #expect(try read(data, by: .entitlements) == ["a": .array([.text("b")])])
    #expect(fault { try read(data) }.contains("OpenStep property list, in which YES is only text"))
    for other in [#"{"a": ["b"]}"#, "a: b", "word"] {
      #expect(fault { try read(Data(other.utf8), by: .entitlements) }.contains("plutil -convert"))
    }
  }

  @Test(arguments: ["integer", "real", "date", "data"])
  func aVariableOfAnyTypeIsText(type: String) throws {
    #expect(try read(xml("<\(type)>$(BUILD)</\(type)>")) == ["a": .text("$(BUILD)")])
  }

  @Test(arguments: [
    ("<plist><dict>\n#if DEBUG\n</dict></plist>", "2:1: this line is for Xcode's preprocessor"),
    ("#include \"a.h\"\n<plist><dict/></plist>", "1:1: this line is for Xcode's preprocessor"),
    ("<plist><dict>\n\n<<<<<<< HEAD\n</dict></plist>", "3:1: the file has a merge conflict"),
  ])
  func whatIsNoXMLIsNamedWithItsLine(text: String, message: String) {
    #expect(fault { try read(Data(text.utf8)) }.hasPrefix(message))
  }
}
