import Foundation
import KeyproofCore
import KeyproofExplorer
import KeyproofProver
import KeyproofRules
import KeyproofSIP
import KeyproofVerifier
import TestSupport
import Testing

struct IntegrityModelTests {
  @Test func theInvariantsAreProvedAndNotEmpty() {
    let results = IntegrityInvariants.verify(options: .using(.both)).results
    #expect(results.count == 8)
    for result in results {
      #expect(
        result.verdict == .proved && result.witness?.isEmpty == false,
        "\(result.id): \(result.problem ?? "")")
    }
  }

  @Test(arguments: VerifierOptions.Engine.allCases)
  func recoveryIsTheWayIn(engine: VerifierOptions.Engine) {
    func check(_ facts: [MacFact: Bool]) -> CheckResult {
      let claim = IntegrityClaim(steps: MacStep.all, never: .state(facts))
      return IntegrityInvariants.verify([("test", claim)], options: .using(engine)).results[0]
    }

    let broken = check([.restrictedProcessIsEntered: true])
    #expect(broken.verdict == .violated && broken.trace.count == 4)
    #expect(
      broken.trace.starts(with: ["boot into Recovery", "running csrutil disable as root", "reboot"])
    )
    #expect(check([.inRecovery: true, .isEnforcing: true]).verdict == .vacuous)
  }

  @Test func theRulesAndTheReferenceAgreeInEveryState() {
    let rules = IntegrityRules()
    let effects = MacStep.all.map(rules.effect)
    let outputs = effects.flatMap { [$0.isAllowed] + $0.next }
    let firings = effects.flatMap(\.firings)
    var program = CompiledTerms(
      outputs + firings.map(\.condition), inputs: rules.assumptions + rules.facts)
    var silent = Array(firings.indices)
    var differences: [String] = []
    func facts(_ mac: Mac) -> [Bool] { MacFact.allCases.map(mac.holds) }
    for world in IntegrityAssumption.worlds() {
      let oracle = Oracle(fixed: WorldConstraint(world))
      var waiting = [true, false].map(Mac.init)
      #expect(waiting.map(facts) == [true, false].map(IntegrityRules.start))
      var seen = Set(waiting)
      while let mac = waiting.popLast() {
        program.evaluate(world + facts(mac))
        silent.removeAll { program.output(outputs.count + $0) == true }
        for (index, step) in MacStep.all.enumerated() {
          let start = index * (rules.facts.count + 1)
          let next = mac.after(step, asking: oracle)
          var agrees = program.output(start) == (next != nil)
          if let next {
            for fact in MacFact.allCases
            where program.output(start + 1 + fact.rawValue) != next.holds(fact) {
              agrees = false
            }
            if next != mac, seen.insert(next).inserted { waiting.append(next) }
          }
          if !agrees { differences.append("\(step) in \(mac), \(world)") }
        }
      }
    }
    #expect(differences.first == nil)
    #expect(
      Set(Set(firings.indices).subtracting(silent).map { firings[$0].rule })
        == Set(IntegrityRules.all))
  }

  @Test func theManualListsEveryRuleAndAssumption() throws {
    let page = try ["reference/rules", "internals/system-integrity-protection"].map {
      try repository.read("docs/\($0).md")
    }.joined()
    for name in IntegrityRules.all.map(\.id) + IntegrityAssumption.allCases.map(\.rawValue) {
      #expect(page.contains("`\(name)`"), "\(name)")
    }
  }
}
