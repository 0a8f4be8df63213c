import TestSupport
import Testing

@Suite struct ProvisoTests {
  private func provisos(_ policy: String) throws -> [JSON] {
    let folder = try TemporaryFolder(policy: policy)
    defer { withExtendedLifetime(folder) {} }
    let result = CommandRun("verify", folder["keyproof.yaml"], "--format=json").json.results[0]
    #expect(result.verdict.string == "proved")
    return result.provisos.all
  }

  /// Each policy with the proviso, and one much like it without.
  @Test(arguments: [
    (
      "owner", "owner: passcodeSet\nitems: {x: {accessible: akpu, expect: {writable: foreground}}}",
      "owner: passcodeSet\nitems: {x: {expect: {writable: foreground}}}"
    ),
    (
      "assumption", "items: {x: {flags: biometryCurrentSet, expect: {safe-from: snatcher}}}",
      "items: {x: {flags: biometryCurrentSet, expect: {safe-from: forensic-bfu}}}"
    ),
    (
      "failed-calls", "items: {x: {write: delete-add, expect: {survives: write x}}}",
      "items: {x: {write: update-value, expect: {survives: write x}}}"
    ),
    (
      "fresh-contexts", "items: {x: {flags: biometryCurrentSet, expect: {safe-from: borrower}}}",
      "items: {x: {flags: biometryCurrentSet, expect: {safe-from: backup-finder}}}"
    ),
    (
      "application-password",
      "items: {x: {flags: applicationPassword, expect: {safe-from: borrower}}}",
      "items: {x: {flags: applicationPassword, expect: {survives: reboot}}}"
    ),
    (
      "library-version",
      "items: {x: {wrapper: react-native-keychain@9.0.0, cloudSync: true, expect: {safe-from: icloud-thief}}}",
      "items: {x: {wrapper: react-native-keychain@9.0.0, expect: {safe-from: icloud-thief}}}"
    ),
  ])
  func aProvisoIsListedOnlyWhereItMatters(kind: String, with: String, without: String) throws {
    #expect(try provisos(with).map(\.kind.string).contains(kind))
    #expect(try !provisos(without).map(\.kind.string).contains(kind))
  }

  @Test func aPinnedAssumptionIsNamed() throws {
    let found = try provisos(
      """
      assume: {search-prefers-first-group: true, delete-prompts: true}
      groups: [a, b]
      items: {x: {account: k, expect: {readable: unlocked}}, y: {account: k, group: b}}
      """)
    #expect(found.map(\.name.string) == ["search-prefers-first-group"])
  }

  @Test func aFailedCallComesWithItsTrace() throws {
    let found = try provisos("items: {x: {write: delete-add, expect: {survives: write x}}}")
    #expect(found[0].trace.strings.prefix(1) == ["add x"])
    #expect(found[0].trace.strings.contains("write x"))
  }

  private static let shared = """
    owner: passcodeSet
    items:
      x: {accessible: akpu, expect: {writable: [foreground, unlocked]}}
    """

  @Test(arguments: ["text", "markdown", "html", "sarif", "github", "junit"])
  func everyFormatShowsThem(format: String) throws {
    let folder = try TemporaryFolder(policy: Self.shared)
    defer { withExtendedLifetime(folder) {} }
    let run = CommandRun("verify", folder["keyproof.yaml"], "--format", format)
    #expect(run.code == .success)
    // SARIF has it as text, and again as data.
    #expect(run.output.ranges(of: "for users who break").count == (format == "sarif" ? 2 : 1))
  }

  @Test func aQueryThatSaysNoListsThem() throws {
    let policy = "owner: passcodeSet\nitems: {x: {flags: biometryCurrentSet}}"
    let no = try CommandRun("query", "can x be read by borrower", on: policy).json
    #expect(no.answer.string == "no")
    #expect(no.provisos.all.map(\.kind.string).contains("fresh-contexts"))
    let yes = try CommandRun("query", "can x be read when foreground", on: policy).json
    #expect(yes.provisos.all.isEmpty)
  }

  @Test func aTransportProofListsTheAssumptionsThatWouldBreakIt() throws {
    let folder = try TemporaryFolder(
      policy: "transport: {plist: Info.plist, no-cleartext: [apple.com, bank.example]}")
    defer { withExtendedLifetime(folder) {} }
    let plist = try folder.write("<plist version=\"1.0\"><dict/></plist>", to: "Info.plist")
    let results = CommandRun("verify", folder["keyproof.yaml"], "--format", "json").json.results.all
    #expect(
      results.map { $0.provisos.all.map(\.name.string) } == [["built-in-exceptions-apply"], []])
    let answer = CommandRun("ats", "query", plist, "http://apple.com/", "--format", "json").json
    #expect(answer.provisos.all.map(\.name.string) == ["built-in-exceptions-apply"])
  }

  @Test func aSafeCellOfTheMatrixListsThem() throws {
    let run = try CommandRun("matrix", on: "items: {x: {flags: biometryCurrentSet}}")
    #expect(run.output.contains("fresh-contexts"))
    #expect(!(try CommandRun("matrix", on: "items: {x: {}}").output.contains("fresh-contexts")))
  }
}
