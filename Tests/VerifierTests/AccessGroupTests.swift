import KeyproofLanguage
import KeyproofVerifier
import TestSupport
import Testing

@Suite struct AccessGroupTests {
  private func policy(bare: String = "", shared: String = "") -> String {
    """
    groups: [home, shared]
    items:
      bare: {account: token, accessible: afterFirstUnlock, expect: {\(bare)}}
      shared: {account: token, group: shared, expect: {\(shared)}}
    """.replacing(", expect: {}", with: "")
  }

  @Test func aDeleteWithNoGroupReachesTheOtherGroups() throws {
    let found = try results(of: policy(shared: "survives: delete bare, lost-by: delete bare"))
    #expect(found.map(\.verdict) == [.violated, .proved])
    #expect(try results(of: policy(bare: "survives: delete shared")).map(\.verdict) == [.proved])
  }

  @Test func aReadWithNoGroupCanGetANamesake() throws {
    let text = policy(bare: "readable: unlocked")
    let found = try results(of: text)[0]
    #expect(found.problem?.contains("another item that its query matches") == true)
    #expect(found.rules.contains { $0.id == "no-group-covers-all" })
    let pinned = try results(of: text + "\nassume: {search-prefers-first-group: true}")
    #expect(pinned.map(\.verdict) == [.proved])
  }

  @Test func aRewriteWithNoGroupWeakensTheNamesakeToo() throws {
    let text = policy(shared: "unreadable: locked")
    #expect(try results(of: text).map(\.verdict) == [.proved])
    let rewriting = text.replacing("afterFirstUnlock", with: "afterFirstUnlock, write: update-all")
    #expect(
      try results(of: rewriting)[0].trace == ["add shared", "write bare", "lock", "read shared"])
  }

  @Test func aGroupIsOneGroupInAnySpelling() throws {
    let found = try results(
      of: """
        items:
          old: {account: t, group: ABCDE12345.shared}
          new:
            {account: t, accessible: ck, group: "$(AppIdentifierPrefix)shared", expect: {readable: afterFirstUnlock}}
        """)
    #expect(found.map(\.trace) == [["add old", "lock", "read new"]])
  }

  @Test func theWritersEntitlementsPlaceAnItem() throws {
    let scratch = try TemporaryFolder()
    try scratch.write(
      "<plist><dict><key>keychain-access-groups</key><array><string>shared</string></array></dict></plist>",
      to: "app.entitlements"
    )
    let items = """
      items:
        old: {account: t}
        new: {account: t, accessible: ck, group: shared, expect: {readable: afterFirstUnlock}}

      """
    let target = "targets: {app: {runs: foreground, writes: old, entitlements: app.entitlements}}"
    let placed = CommandRun("verify", try scratch.write(items + target, to: "placed.yaml"))
    #expect(placed.output.contains("VIOLATED  new/readable") && !placed.output.contains("warning"))
  }

  @Test func anUnknownFirstGroupIsCheckedBothWays() throws {
    let items = """
      items:
        old: {account: t}
        new: {account: t, accessible: ck, group: shared, expect: {readable: afterFirstUnlock, survives: reboot}}
      """
    #expect(try results(of: items).map(\.verdict) == [.violated, .proved])
    #expect(
      try results(of: "groups: [own, shared]\n" + items).map(\.verdict) == [.proved, .proved])
  }

  @Test func aBorrowerUsesAnyItemOfTheRow() throws {
    let found = try results(
      of: """
        owner: passcodeSet
        items:
          old: {account: t}
          new: {account: t, gate: evaluatePolicy, expect: {safe-from: borrower}}
        """)
    #expect(found[0].trace.suffix(2) == ["steal borrower", "read old"])
  }
}
