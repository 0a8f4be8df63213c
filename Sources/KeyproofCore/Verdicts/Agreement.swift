/// What the chosen engines said of one problem. The only way to read it is as an `Agreement`.
package struct EngineAnswers<Proof: Sendable, Example: Sendable>: Sendable {
  /// Nil if the engine was not asked.
  private let explorer: Answer<Proof, Example>?
  private let z3: Answer<Proof, Example>?

  package init(explorer: Answer<Proof, Example>?, z3: Answer<Proof, Example>?) {
    (self.explorer, self.z3) = (explorer, z3)
  }

  /// The one place where the engines are compared.
  ///
  /// One engine is enough for a violation, since `replay` must bear it out; of two, the shorter is
  /// kept. Any other verdict needs every engine that was asked.
  package func agreement<Replayed>(
    replay: (Example) -> Replayed?, length: (Replayed) -> Int = { _ in 0 },
    proofsMatch: (Proof, Proof) -> Bool = { _, _ in true }
  ) -> Agreement<Proof, Replayed> {
    let given: [Answer<Proof, Example>] = [explorer, z3].compactMap { $0 }
    if Set(given.map(\.verdict)).subtracting([.undecided]).count > 1 {
      return .disputed("the explorer says \(given[0].verdict), but Z3 says \(given[1].verdict)")
    }
    if let first: Proof = explorer?.proof, let second: Proof = z3?.proof,
      !proofsMatch(first, second)
    {
      return .disputed("the rules and the reference disagree")
    }
    let replayed: [Replayed] = examples.compactMap(replay)
    guard replayed.count == examples.count else {
      return .disputed("an engine's counterexample does not replay on the reference")
    }
    if let shortest: Replayed = replayed.min(by: { length($0) < length($1) }) {
      return Agreement(answer: .violated(shortest))
    }
    return switch given.first(where: { $0.verdict == .undecided }) ?? given.first {
    case .proved(let proof): Agreement(answer: .proved(proof))
    case .impossible(let proof): Agreement(answer: .impossible(proof))
    case .vacuous: Agreement(answer: .vacuous)
    case .undecided(let reason): Agreement(answer: .undecided(reason: reason + whatFinished))
    case .violated, nil: .disputed("no engine was asked")
    }
  }

  /// The sentences for an answer that one engine gave and the other did not.
  private var whatFinished: String {
    for (answer, name, option) in [(explorer, "The explorer", "explorer"), (z3, "Z3", "z3")] {
      guard let verdict: Verdict = answer?.verdict, verdict != .undecided else { continue }
      return ". \(name) finished and says \(verdict), but that takes both engines. "
        + "--engine \(option) asks it alone"
    }
    return ""
  }

  /// Not replayed, so only for the report of a dispute.
  package var examples: [Example] { [explorer?.example, z3?.example].compactMap { $0 } }
}

/// An answer that no engine contradicts, and whose example has been replayed.
package struct Agreement<Proof: Sendable, Example: Sendable>: Sendable {
  package let answer: Answer<Proof, Example>
  /// Two parts of keyproof contradict each other, which is a bug. The answer is `undecided`.
  package private(set) var isDisputed: Bool = false

  fileprivate init(answer: Answer<Proof, Example>) { self.answer = answer }

  fileprivate static func disputed(_ what: String) -> Agreement {
    var agreement: Agreement = Agreement(
      answer: .undecided(
        reason: "\(what). This is a bug in keyproof: please report it, with its input"))
    agreement.isDisputed = true
    return agreement
  }

  /// Why there is no verdict, as a sentence; nil if there is one.
  package var obstacle: String? {
    if case .undecided(let reason) = answer { "No verdict: \(reason)." } else { nil }
  }

  /// For a caller that has worked out on the reference whether the claim holds.
  package func confirming(thatItHolds holds: Bool) -> Agreement {
    obstacle != nil || (answer.verdict == .proved) == holds
      ? self : .disputed("the engines contradict the reference")
  }
}
