import Foundation
import KeyproofCore
import KeyproofExplorer
import KeyproofProver
import KeyproofRules
import KeyproofSIP
import KeyproofVerifier
import Testing

struct IntegrityTests {
  @Test(arguments: [
    "write /System/Library/x no", "write /usr/bin/ls --as user no",
    "write /sbin --as installer yes",
    "write /bin/ls --disabled yes", "write /bin/ls --disabled --as user no",
    "write /usr/local/bin/x yes",
    "write /usr/localx no", "write /usr/local/../bin/ls no", "write //./SYSTEM//x/ no",
    "write /../../usr no",
    "write /Systems yes", "write ~/Library/x --as user yes", "write ~/../../bin/ls no",
    "write /Applications/Mine.app yes", "write /Applications/Safari.app/Contents no",
    "write /var/db/x depends",
    "write /private/var/x --assume var-is-protected=true no", "write /dev/rdisk0s2 depends",
    "write /dev/disk0 --disabled yes", "mount / no", "mount /usr/local yes",
    "mount /System --disabled yes",
    "attach /bin/ls no", "attach /bin/ls --as installer --via task-port no",
    "attach /bin/ls --disabled yes",
    "attach /usr/local/bin/x --as user yes", "attach /usr/local/bin/x --entitled --via dyld no",
    "load-kext /Library/Extensions/A.kext depends",
    "load-kext /Library/Extensions/A.kext --signed yes",
    "load-kext /Library/Extensions/A.kext --unsigned no",
    "load-kext /tmp/A.kext --unsigned --disabled yes",
    "load-kext /tmp/A.kext --signed depends",
    "load-kext /Library/Extensions/A.kext --signed --as user no",
  ])
  func answers(line: String) {
    let words = line.split(separator: " ").map(String.init)
    let run = Run(["sip", "query"] + words.dropLast())
    #expect(run.answer == words.last && run.code == .success, "\(run.output)\(run.error)")
  }

  @Test func namesTheEntryAndTheRule() {
    let output = Run(["sip", "query", "write", "/usr/local/../lib/x"]).output
    #expect(output.hasPrefix("no: writing /usr/lib/x as root is refused.\n"))
    #expect(
      output.contains("Refused by the entry /usr.") && output.contains("[sip-files, apple-doc]"))
  }

  @Test(arguments: [
    (["write", "usr/bin"], "not an absolute path"), (["write", ""], "not an absolute path"),
    (["write"], "missing argument"),
    (["write", "/" + String(repeating: "a", count: 2_000)], "shorter than"),
    (["write", "/a", "--as", "rot"], "did you mean 'root'"),
    (["wirte", "/a"], "did you mean 'write'"),
    (["load-kext", "/a", "--signed", "--unsigned"], "not both"),
  ])
  func refusesBadInput(words: [String], cause: String) {
    let run = Run(["sip", "query"] + words)
    #expect(
      run.code == .badInput && run.output.isEmpty && run.error.contains(cause), "\(run.error)")
  }

  @Test func theInvariantsAreProvedAndNotEmpty() {
    let results = IntegrityInvariants.verify(options: options())
    #expect(results.count == 8)
    for result in results {
      #expect(
        result.verdict == .proved && result.witness?.isEmpty == false,
        "\(result.id): \(result.problem ?? "")")
    }
  }

  @Test(arguments: VerifierOptions.Engine.allCases)
  func recoveryIsTheWayIn(engine: VerifierOptions.Engine) {
    func check(_ facts: [MacFact: Bool]) -> TracedResult {
      IntegrityInvariants.check(
        IntegrityClaim(steps: MacStep.all, never: .state(facts)), id: "test",
        with: Prover(limits: ProverLimits()), options: options(engine))
    }
    let broken = check([.restrictedProcessIsEntered: true])
    #expect(broken.result.verdict == .violated && broken.trace.count == 4)
    #expect(
      broken.trace.starts(with: ["boot into Recovery", "running csrutil disable as root", "reboot"])
    )
    #expect(check([.inRecovery: true, .isEnforcing: true]).result.verdict == .vacuous)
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

  @Test func noVerdictStandsAgainstAnotherEngine() {
    let search = Search(Still(), universe: .all, sets: WorldSets())
    let exploration = search.run()
    func agreement(_ z3: EngineFinding<Int>, _ explorer: EngineFinding<Int>) -> Agreement<Int> {
      Agreement(options(), z3: { z3 }, explorer: { (explorer, exploration) }, replays: { $0 > 0 })
    }
    #expect(agreement(.holds, .broken(by: 1)).isDisputed)
    #expect(agreement(.vacuous, .holds).isDisputed)
    #expect(agreement(.broken(by: 0), .broken(by: 1)).isDisputed)
    #expect(agreement(.undecided(reason: "time"), .holds).finding.verdict == .undecided)
    #expect(agreement(.undecided(reason: "time"), .broken(by: 1)).finding.verdict == .violated)
  }

  @Test func theManualListsEveryRuleAndAssumption() throws {
    let page = try String(
      contentsOfFile: "\(repository)/docs/system-integrity-protection.md", encoding: .utf8)
    for name in IntegrityRules.all.map(\.id) + IntegrityAssumption.allCases.map(\.rawValue) {
      #expect(page.contains("`\(name)`"), "\(name)")
    }
  }
}

/// A model with one state.
private struct Still: Model {
  let oracle = Oracle()
  let initialState = 0
  let moveCount = 0
  let probeCount = 0

  func next(_ state: Int, move: Int) -> Int? { nil }
  func observe(_ state: Int, probe: Int) -> Int? { nil }
  func settles(probe: Int, label: Int) -> Bool { true }
  func pack(_ state: Int, into key: inout PackedState) { key.append(false) }
}
