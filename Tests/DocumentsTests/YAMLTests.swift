import Foundation
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import TestSupport
import Testing

private let clean = """
  items:
    ключ🔑:
      accessible: ck
      flags: [userPresence]
      expect:
        unreadable: [locked]

  """

private func expectClean(_ read: Policy) throws {
  let expected = try policy(clean)
  #expect(read.items == expected.items)
  #expect(read.requirements.map(\.id) == expected.requirements.map(\.id))
  #expect(read.requirements.map(\.claims) == expected.requirements.map(\.claims))
}

private let wideEncodings: [String.Encoding] = [
  .utf16LittleEndian, .utf16BigEndian, .utf32LittleEndian, .utf32BigEndian,
]

@Test(arguments: [.utf8] + wideEncodings, ["", "\u{FEFF}"])
func everyUnicodeEncodingReadsAlike(encoding: String.Encoding, mark: String) throws {
  let text = mark + clean.replacingOccurrences(of: "\n", with: "\r\n")
  let folder = try TemporaryFolder()
  let path = try folder.write(#require(text.data(using: encoding)), to: "p.yaml")
  guard encoding == .utf8 || !mark.isEmpty else {
    #expect(
      fault { try Policy.load(path: path) }.hasSuffix("no byte order mark; save the file as UTF-8"))
    return
  }
  let read = try Policy.load(path: path)
  try expectClean(read)
  #expect(read.requirements.map { [$0.location.line, $0.location.column] } == [[6, 20]])
}

@Test(arguments: [.utf8] + wideEncodings)
func aPipeReadsLikeAFile(encoding: String.Encoding) throws {
  let pipe = Pipe()
  try pipe.fileHandleForWriting.write(
    contentsOf: #require(("\u{FEFF}" + clean).data(using: encoding)))
  try pipe.fileHandleForWriting.close()
  defer { withExtendedLifetime(pipe) {} }
  try expectClean(Policy.load(path: "/dev/fd/\(pipe.fileHandleForReading.fileDescriptor)"))
}

@Test(
  arguments: [
    ([0x61, 0xA9, 0x62], "1:2: this is not valid UTF-8"),
    ([0xFF, 0xFE, 0x61, 0, 0, 0xD8, 0x62, 0], "1:2: this is not valid Unicode"),
    ([0xFF, 0xFE, 0x61, 0, 0x62], "1:2: the file is cut short in the middle of a character"),
  ] as [([UInt8], String)])
func noByteIsLostInSilence(bytes: [UInt8], cause: String) throws {
  let folder = try TemporaryFolder()
  #expect(
    fault { try Policy.load(path: folder.write(Data(bytes), to: "p")) }
      == "\(cause); save the file as UTF-8")
}

@Test(arguments: [
  "---\n\t\n\t# why\n" + clean + "...\n", clean + "---\n", clean + "\u{1A}",
  clean.replacingOccurrences(of: "\n", with: "\r"),
  "\t{\n\t\"items\":{\"ключ\\ud83d\\udd11\":\t{\n\t\t\"accessible\":\"ck\",\"flags\":\"userPresence\","
    + "\"expect\":{\"unreadable\":\"locked\"}}}\n}\n\t",
  """
  items:
    ключ🔑:
      <<: [&base {accessible: ck, flags: []}, {accessible: dk}, *base]
      flags: userPresence
      expect: {unreadable: locked}
  """,
])
func otherWaysOfWritingReadAlike(text: String) throws {
  try expectClean(policy(text))
}

