import KeyproofChecking
import KeyproofVerifier
import KeyproofVocabulary

package struct VerificationJSON: Encodable {
  struct Result: Encodable {
    let id: String
    let item: Nullable<String>
    let kind: String
    let verdict: String
    let file: String
    let line: Int
    let column: Int
    let message: String?
    let notes: [String]
    let trace: [String]
    let steps: [StepJSON]
    let rules: [RuleJSON]
    let needs: [NeedsJSON]?
    let witness: [String]?
    let waiver: String?
    let enginesDisagree: Bool?

    init(_ result: CheckResult) {
      let narration: [NarratedStep] = result.counterexample?.narration ?? []
      id = result.id
      item = Nullable(value: result.item)
      kind = result.kind
      verdict = result.verdict.rawValue
      (file, line, column) = (result.location.file, result.location.line, result.location.column)
      message = result.problem
      notes = result.notes
      trace = narration.map(\.text)
      steps = narration.map(StepJSON.init)
      rules = result.rules.map(RuleJSON.init)
      needs = result.counterexample?.needs.map(NeedsJSON.init)
      witness = result.witness
      waiver = result.waiver
      enginesDisagree = result.isDisputed ? true : nil
    }
  }

  struct Statistics: Encodable {
    struct Explorer: Encodable {
      let states: Int
      let transitions: Int
      let seconds: Double
    }

    let explorer: Explorer
    let z3: [String: Double]
  }

  let results: [Result]
  let stats: Statistics

  package init(_ verification: Verification) {
    let measured: Verification.Statistics = verification.statistics
    func rounded(_ seconds: Double) -> Double { (seconds * 1e6).rounded() / 1e6 }
    results = verification.results.map(Result.init)
    stats = Statistics(
      explorer: Statistics.Explorer(
        states: measured.states, transitions: measured.transitions,
        seconds: rounded(measured.explorerSeconds)),
      z3: ["seconds": rounded(measured.z3Seconds)])
  }
}
