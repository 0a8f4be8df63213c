import Foundation
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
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

@Test(
  arguments: [
    String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian, .utf32LittleEndian, .utf32BigEndian,
  ], ["", "\u{FEFF}"])
func everyUnicodeEncodingReadsAlike(encoding: String.Encoding, mark: String) throws {
  let text = mark + clean.replacingOccurrences(of: "\n", with: "\r\n")
  try inFolder(["p.yaml": try #require(text.data(using: encoding))]) { folder in
    let read = try Policy.load(path: folder + "/p.yaml")
    try expectClean(read)
    #expect(read.requirements.map { [$0.location.line, $0.location.column] } == [[6, 20]])
  }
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
  try inFolder(["latin": Data("a: 1\nb: ".utf8) + [0xE9], "large": large]) { folder in
    #expect(
      fault { try Policy.load(path: folder + "/latin") }
        == "2:4: this is not valid UTF-8; save the file as UTF-8")
    #expect(fault { try Policy.load(path: folder + "/large") }.hasSuffix("limit of 8 MB"))
    #expect(fault { try Policy.load(path: folder) } == "0:0: cannot read the file: Is a directory")
    let error = #expect(throws: DocumentError.self) { try Policy.load(path: folder + "/none") }
    #expect(
      error?.description == "\(folder)/none: error: cannot read the file: No such file or directory"
    )
  }
}

@Test func mangledPoliciesLoadOrNameAPlace() {
  var dice = Dice(state: 3)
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
