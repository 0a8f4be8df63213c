import KeyproofProver

extension Specification {
  /// Guesses at which rows never lie side by side, because adding one deletes the other. Such rows
  /// never come to share a secret.
  func candidatesForNamesakes(in state: State) -> [Term] {
    let rivals: [[Int]] = catalog.entries.filter(\.settings.replacesNamesakes).flatMap { entry in
      (entry.namesakeRows ?? []).map { [entry.row, $0].sorted() }
    }
    return rivals.uniqued().flatMap { rows in
      places.flatMap { place -> [Term] in
        let holdBoth: Term = .all(rows.map { state[.copy(row: $0, place, .holdsSecret)] })
        return excusesForMeeting.map(holdBoth.implies)
      }
    }
  }

  /// A row outlasts the add that replaces it never, or only where its delete can fail.
  private var excusesForMeeting: [Term] {
    [false, assumes(.deletePrompts) && isAtLeast(.ios11Point3) && !isAtLeast(.ios15)].uniqued()
  }

  /// Guesses at where a secret that two rows share can lie.
  func candidatesForSharing(in state: State) -> [Term] {
    let ofMarks: [Term] = sharing.marked.flatMap { pair in
      places.flatMap { place -> [Term] in
        let isShared: Term = state[.copy(row: pair.partner, place, .sharedWith(row: pair.subject))]
        return consequences(ofSharing: pair.partner, at: place, in: state).map(isShared.implies)
      }
    }
    let ofComparisons: [Term] = sharing.compared.flatMap { pair in
      places.flatMap { first in
        places.flatMap { candidates(comparing: pair, at: first, and: $0, in: state) }
      }
    }
    return ofMarks + ofComparisons
  }

  private func candidates(
    comparing pair: Sharing.Pair, at first: Place, and second: Place, in state: State
  ) -> [Term] {
    let hasTravelled: Term =
      isExportable(pair.partner, at: first, in: state)
      || isExportable(pair.subject, at: second, in: state)
    let consequences: [Term] =
      consequences(ofSharing: pair.partner, at: first, in: state) + [
        state[.copy(row: pair.subject, second, .holdsSecret)], !state[.watching],
        Term(first == second) || hasTravelled,
      ]
    return consequences.map(
      state[.sameSecret(row: pair.partner, first, asRow: pair.subject, second)].implies)
  }

  private func consequences(ofSharing row: Int, at place: Place, in state: State) -> [Term] {
    excusesForMeeting + [state[.copy(row: row, place, .holdsSecret)]]
      + forms[row].indices.dropFirst().map { state[.copy(row: row, place, .form($0))] }
  }
}
