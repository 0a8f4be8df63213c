import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofRules
import KeyproofVerifier
import Testing

struct EvidenceGradeTests {
  func evidence(_ text: String) throws -> Evidence {
    let policy = try Policy.parse(text, file: "policy")
    let claim = try #require(policy.requirements.first?.claims.first)
    return Evidence.ofProof(of: Slicer(policy).slice(claim).problem)
  }

  @Test(arguments: [
    ("ak", "readable: foreground", Rule.Grade.appleDoc, "unlocked-class"),
    ("ak", "readable: not locked", .inferred, "grace-keeps-class"),
    ("ck", "silent: afterFirstUnlock", .appleDoc, "after-first-unlock-stays"),
    ("ak", "unreadable: locked", .appleDoc, "when-unlocked-class"),
    ("ak", "unreadable: beforeFirstUnlock", .appleDoc, "reboot-locks"),
    ("ak", "writable: unlocked", .sourceCode, "add-stores"),
    ("ak", "survives: lock", .appleDoc, "grace-ends"),
    ("ak", "survives: change-passcode", .inferred, "passcode-change-keeps-items"),
    ("ak", "survives: reinstall", .fieldReport, "reinstall-keeps-items"),
    ("aku", "lost-by: transfer", .fieldReport, "transfer-leaves-device-only"),
    ("aku", "lost-by: restore new-device", .appleDoc, "device-only-is-sealed"),
    ("aku", "safe-from: backup-thief", .appleDoc, "device-only-is-sealed"),
    ("ak", "safe-from: forensic-afu", .appleDoc, "when-unlocked-class"),
    ("akpu", "safe-from: mdm-admin", .inferred, "mdm-clear-opens-phone"),
    ("ak, flags: biometryCurrentSet", "safe-from: passcode-thief", .fieldReport, "invalidated-row"),
    ("akpu, kind: secureEnclaveKey", "erased-by: remove-passcode", .inferred, "dead-enclave-key"),
  ])
  func aPromiseNamesItsWeakestRule(item: String, promise: String, grade: Rule.Grade, rule: String)
    throws
  {
    let found = try evidence("items: {X: {accessible: \(item), expect: {\(promise)}}}")
    #expect(
      found.grade == grade && found.rules.map(\.id).contains(rule), "\(found.rules.map(\.id))")
    #expect(found.rules.allSatisfy { $0.grade == grade })
  }

  @Test(arguments: [
    ("never: inBackup(X)", Rule.Grade.sourceCode, ["passcode-class-not-backed-up"]),
    ("never: locked and unlocked", .definition, []),
    ("always: passcodeSet or unlocked", .appleDoc, ["no-passcode-never-locks", "reboot-locks"]),
    ("never: readable(X) and locked", .appleDoc, ["when-unlocked-class"]),
  ])
  func aPropertyNamesItsWeakestRules(claim: String, grade: Rule.Grade, rules: [String]) throws {
    let found = try evidence("items: {X: {accessible: akpu}}\nproperties:\n  p:\n    \(claim)")
    #expect(found.grade == grade && found.rules.map(\.id) == rules, "\(found.rules.map(\.id))")
  }

  /// Were a passcode change to lose one item, the other would outlive it.
  @Test func aClaimAboutEveryHistoryRestsOnEveryStep() throws {
    let found = try evidence("items: {X: {expect: {needs: Y}}, Y: {}}")
    #expect(found.rules.map(\.id).contains("passcode-change-keeps-items"))
  }

  @Test func aCounterexampleIsAsWeakAsItsWeakestRule() {
    let rules = Rulebook.entries.map(\.rule).filter { $0.grade > .inferred }
    let found = Evidence(rules: rules + rules)
    #expect(found.grade == .fieldReport && found.rules == rules.filter { $0.grade == .fieldReport })
    #expect(Evidence(rules: []).grade == .definition)
  }
}
