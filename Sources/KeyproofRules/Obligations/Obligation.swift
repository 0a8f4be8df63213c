import KeyproofLanguage
import KeyproofProver

/// A problem as two questions of reachability.
///
/// The claim is vacuous exactly if `premise` is unreachable. It is broken exactly if `target` is
/// reachable; but a `possible` holds exactly where `target` is reachable.
package struct Obligation {
  package let specification: Specification
  package let system: TransitionSystem
  /// The steps that each of the system's moves stands for.
  package let moves: [Move]
  /// The move that takes the steps of an `erased-by`.
  package let scriptMove: Int?
  package let premise: Term
  package let target: Term

  /// Obligations that are each given the others' claims as `others` have the same facts.
  package init(_ problem: Problem, scope: Scope, alongside others: [Claim] = []) {
    let rules: Specification = Specification(
      catalog: problem.catalog, scope: scope, circumstances: problem.circumstances,
      anyItem: problem.anyItem, claims: [problem.claim] + others)
    let state: State = rules.arbitraryState()
    let goals: ClaimTerms = ClaimTerms(problem.claim, in: state, rules: rules)
    let ownerHolds: Term = rules.term(for: problem.owner, in: state)

    var moves: [Move] = scope.moves(for: problem.catalog)
    var outcomes: [(isEnabled: Term, next: State)] = moves.map { move in
      var (isEnabled, next): (Term, State) = (true, state)
      for slotted: SlottedStep in move {
        // An adversary is never given these, for what they stored would be their own secret.
        let storesSecret: Bool = slotted.step.itemCall?.storesSecret ?? false
        let effect: Effect = rules.effect(of: slotted, in: next)
        if slotted.needsAliveItem, let item: ItemIndex = slotted.step.item {
          isEnabled = isEnabled && rules.isAlive(item, in: next)
        }
        isEnabled =
          isEnabled && effect.isEnabled && (slotted.expected.map(effect.meets) ?? true)
          && !(Term(storesSecret) && state.isStolen)
        next = effect.next
      }
      let isBarred: Term = !next.isStolen && ownerHolds && !rules.term(for: problem.owner, in: next)
      return (isEnabled && !isBarred, next)
    }
    if let start: (isEnabled: Term, next: State) = goals.startOfWatch {
      moves.append(Scope.slotted(problem.claim.steps))
      outcomes.append(start)
    }

    let initial: State = rules.initialState
    specification = rules
    self.moves = moves
    scriptMove = goals.startOfWatch == nil ? nil : moves.count - 1
    premise = goals.premise
    target = goals.target
    var system: TransitionSystem = TransitionSystem(
      circuit: rules.circuit, constants: rules.constants,
      admissible: rules.admissible && goals.selection,
      variables: rules.facts.map { state[$0] }, initial: rules.facts.map { initial[$0] },
      moves: zip(moves, outcomes).map { move, outcome in
        TransitionSystem.Move(
          name: Self.name(of: move, itemCount: problem.catalog.entries.count),
          enabled: outcome.isEnabled, next: rules.facts.map { outcome.next[$0] })
      })
    system.candidateInvariants =
      rules.candidateInvariants(in: state) + [ownerHolds, ownerHolds || state.isStolen]
      + rules.candidates(forItemsOf: problem.owner, in: state)
    // These grow with the cube of the places, so no other claim pays for them.
    if Observations(of: [problem.owner]).contains(.cloud)
      || problem.claim.steps.contains(where: { [Step.sync, .syncCurrent].contains($0.step) })
    {
      system.candidateInvariants += rules.candidatesForOrder(in: state)
    }
    self.system = system
  }

  /// The answer to each of `Unknown.allCases`, and the `for-any` item's settings, in a witness.
  package func choices(in witness: Witness) -> (world: [Bool], settings: ItemSettings?) {
    let values: [Term: Bool] = Dictionary(
      uniqueKeysWithValues: zip(system.constants, witness.constants))
    func isTrue(_ term: Term) -> Bool { term.constant ?? values[term] ?? false }
    return (
      specification.unknowns.map(isTrue),
      specification.anyItem.map { specification.items[$0].settings(where: isTrue) }
    )
  }

  /// The constants that are the `for-any` item's settings.
  package var settingsVariables: [Term] { settingsTerms.filter { $0.constant == nil } }

  /// The value of each of `settingsVariables` for these settings.
  package func settingsValues(of settings: ItemSettings) -> [Bool] {
    zip(settingsTerms, SettingsTerms(settings).terms).filter { $0.0.constant == nil }.map {
      $0.1.constant == true
    }
  }

  private var settingsTerms: [Term] {
    specification.anyItem.map { specification.items[$0].terms } ?? []
  }

  private static func name(of move: Move, itemCount: Int) -> String {
    let contextCount: Int = (move.compactMap(\.step.context).max() ?? -1) + 1
    let names: Names = Names(
      items: (0..<itemCount).map { "item\($0)" },
      contexts: (0..<contextCount).map { "context\($0)" })
    return move.map { $0.step.text(names) + ($0.keptIn.map { " (kept in slot \($0))" } ?? "") }
      .joined(separator: " then ")
  }
}
