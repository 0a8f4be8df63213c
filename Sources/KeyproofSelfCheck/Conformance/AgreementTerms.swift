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

  /// What the rules say of a step.
  private struct Prediction: Hashable {
    let isEnabled: Term
    let yieldsSecret: Term
    let statuses: [Term]
    let prompts: Number
    let count: Number
    let next: [Term]

    init(_ effect: Effect, of facts: [Fact]) {
      (isEnabled, yieldsSecret) = (effect.isEnabled, effect.yieldsSecret)
      (prompts, count) = (effect.prompts, effect.count)
      statuses = Status.allCases.map(effect.gives)
      next = facts.map { effect.next[$0] }
    }
  }

  let programs: [CompiledTerms]
  /// Steps of which the rules say the same share a program.
  let programOfStep: [Int]
  /// Each word has one of its own, in order.
  let firstProgramOfWords: Int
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
    let bits: [Term] = variables("answer", count: Answer.width)
    let questions: [Term] = rules.unknowns.map {
      $0.constant == nil ? $0 : rules.circuit.variable("unread")
    }
    before = facts.indices
    changes = before.upperBound..<before.upperBound + changed.count
    answer = changes.upperBound..<changes.upperBound + bits.count
    unknowns = answer.upperBound..<answer.upperBound + questions.count

    let (holds, hasSecret): (Term, Term) = (bits[0], bits[1])
    let status: Number = Number(bits: Array(bits[2..<10]))
    let hasStatus: [Term] = Status.allCases.map { status.equals(Int($0.rawValue)) }
    let after: [Term] = zip(facts, changed).map { !$0.iff($1) }
    func agreement(with said: Prediction) -> Term {
      let next: [Term] = facts.indices.map {
        said.next[$0] == facts[$0] ? !changed[$0] : said.next[$0].iff(after[$0])
      }
      let isSame: Term =
        .all(next) && .all(zip(said.statuses, hasStatus).map { $0.iff($1) })
        && said.yieldsSecret.iff(hasSecret) && said.prompts.equals(bits: bits[10..<26])
        && said.count.equals(bits: bits[26...])
      return said.isEnabled.iff(holds) && holds.implies(isSame)
    }

    var agreements: [Term] = []
    var positions: [Prediction: Int] = [:]
    programOfStep = steps.map { step in
      let prediction: Prediction = Prediction(rules.effect(of: step, in: state), of: rules.facts)
      if let known: Int = positions[prediction] { return known }
      positions[prediction] = agreements.count
      agreements.append(agreement(with: prediction))
      return agreements.count - 1
    }
    firstProgramOfWords = agreements.count
    agreements += words.map { rules.term(for: $0, in: state).iff(holds) }
    let inputs: [Term] = facts + changed + bits + questions
    programs = agreements.map { CompiledTerms([$0], inputs: inputs) }
  }
}

extension Number {
  fileprivate func equals(bits others: ArraySlice<Term>) -> Term {
    precondition(bits.count <= others.count, "a number is too wide to compare")
    return .all(others.dropFirst(bits.count).map { !$0 })
      && .all(zip(bits, others).map { $0.iff($1) })
  }
}
