import KeyproofAudit
import KeyproofDocuments
import KeyproofLanguage
import KeyproofReference
import Testing

/// Items are separated by `;`. One is read and written, unless its name starts with `read` or
/// `write`. One whose name ends in `elsewhere` has functions of its own.
private func app(_ items: String) -> AppDescription {
  var app = AppDescription()
  let entries = items.split(separator: "; ")
  let (header, declared) = (
    entries.filter { $0.hasPrefix("groups") }, entries.filter { !$0.hasPrefix("groups") }
  )
  app.policy = (header + ["ios: 18", "items: {\(declared.joined(separator: ", "))}"]).joined(
    separator: "\n")
  app.items = declared.map { entry in
    let name = String(entry.prefix { $0 != ":" })
    let suffix = name.hasSuffix("elsewhere") ? name : ""
    return AppDescription.ItemUse(
      name: name, writes: name.hasPrefix("read") ? [] : [place(2, in: "save\(suffix)")],
      reads: name.hasPrefix("write") ? [] : [place(7, in: "load\(suffix)")], deletes: [])
  }
  return app
}

struct UpgradeTests {
  private static let changes: [(String, String, AuditRule.Level?)] = [
    ("a: {account: t}", "b: {account: t, accessible: ck}", nil),
    (
      "a: {account: t, match: accessible}", "b: {account: t, match: accessible, accessible: ck}",
      .error
    ),
    (
      "a: {account: '*', match: accessible}",
      "b: {account: 'x*', match: accessible, accessible: ck}", .error
    ),
    ("a: {account: t, service: s}", "elsewhere: {account: t, service: z}", .error),
    ("a: {account: t}", "b: {account: u}", .error),
    ("a: {account: t}", "a: {account: t, synchronizable: true}", .error),
    ("a: {account: t}", "a: {account: t, group: g}", .error),
    ("a: {account: t}", "a: {account: t, wrapper: Valet, accessible: ak, service: s}", .error),
    ("a: {account: t}", "write: {account: t}; read: {account: t, service: z}", .error),
    ("a: {account: t}; b: {account: u}", "c: {account: t2}; b: {account: u}", .error),
    ("a: {account: t}; b: {account: u}", "c: {account: v}; b: {account: u}", .warning),
    // A query matches any service that it leaves out, and any group that the app is entitled to.
    ("a: {account: t, service: s}", "a: {account: t}", nil),
    ("a: {account: t, wrapper: KeychainAccess}", "a: {account: t, service: s}", nil),
    ("groups: [g]; a: {account: t, group: g}", "groups: [h, g]; a: {account: t}", nil),
    ("groups: [g]; a: {account: t, group: g}", "groups: [h]; a: {account: t}", .error),
    ("groups: [g]; a: {account: t}", "groups: [g]; a: {account: t, group: g}", nil),
    // It is moved, gone, or was never found.
    ("a: {account: t}", "b: {account: u}; read: {account: t}", nil),
    ("a: {account: t}", "elsewhere: {account: u}", nil),
    ("a: {account: t}; b: {account: u}", "b: {account: u}", nil),
    (
      "write: {account: t}; read: {account: t, match: accessible, accessible: ck}",
      "write: {account: t}; read: {account: t, match: accessible, accessible: ck}", nil
    ),
    // Unknown text is no difference, but known text beside it is.
    ("a: {account: t, service: s}", "a: {account: '*', service: '*s'}", nil),
    ("a: {account: t}; b: {account: '*'}", "a: {account: t2}; b: {account: '*'}", .warning),
    ("a: {account: t}; b: {account: 't*'}", "a: {account: t2}; b: {account: 't*'}", .error),
    (
      "a: {account: '*', synchronizable: true}; elsewhere: {account: '*'}",
      "a: {account: '*'}; elsewhere: {account: '*'}", .error
    ),
    ("a: {account: 'v1.*'}", "a: {account: 'v2.*'}", .error),
    (
      "a: {account: t, service: s}",
      "a: {account: t, service: z}; read: {account: t, service: '*.old.*'}", .error
    ),
  ]

  @Test(arguments: [true, false])
  func aReadOfAnySynchronizableFindsTheOldRow(isAny: Bool) throws {
    var new = app("a: {account: t, synchronizable: true}")
    new.items[0].readsAnySynchronizable = isAny
    #expect(try audit(new, base: app("a: {account: t}")).findings.isEmpty == isAny)
  }

  @Test(arguments: [true, false])
  func aNameThatStandsInForAnUnknownAccountIsNoDifference(isKnown: Bool) throws {
    var new = app("b: {}")
    new.items[0].knowsAccount = isKnown
    #expect(try audit(new, base: app("a: {}")).findings.count == (isKnown ? 1 : 0))
  }

  @Test func aQueryWithNoAccountFindsARowWithOneButNotTheReverse() throws {
    var (bare, named) = (app("a: {service: s}"), app("b: {service: s, account: t}"))
    (bare.items[0].namesAccount, named.items[0].namesAccount) = (false, true)
    #expect(try audit(bare, base: named).findings.isEmpty)
    #expect(try audit(named, base: bare).findings.count == 1)
  }

  @Test(arguments: changes)
  func anUpgradeStrandsOnlyWhatItCannotFind(old: String, new: String, level: AuditRule.Level?)
    throws
  {
    let findings = try audit(app(new), base: app(old)).findings
    #expect(findings.map(\.level) == [level].compactMap { $0 })
    for finding in findings {
      #expect(finding.reliance.rule == .upgrade && finding.reliance.place.line == 7)
      let file = try YAMLNode.parse(try #require(finding.scenario).yaml, file: "found.yaml")
      #expect(Replay(try Scenario.read(file)).conclusion.contains("reproduced"))
    }
  }
}
