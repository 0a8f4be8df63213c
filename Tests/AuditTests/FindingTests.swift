import KeyproofAudit
import KeyproofDocuments
import KeyproofVerifier
import Testing

struct FindingTests {
  @Test func onlyAViolatedPromiseIsAFinding() throws {
    let outcome = try audit(
      lockedApp([
        reliance("open", on: [proved]), reliance("shut", on: [vacuous], line: 3),
        reliance("open", on: ["open/valid"], rule: .invalidSettings),
        reliance("shut", on: [vacuous]), reliance("shut", on: [proved, shut], doubt: "Perhaps."),
        reliance("odd", on: [], line: 20, rule: .invalidSettings),
      ]))
    #expect(
      outcome.findings.map { "\($0.level) \($0.reliance.item)" } == ["error odd", "warning shut"])
    #expect(outcome.findings.map { $0.steps.last?.text } == [nil, "read shut"])
    #expect(outcome.undecided.isEmpty && outcome.warnings.isEmpty)
  }

  @Test func aCertainFindingStandsForThoseInDoubt() throws {
    let doubtful = reliance("shut", on: [shut], line: 3, doubt: "Perhaps.")
    let outcome = try audit(
      lockedApp([doubtful, reliance("shut", on: [shut]), reliance("shut", on: [shut])]))
    #expect(outcome.findings.map(\.level) == [.error])
  }

  @Test func aNewKindOfEntryPointIsANewFinding() throws {
    var widget = reliance("shut", on: [shut])
    widget.entry = "widget"
    let old = lockedApp([reliance("shut", on: [shut])])
    #expect(
      try audit(lockedApp(old.reliances + [widget]), base: old).findings.map(\.reliance.entry) == [
        "widget"
      ])
  }

  @Test func whatHasNoVerdictOrNoRuleDoesNotVanish() throws {
    let stray = try audit(lockedApp([reliance("open", on: ["open/typo"])]))
    #expect(stray.undecided.map(\.id) == ["open/typo"])
    #expect(stray.warnings.map(\.id) == ["other-violation"])

    var options = quickOptions
    options.shouldStop = { true }
    let stopped = try audit(lockedApp([reliance("open", on: [proved])]), options: options)
    #expect(stopped.undecided.contains { $0.id == proved && $0.place == place(9) })
  }

  @Test(arguments: [
    ("locked-read", "Known.", "Vault.swift", 9, nil),
    ("locked-read", "Known.", "Vault.swift", 1, nil),
    ("locked-read", "Known.", "Vault.swift", 5, "unneeded-waiver"),
    ("locked-read", "Known.", "Other.swift", 9, "unneeded-waiver"),
    ("add-only", "Known.", "Vault.swift", 9, "unneeded-waiver"),
    ("locked-read", " ", "Vault.swift", 9, "unexplained-waiver"),
    ("lockedread", "Known.", "Vault.swift", 9, "unknown-waiver"),
  ])
  func aWaiverAcceptsOrWarns(
    rule: String, reason: String, file: String, line: Int, warning: String?
  )
    throws
  {
    var app = lockedApp([reliance("shut", on: [shut])])
    app.waivers = [.init(rule: rule, reason: reason, file: file, line: line, covers: line...line)]
    let outcome = try audit(app)
    #expect(outcome.findings.map(\.waiver) == [warning == nil ? reason : nil])
    #expect(outcome.warnings.first?.id == warning)
  }

  @Test(arguments: [(9...9, "violated"), (9...12, "accepted")])
  func theEmittedPolicyFailsOnlyForWhatStands(covers: ClosedRange<Int>, verdict: String) throws {
    var app = lockedApp([reliance("shut", on: [shut]), reliance("shut", on: [shut], line: 12)])
    app.waivers = [
      .init(rule: "locked-read", reason: "a: #b", file: "Vault.swift", line: 8, covers: covers)
    ]
    let outcome = try audit(app, overrides: Overrides(opensDisputed: true))
    let emitted = try ImpliedPolicy(outcome.policyText, file: "p", overrides: Overrides()).policy
    #expect(emitted.circumstances == outcome.app.policy.circumstances)
    let results = Verifier.verify([emitted], options: quickOptions, gradesProofs: false).results
    #expect(results.map(\.verdict.rawValue) == [verdict, "accepted", "proved"])
  }

  @Test(arguments: [
    (reliance("shut", on: [shut], line: 40), 0), (reliance("shut", on: [proved]), 1),
    (reliance("shut", on: [shut], context: "other()"), 1), (reliance("open", on: [shut]), 1),
    (reliance("shut", on: [shut], doubt: "Perhaps."), 1),
    (reliance("shut", on: [shut], rule: .firstRunWipe), 1),
  ])
  func onlyWhatTheBaseLacksCounts(old: AppDescription.Reliance, count: Int) throws {
    let outcome = try audit(lockedApp([reliance("shut", on: [shut])]), base: lockedApp([old]))
    #expect(outcome.findings.count == count && outcome.inheritedCount == 1 - count)
  }
}
