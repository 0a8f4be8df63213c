import KeyproofCore
import KeyproofLanguage
import KeyproofReference
import KeyproofVerifier

/// What happens to one item in one situation, and why.
package struct Cell: Sendable {
  package enum Value: String, Sendable {
    case yes
    case prompt
    case no
    case kept
    case lost
    case safe
    case exposed
    case depends
    /// The situation never arises for the item.
    case notApplicable = "n/a"
    case undecided
  }

  package let situation: Situation
  package private(set) var value: Value = .undecided
  package private(set) var reason: String = ""
  /// For `safe`, the most direct attempt, which fails. For `depends`, the bad case.
  package private(set) var example: Demonstration?
  package private(set) var controls: [Control] = []
  /// What a `safe` or a `kept` takes for granted.
  package internal(set) var provisos: [Proviso] = []
  /// The engines contradict each other, which is a bug in keyproof.
  package let isDisputed: Bool

  init(of subject: Subject, in situation: Situation, _ verdicts: Subject.Verdicts) {
    self.situation = situation
    let asked: [Promise] = situation.promises + [situation.promiseAboutGate].compactMap { $0 }
    let results: [CheckResult] = asked.compactMap { verdicts[$0] }
    isDisputed = results.contains(where: \.isDisputed)
    if let open: CheckResult = results.first(where: { $0.verdict == .undecided }) {
      reason = open.problem ?? ""
      return
    }
    switch situation.form {
    case .state:
      judge(readable: results[0], silent: results[1], unreadable: results[2], subject)
      if value == .depends && results.dropFirst(3).first?.verdict == .vacuous {
        set(.no, "The app's gate never lets it through \(situation.phrase).", results[0])
      }
    case .event: judge(survives: results[0], lostBy: results[1])
    case .adversary(let thief): judge(safeFrom: thief, results[0], subject)
    }
  }

  /// The cells of each subject. Those of subjects that differ only in their names are worked out once.
  static func rows(
    of subjects: [Subject], options: VerifierOptions, in situations: (Subject) -> [Situation]
  ) -> [[Cell]] {
    var seen: Set<Problem> = []
    let originals: [Subject] = subjects.filter { seen.insert($0.shape).inserted }
    let verdicts: [Subject.Verdicts] = Subject.verify(
      originals.map { subject in
        let all: [Situation] = situations(subject)
        let gated: [Promise] =
          subject.item.settings.hasGate ? all.compactMap(\.promiseAboutGate) : []
        return (subject, all.flatMap(\.promises) + gated)
      }, options: options)
    var cells: [Problem: [Cell]] = [:]
    for (subject, verdicts) in zip(originals, verdicts) {
      cells[subject.shape] = situations(subject).map { Cell(of: subject, in: $0, verdicts) }
    }
    return subjects.map { subject in
      cells[subject.shape, default: []].map { $0.renamed(subject.items.map(\.name)) }
    }
  }

  /// An adversary gets the item, but the steps found need some release or assumption.
  package var isConditional: Bool {
    value == .exposed && example.map { !$0.needs.isEmpty && !$0.needs.isUnconditional } == true
  }

  private func renamed(_ names: [String]) -> Cell {
    var copy: Cell = self
    copy.example = example?.renamed(names)
    return copy
  }

  private mutating func judge(
    readable: CheckResult, silent: CheckResult, unreadable: CheckResult, _ subject: Subject
  ) {
    let (when, read): (String, String) = (situation.phrase, subject.item.settings.kind.useText)
    switch (readable.verdict, unreadable.verdict) {
    case (_, .vacuous): set(.notApplicable, "The policy's `owner` rules this state out.", nil)
    case (.vacuous, _): set(.no, "It never exists \(when).", nil)
    case (_, .proved): set(.no, "It can never be \(read) \(when).", readable)
    case (.proved, _) where silent.verdict == .proved:
      set(.yes, "It can always be \(read) \(when), with no prompt.", unreadable)
    case (.proved, _): set(.prompt, "It can be \(read) \(when), after a prompt.", silent)
    default: set(.depends, "It can sometimes be \(read) \(when), and sometimes not.", readable)
    }
  }

  private mutating func judge(survives: CheckResult, lostBy: CheckResult) {
    let event: String = situation.phrase
    switch (survives.verdict, lostBy.verdict) {
    case (.vacuous, _): set(.notApplicable, "This cannot happen while the item exists.", nil)
    case (.proved, _): set(.kept, "It always survives \(event).", lostBy)
    case (_, .proved): set(.lost, "It never survives \(event).", survives)
    default: set(.depends, "It sometimes survives \(event), and sometimes not.", survives)
    }
  }

  private mutating func judge(safeFrom thief: Adversary, _ result: CheckResult, _ subject: Subject)
  {
    let read: String = subject.item.settings.kind.useText
    switch result.verdict {
    case .vacuous: set(.notApplicable, "It never exists when \(thief.name) could strike.", nil)
    case .proved:
      set(.safe, "Whatever they do, it cannot be \(read) by \(situation.phrase).", nil)
      example = Demonstration(
        [.call(.add, 0)] + TheftRoute(by: thief).steps + [.call(subject.item.settings.kind.use, 0)],
        items: subject.items,
        in: subject.shape.circumstances
      ) { $0.outcomes[0].succeeded && $0.outcomes.last?.succeeded == false }
    default:
      set(.exposed, "It can be \(read) by \(situation.phrase).", result)
      controls = result.controls
    }
  }

  private mutating func set(_ value: Value, _ reason: String, _ shownBy: CheckResult?) {
    (self.value, self.reason, example) = (value, reason, shownBy.flatMap(Demonstration.init))
  }
}
