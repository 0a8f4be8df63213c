import KeyproofLanguage
import KeyproofProver

extension Specification {
  /// Guesses at what a context that outlasts its call can hold.
  func candidatesForContexts(in state: State) -> [Term] {
    (0..<scope.contextCount).flatMap { candidates(forContext: $0, in: state) }
  }

  private func candidates(forContext context: ContextIndex, in state: State) -> [Term] {
    func held(_ fact: ContextFact) -> Term { state[.context(context, fact)] }
    let limits: [Term] = [
      false, state[.watching], !state[hand: .beforeFirstUnlock], state.isUnlocked,
      !state[hand: .locked], state.isUnlocked || assumes(.contextSurvivesLock),
      state[hand: .locked].implies(assumes(.contextSurvivesTime)),
      state[hand: .passcodeSet] || assumes(.contextSurvivesEnrolment),
    ]
    var candidates: [Term] = Self.contextFacts(rowCount: catalog.rowCount).flatMap { fact in
      limits.map(held(fact).implies)
    }
    candidates += [
      held(.matchedSameSet).implies(held(.matchedSameDatabase)),
      held(.matchedSameSet).implies(state[hand: .enrolled]),
      held(.matchedSameDatabase).implies(held(.matched)),
      held(.matched).implies(held(.matchedSameSet) || assumes(.contextSurvivesEnrolment)),
      held(.companionShown).implies(assumes(.companionCanBeMet)),
    ]
    for row: Int in 0..<catalog.rowCount {
      func copy(_ fact: CopyFact) -> Term { state[.copy(row: row, .hand, fact)] }
      let consequences: [Term] = [
        held(.matched), copy(.holdsSecret), protection(ofRow: row, in: state).isBiometric,
        !copy(.watched), copy(.enrolmentLost).implies(assumes(.contextSurvivesEnrolment)),
        copy(.enrolmentLost).implies(!held(.matchedSameSet)),
        copy(.watched).implies(assumes(.contextSurvivesEnrolment)),
      ]
      candidates += consequences.map(held(.matchFits(row: row)).implies)
    }
    return candidates
  }
}
