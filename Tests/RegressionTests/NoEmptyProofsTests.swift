import Foundation
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofProver
import KeyproofRules
import KeyproofVerifier
import Testing

struct NoEmptyProofsTests {
  /// The rulebook is keyed by id, so only the source can show two rules that share one.
  @Test func ruleIDsAreUniqueAndAllInTheRulebook() throws {
    let folder = "\(checkout)/Sources/KeyproofSpecification"
    var declared: [String] = []
    for name in try FileManager.default.subpathsOfDirectory(atPath: folder)
    where name.hasSuffix(".swift") {
      let source = try String(contentsOfFile: "\(folder)/\(name)", encoding: .utf8)
      declared += source.matches(of: /Rule\(\s*"([^"]*)"/).map { String($0.1) }
    }
    #expect(declared.sorted() == Rulebook.entries.map(\.rule.id).sorted())
  }

  /// Seeded walks from a new phone, so that each state is reachable. A precondition fires by
  /// barring a step; any other rule only in a step that happens.
  @Test func everyRuleAndEveryStepFiresInSomeReachableState() {
    let steps = Scope.everyStep(items: 1, contexts: 1)
    let scope = Scope(steps: steps.map(\.step))
    let catalog = { (settings: ItemSettings) in
      var namesake = Item(name: "Y", settings: settings, group: "other", account: "X")
      namesake.settings.namesGroup = true
      return Catalog(
        items: [Item(name: "X", settings: settings), namesake],
        steps: [.steal(.otherApp), .call(.add, 0)])
    }
    let calls = steps.filter(\.step.isCall)
    let others = steps.filter { !$0.step.isCall }
    let everyday = [ItemCall.add, .read, .sign, .update, .delete, .find].map {
      SlottedStep(.call($0, 0))
    }
    var idleRules = Set(Rulebook.entries.map(\.rule.id))
    var idleSteps = Set(steps)
    var dice = Dice()
    for _ in 0..<20_000 where !idleRules.isEmpty || !idleSteps.isEmpty {
      let settings = dice.settings()
      let rules = Specification(
        catalog: catalog(settings), scope: scope, circumstances: dice.world(from: settings.since),
        setup: DeviceSetup(biometry: dice.oneIn(20) ? .absent : .enrolled))
      var state = rules.initialState
      let walk =
        [everyday[0]] + (dice.oneIn(8) ? [SlottedStep(.call(.add, 1))] : [])
        + (0..<40).map { _ in dice.pick(dice.pick([calls, others, others, everyday])) }
      for step in walk {
        if case .steal = step.step, !dice.oneIn(8) { continue }
        let effect = rules.effect(of: step, in: state)
        let happens = effect.isEnabled.constant == true
        for firing in effect.firings
        where firing.condition.constant == true && (happens || firing.role == .precondition) {
          idleRules.remove(firing.rule.id)
        }
        guard happens else { continue }
        idleSteps.remove(step)
        state = effect.next
      }
    }
    #expect(idleRules.isEmpty)
    #expect(idleSteps.isEmpty)
  }

  @Test func everyProofHasAWitnessThatMeetsItsPremise() throws {
    let policy = try Policy.parse(
      """
      items:
        pin: {expect: {unreadable: grace and beforeFirstUnlock, survives: unlock biometry}}
      properties: {p: {given: alive(pin) and beforeFirstUnlock, never: readable(pin)}}
      """, file: "policy")
    var options = VerifierOptions()
    options.engine = .explorer
    let results = Verifier.verify([policy], options: options).results
    #expect(results.map(\.verdict) == [.vacuous, .proved, .proved])
    #expect(
      results.map(\.witness) == [nil, ["add pin", "unlock biometry"], ["add pin", "reboot"]])
  }
}

/// SplitMix64, so that every run takes the same walks.
private struct Dice {
  private var state: UInt64 = 1

  mutating func below(_ bound: Int) -> Int {
    state &+= 0x9E37_79B9_7F4A_7C15
    let first = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
    return Int(((first ^ first >> 27) &* 0x94D0_49BB_1331_11EB) >> 33) % bound
  }

  mutating func oneIn(_ count: Int) -> Bool { below(count) == 0 }

  mutating func pick<Value>(_ values: [Value]) -> Value { values[below(values.count)] }

  mutating func settings() -> ItemSettings {
    let flags = AccessFlags((0..<below(3)).map { _ in pick(AccessFlag.allCases) })
    var settings = ItemSettings(
      kind: pick(ItemKind.allCases), accessible: pick(Accessibility.allCases),
      flags: oneIn(3) ? nil : flags)
    settings.isSynchronizable = oneIn(settings.protection.flags == nil ? 2 : 20)
    if settings.kind == .sharedWebCredential {
      settings = ItemSettings(kind: .sharedWebCredential, isSynchronizable: true)
    }
    settings.hasGate = oneIn(8)
    settings.write = pick(WriteStrategy.allCases)
    settings.namesGroup = oneIn(4) || settings.kind == .sharedWebCredential
    return settings
  }

  mutating func world(from milestone: Milestone?) -> Circumstances {
    let release = max(
      pick([.oldest] + Milestone.allCases.map(\.release)), milestone?.release ?? .oldest)
    return Circumstances(
      releases: release...release,
      pinned: Dictionary(uniqueKeysWithValues: Assumption.allCases.map { ($0, oneIn(2)) }))
  }
}
