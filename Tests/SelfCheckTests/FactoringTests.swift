import Foundation
import KeyproofDocuments
import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference
import KeyproofSelfCheck
import TestSupport
import Testing

/// The verifier's search runs the reference on a few parts at a time. These list whole households too.
@Suite struct FactoringTests {
  /// `make conformance` adds the platform's invariants, and so every setting of an item.
  private static let files =
    [
      "examples/wallet", "examples/messenger", "examples/authenticator", "examples/first-run-wipe",
      "examples/encrypted-database", "beliefs",
    ]
    + (ProcessInfo.processInfo.environment["KEYPROOF_CONFORMANCE"] == "all"
      ? ["classes", "access-control", "copies", "calls", "authentication", "adversaries"]
        .map { "platform/\($0)" } : [])

  private func check(_ policy: Policy, reduces: Bool = true) {
    let slicer = Slicer(policy, reduces: reduces)
    let problems = policy.checkedRequirements.flatMap { requirement in
      requirement.claims.map { slicer.slice($0, anyItemName: requirement.anyItemName).problem }
    }
    let tasks = ExplorerPlan(problems, reduces: reduces).tasks
    #expect(!tasks.isEmpty)
    for task in tasks {
      let sets = WorldSets()
      let model = KeychainModel(task.setting, claims: task.claims, on: Platform(task.circumstances))
      let check = FactoringCheck(model, in: sets.universe(of: task.circumstances), sets: sets)
      let report = check.report()
      #expect(report.gap == nil && report.obstacle == nil, "\(task.setting)")
    }
  }

  @Test(arguments: files) func theyAgreeInEverySearchOf(file: String) throws {
    check(try Policy.load(path: repository["specs/\(file).yaml"]))
  }

  @Test(arguments: [
    "true", "passcodeSet", "biometryEnrolled and not grace", "inBackup(a) implies alive(a)",
    "not inCloud(a)",
  ])
  func theyAgreeUnderAnOwnerWho(owner: String) throws {
    let text = """
      ios: 18
      owner: \(owner)
      items:
        a: {accessible: afterFirstUnlock}
        b: {accessible: whenPasscodeSetThisDeviceOnly}
      properties:
        copies: {never: readable(b) and locked and inBackup(a)}
      """
    check(try Policy.parse(text, file: "owner.yaml"))
  }

  /// A phone left behind multiplies the states, so this has one item.
  @Test(arguments: ["true", "passcodeSet", "biometryEnrolled and not grace", "not inCloud(b)"])
  func theyAgreeOfOriginsUnderAnOwnerWho(owner: String) throws {
    let text = """
      ios: 18
      owner: \(owner)
      items:
        b: {accessible: whenPasscodeSetThisDeviceOnly}
      properties:
        origins: {never: alive(b) and not onOriginalDevice(b)}
      """
    check(try Policy.parse(text, file: "origins.yaml"))
  }

  @Test func theyAgreeWithContextsAndSync() throws {
    let text = """
      ios: 18
      items:
        a: {accessible: whenUnlocked, flags: [biometryCurrentSet]}
        b: {accessible: whenUnlocked, synchronizable: true}
      properties:
        kept: {after: read a context=c then lock, never: readable(a)}
        synced: {after: evaluate biometrics context=c, never: inCloud(b) and locked and readable(b)}
      """
    check(try Policy.parse(text, file: "contexts.yaml"))
  }

  @Test func aLimitIsNoAgreement() throws {
    let policy = try Policy.parse("items: {a: {expect: {unreadable: locked}}}", file: "a.yaml")
    let problem = Slicer(policy).slice(policy.requirements[0].claims[0]).problem
    let model = KeychainModel(
      KeychainModel.Setting(problem, reduces: true), claims: [problem.claim],
      on: Platform(problem.circumstances))
    let sets = WorldSets()
    for limits in [SearchLimits(maxStates: 10), SearchLimits { true }] {
      let universe = sets.universe(of: problem.circumstances)
      #expect(
        FactoringCheck(model, in: universe, sets: sets, limits: limits).report().obstacle != nil)
    }
  }

  @Test func theyAgreeWithoutReductions() throws {
    let text = """
      ios: 18
      items:
        a: {accessible: whenPasscodeSetThisDeviceOnly, expect: {erased-by: remove-passcode}}
      """
    check(try Policy.parse(text, file: "whole.yaml"), reduces: false)
  }
}
