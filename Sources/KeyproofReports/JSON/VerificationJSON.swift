import KeyproofAdvice
import KeyproofCore
import KeyproofLanguage
import KeyproofReference
import KeyproofVerifier

/// What `verify --format json` prints. Programs read these keys, so none may go or change.
package struct VerificationJSON: Encodable {
  struct Result: Encodable {
    let id: String
    let item: Nullable<String>
    let kind: String
    let verdict: String
    let file: String
    let line: Int
    let column: Int
    let source: [String]?
    let message: String?
    let notes: [String]
    let trace: [String]
    let steps: [StepJSON]
    let rules: [RuleJSON]
    let needs: [NeedsJSON]?
    let witness: [String]?
    let provisos: [ProvisoJSON]
    let evidence: Grade?
    let waiver: String?
    let enginesDisagree: Bool?
    let masvs: [String]
    let hint: HintJSON?

    init(_ result: CheckResult, hint: Hint?) {
      let narration: [NarratedStep] = result.counterexample?.narration ?? []
      id = result.id
      item = Nullable(value: result.item)
      kind = result.kind
      verdict = result.verdict.rawValue
      (file, line, column) = (result.location.file, result.location.line, result.location.column)
      source = result.sources.isEmpty ? nil : result.sources.map(\.fileAndLine)
      message = result.problem
      notes = result.notes
      trace = result.trace
      steps = narration.map(StepJSON.init)
      rules = result.rules.map(RuleJSON.init)
      needs = result.counterexample?.needs.map(NeedsJSON.init)
      witness = result.witness
      provisos = result.provisos.map(ProvisoJSON.init)
      evidence = result.evidence.map { Grade(grade: $0.grade.name, rules: $0.rules.map(\.id)) }
      waiver = result.waiver
      enginesDisagree = result.isDisputed ? true : nil
      masvs = result.controls.map(\.rawValue)
      self.hint = hint.map(HintJSON.init)
    }
  }

  struct Grade: Encodable {
    let grade: String
    let rules: [String]
  }

  struct Warning: Encodable {
    let kind: String
    let id: String
    let file: String
    let line: Int
    let message: String
  }

  struct Statistics: Encodable {
    struct Explorer: Encodable {
      let states: Int
      let transitions: Int
      let seconds: Double
    }

    let explorer: Explorer
    let z3: [String: Double]
    let provisos: [String: Double]
  }

  let results: [Result]
  let warnings: [Warning]
  let stats: Statistics

  package init(_ verification: Verification) { self.init(Review(verification)) }

  package init(_ review: Review) {
    let verification: Verification = review.verification
    let measured: Verification.Statistics = verification.statistics
    func rounded(_ seconds: Double) -> Double { (seconds * 1e6).rounded() / 1e6 }
    results = verification.results.map { Result($0, hint: review.hints[$0]) }
    warnings = review.warnings.map {
      Warning(
        kind: $0.kind, id: $0.id, file: $0.location.file, line: $0.location.line,
        message: $0.message)
    }
    stats = Statistics(
      explorer: Statistics.Explorer(
        states: measured.states, transitions: measured.transitions,
        seconds: rounded(measured.explorerSeconds)),
      z3: ["seconds": rounded(measured.z3Seconds)],
      provisos: ["seconds": rounded(measured.provisoSeconds)])
  }
}
