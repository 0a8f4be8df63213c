import KeyproofLanguage
import KeyproofProver
import KeyproofReference
import KeyproofRules

/// For each step and each word, one term that says that the rules give what the reference gave.
struct AgreementTerms {
  /// What the reference gave, as bits.
  struct Answer: BitwiseCopyable {
    fileprivate static var width: Int { 42 }

    let bits: UInt64

    /// The step can happen, or the word holds.
    var isYes: Bool { bits & 1 == 1 }

    init(holds: Bool) { bits = holds ? 1 : 0 }

    /// Nil is a step that cannot happen.
    init(_ outcome: Outcome?) {
      guard let outcome: Outcome else {
        bits = 0
        return
      }
      bits =
        (outcome.secret == nil ? 1 : 3) | UInt64(outcome.status.rawValue) << 2
        | UInt64(UInt16(outcome.prompts)) << 10 | UInt64(UInt16(outcome.count)) << 26
    }
  }

  /// The steps, then the words.
  let programs: [CompiledTerms]
  /// The inputs that hold the facts before a step.
  let before: Range<Int>
  /// Those that say which facts the reference changed.
  let changes: Range<Int>
  let answer: Range<Int>
  /// One for each of the oracle's questions.
  let unknowns: Range<Int>

  init(rules: Specification, steps: [SlottedStep], words: [Condition]) {
    func variables(_ name: String, count: Int) -> [Term] {
      (0..<count).map { rules.circuit.variable("\(name)\($0)") }
    }
    let state: State = rules.arbitraryState()
    let facts: [Term] = rules.facts.map { state[$0] }
    let changed: [Term] = variables("changed", count: facts.count)
    let given: [Term] = variables("answer", count: Answer.width)
    let questions: [Term] = rules.unknowns.map {
      $0.constant == nil ? $0 : rules.circuit.variable("unread")
    }
    before = facts.indices
    changes = before.upperBound..<before.upperBound + changed.count
    answer = changes.upperBound..<changes.upperBound + given.count
    unknowns = answer.upperBound..<answer.upperBound + questions.count

    let (holds, hasSecret): (Term, Term) = (given[0], given[1])
    let status: Number = Number(bits: Array(given[2..<10]))
    let hasStatus: [Term] = Status.allCases.map { status.equals(Int($0.rawValue)) }
    let after: [Term] = zip(facts, changed).map { !$0.iff($1) }
    let ofSteps: [Term] = steps.map { step in
      let effect: Effect = rules.effect(of: step, in: state)
      let statuses: [Term] = zip(Status.allCases, hasStatus).map { effect.gives($0).iff($1) }
      let next: [Term] = facts.indices.map { index in
        let term: Term = effect.next[rules.facts[index]]
        return term == facts[index] ? !changed[index] : term.iff(after[index])
      }
      let isSame: Term =
        .all(next) && .all(statuses) && effect.yieldsSecret.iff(hasSecret)
        && effect.prompts.equals(bits: given[10..<26]) && effect.count.equals(bits: given[26...])
      return effect.isEnabled.iff(holds) && holds.implies(isSame)
    }
    let ofWords: [Term] = words.map { rules.term(for: $0, in: state).iff(holds) }
    let inputs: [Term] = facts + changed + given + questions
    programs = (ofSteps + ofWords).map { CompiledTerms([$0], inputs: inputs) }
  }
}

extension Number {
  fileprivate func equals(bits others: ArraySlice<Term>) -> Term {
    precondition(bits.count <= others.count, "a number is too wide to compare")
    return .all(others.dropFirst(bits.count).map { !$0 })
      && .all(zip(bits, others).map { $0.iff($1) })
  }
}
