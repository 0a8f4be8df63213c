import KeyproofDocuments
import KeyproofLanguage
import KeyproofScanner
import Testing

@Suite struct DriftTests {
  private static let app = saver + #"func f() { save("pin", ^WhenUnlocked) }"# + "\n"
  private static let unknown = #"func g() { save("b", Remote.level) }"# + "\n"

  private func differences(_ source: String, from text: String) throws -> [String] {
    let policy = try Policy.parse(text, file: "keyproof.yaml")
    return Drift(of: try scan(["App.swift": source]), from: policy, text: text).differences.map(
      \.message)
  }

  @Test(arguments: ["pin", "no", "a: #b", "1.0", #"line\nbreak"#, "ключ", "then"])
  func thePrintedPolicyReadsBackAndAgrees(account: String) throws {
    let source = saver + "func f() { save(\"\(account)\", ^Always) }\n" + Self.unknown
    let result = try scan(["App.swift": source])
    let policy = try Policy.parse(result.policyText, file: "keyproof.yaml")
    try policy.requireSomethingToCheck()
    #expect(policy.items == result.items.map(\.item) && policy.items.count == 1)
    #expect(try differences("\n\n" + source, from: result.policyText) == [])
  }

  @Test func aFlagThatOldReleasesLackNarrowsThePolicy() throws {
    let source = building(
      "q[ACCESSIBLE] = nil\nq[CONTROL] = SecAccessControlCreateWithFlags(nil, ^Always, .companion, nil)"
    )
    let policy = try Policy.parse(scan(["App.swift": source]).policyText, file: "keyproof.yaml")
    #expect(policy.circumstances.releases == Release(18)...Release(26))
  }

  @Test(arguments: [
    "pin: {accessible: always, write: add-only}",
    "renamed: {accessible: always, account: pin, write: add-only}",
  ])
  func aChangedClassDiffers(item: String) throws {
    let found = try differences(Self.app, from: "version: 1\nitems:\n  \(item)")
    #expect(
      found.count == 1
        && found[0].contains("has accessible whenUnlocked in the source, but always in the policy"))
  }

  @Test func aNewItemDiffersButAnUnseenOneDoesNot() throws {
    let found = try differences(Self.app, from: "version: 1\nitems:\n  old: {}")
    #expect(found.count == 1 && found[0].hasPrefix("'pin' is not in the policy"))
  }

  @Test func aNewUnresolvedSiteBehindTwoHelpersDiffers() throws {
    let source =
      saver + """
        func keep(_ level: CFString) { save("a", level) }
        func f() { keep(Remote.one) }

        """
    let policy = try scan(["App.swift": source]).policyText.replacingOccurrences(
      of: "items: {}", with: "items: {a: {}}")
    #expect(try differences(source, from: policy) == [])
    let found = try differences(source + "func g() { keep(Remote.two) }", from: policy)
    #expect(
      found.count == 1 && found[0].hasPrefix("new unresolved site in save() from keep() from g()"))
  }

  @Test func aNewUnresolvedSiteDiffersUntilItIsTied() throws {
    let policy = "version: 1\nitems:\n  pin: {write: add-only}\n  remote: {}"
    #expect(
      try differences(Self.app + Self.unknown, from: policy).map { $0.prefix(19) } == [
        "new unresolved site"
      ])
    #expect(try differences(Self.app + "// keyproof: remote\n" + Self.unknown, from: policy) == [])
    #expect(
      try differences(Self.app + "// keyproof: remot\n" + Self.unknown, from: policy)
        == ["the comment names 'remot', which is not in the policy"])
  }
}