@Test(arguments: [
  ("", "1:1: the file is empty"),
  ("# nothing\n---\n", "1:1: the file is empty"),
  ("ios: 18\nios: 17", "2:1: duplicate key 'ios'; it is first on line 1"),
  ("ios: 18\n---\nios: 17", "2:1: a second YAML document starts here; a file holds one"),
  ("items:\n\ta:", "2:1: invalid YAML: a tab cannot indent; use spaces"),
  (
    "items:\n\u{A0}\u{A0}a:", "2:1: this line is indented with a special space; use ordinary spaces"
  ),
  (
    "a: [b\nc: d",
    "2:2: invalid YAML: did not find expected ',' or ']' while parsing a flow sequence that starts on line 1"
  ),
  ("é: 1\nios: \u{7}", "2:6: invalid YAML: control characters are not allowed"),
  (
    "owner: ! locked",
    "1:8: YAML reads '!' as a tag; write 'not' to negate, or put the text in quotes"
  ),
  ("a: &base 1\nb: *bsae", "2:4: unknown anchor 'bsae'; did you mean 'base'?"),
  ("a: &a [*a]", "1:8: the alias 'a' is inside its own anchor"),
  ("```yaml\nios: 18\n```", "1:1: invalid YAML: remove this Markdown fence"),
  ("// why\n{\"ios\": 18}", "1:1: invalid YAML: a comment starts with '#', not '//'"),
  (
    "ios:\u{A0}18\nitems: {}",
    "1:4: invalid YAML: a special space follows this colon; use an ordinary one"
  ),
  ("<<: 3", "1:5: expected a mapping to merge, found '3'"),
  ("[a]: b", "1:1: expected a key, found a list"),
])
func badYAMLIsExplained(text: String, expected: String) {
  #expect(fault { try policy(text) } == expected)
}

@Test func filesPastTheLimitsAreRefused() {
  let deep = "the file nests more than 64 deep"
  #expect(fault { try policy(String(repeating: "[", count: 100_000)) } == "1:65: \(deep)")
  let tower = (1...99).map { "a\($0): &a\($0) [*a\($0 - 1)]\n" }
  #expect(fault { try policy("a0: &a0 x\n" + tower.joined()) }.hasSuffix(deep))
  let doubling = (1...50).map { "a\($0): &a\($0) [*a\($0 - 1), *a\($0 - 1)]\n" }
  #expect(fault { try policy("a0: &a0 x\n" + doubling.joined()) }.contains("1000000 values"))
  #expect(
    fault { try policy(String(repeating: " ", count: DocumentLimits.fileBytes + 1)) }
      == "0:0: the file is larger than the limit of 8 MB")
}

@Test func unreadableFilesAreExplained() throws {
  let large = Data(repeating: 0x20, count: DocumentLimits.fileBytes + 1)
  let folder = try TemporaryFolder()
  try folder.write(Data("a: 1\nb: ".utf8) + [0xE9], to: "latin")
  try folder.write(large, to: "large")
  #expect(
    fault { try Policy.load(path: folder["latin"]) }
      == "2:4: this is not valid UTF-8; save the file as UTF-8")
  #expect(fault { try Policy.load(path: folder["large"]) }.hasSuffix("limit of 8 MB"))
  #expect(
    fault { try Policy.load(path: folder.path) } == "0:0: cannot read the file: Is a directory")
  let error = #expect(throws: DocumentError.self) { try Policy.load(path: folder["none"]) }
  #expect(
    error?.description
      == "\(folder.path)/none: error: cannot read the file: No such file or directory"
  )
}

@Test func mangledPoliciesLoadOrNameAPlace() {
  var dice = SeededRandom(seed: 3)
  let sample =
    clean + """
      properties:
        p: &p {for-any: X, given: "has(X, or)", after: [lock, read X -> fails]}
        q: {<<: *p, never: 'alive("ключ🔑")'}
      targets: {t: {runs: locked, prompts: no, writes: [ключ🔑]}}
      """
  var loaded = 0
  for _ in 0..<1_500 {
    do {
      _ = try Policy.parse(dice.mangle(sample), file: "p")
      loaded += 1
    } catch {
      #expect(error.location.line >= 1 && error.location.column >= 1)
      #expect(error.message.printable == error.message)
    }
  }
  #expect((10..<1_000).contains(loaded))
}
