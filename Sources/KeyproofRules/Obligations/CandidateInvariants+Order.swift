import KeyproofProver

extension Specification {
  /// Guesses that the copies of a synchronizable row are in one order, and that two of the same age
  /// are one write. Only that shows that iCloud holds the item in hand after a sync.
  func candidatesForOrder(in state: State) -> [Term] {
    var candidates: [Term] = []
    for row: Int in keychainRows where settings(ofRow: row).isSynchronizable.constant != false {
      for first: Place in places {
        for second: Place in places where second != first {
          candidates += orderCandidates(forRow: row, at: first, and: second, in: state)
        }
      }
    }
    return candidates
  }

  private func orderCandidates(forRow row: Int, at first: Place, and second: Place, in state: State)
    -> [Term]
  {
    func isNewer(_ place: Place, than other: Place) -> Term {
      state[.newer(row: row, place, than: other)]
    }
    let isLater: Term = isNewer(first, than: second)
    let isEarlier: Term = isNewer(second, than: first)
    let bothExist: Term = state.exists(row, at: first) && state.exists(row, at: second)
    var candidates: [Term] = [isLater.implies(bothExist), isLater.implies(!isEarlier)]
    for third: Place in places where third != first && third != second {
      let fitsIn: Term = isNewer(first, than: third) || isNewer(third, than: second)
      candidates.append((isLater && state.exists(row, at: third)).implies(fitsIn))
    }
    let isSameWrite: Term = bothExist && !isLater && !isEarlier
    let formFacts: [CopyFact] = forms[row].indices.dropFirst().map(CopyFact.form)
    for fact: CopyFact in [CopyFact.holdsSecret] + formFacts {
      let holdsOfFirst: Term = isSameWrite && state[.copy(row: row, first, fact)]
      candidates.append(holdsOfFirst.implies(state[.copy(row: row, second, fact)]))
    }
    return candidates
  }
}
