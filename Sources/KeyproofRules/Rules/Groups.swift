import KeyproofCore
import KeyproofLanguage
import KeyproofProver

// A call whose query also matches namesakes: rows of the app's other than the item's own.
extension Derivation {
  /// Leaves the call open unless it matches a namesake. `reach` makes the call on one row, and ends
  /// it.
  func reachAcrossGroups(
    from own: Int, to others: [Int], by call: ItemCall, matching matches: (Int) -> Term,
    reach: (Int) -> Void
  ) {
    let candidates: [(row: Int, matches: Term)] = ([own] + others).map { ($0, matches($0)) }
    let isBroad: Term = apply(
      Rule(
        "no-group-covers-all",
        "A read, update or delete covers every row that matches; with no access group, in all of the app's groups.",
        .sourceCode, source: "SecItemServer.c, SecServerItemCopyMatchingWithCustomDb"),
      when: .any(candidates.dropFirst().map(\.matches)))
    given(isBroad) {
      if call.changesRow {
        let changed: [(row: Int, isChanged: Term)] = changeEvery(candidates, by: reach)
        if call.storesSecret { share(among: changed) }
      } else {
        searchOne(of: candidates, by: reach)
      }
    }
  }

  private func searchOne(of candidates: [(row: Int, matches: Term)], by reach: (Int) -> Void) {
    let matches: [Term] = candidates.map(\.matches)
    apply(
      Rule("one-match-of-several", assumes: "Of several matches, a search gives either one."),
      when: !.exactlyOne(matches))
    for (position, candidate) in candidates.enumerated() {
      let isPassedOver: Term = .select(
        assumes(.searchPrefersFirstGroup), .any(Array(matches[..<position])),
        .any(Array(matches[(position + 1)...])))
      let yielded: Term = effect.yieldsSecret
      given(candidate.matches && !isPassedOver) { reach(candidate.row) }
      // A namesake's secret is not the item's.
      if position > 0 { effect.yieldsSecret = yielded }
    }
  }

  /// Returns when each row ends up changed.
  private func changeEvery(_ candidates: [(row: Int, matches: Term)], by reach: (Int) -> Void)
    -> [(row: Int, isChanged: Term)]
  {
    let (before, wasOpen): (State, Term) = (state, isOpen)
    var changes: [Term] = []
    for (row, matches) in candidates {
      given(matches) {
        changes.append(goOn(after: [.errSecSuccess, .errSecItemNotFound]) { reach(row) }[0])
      }
    }
    for row: Int in candidates.map(\.row) { restore(row, to: before, when: wasOpen && !isOpen) }
    let succeeds: Term = end(
      with: .errSecSuccess, when: .any(changes),
      Rule(
        "every-match-or-none", "An update or delete acts on every match, or if one fails on none.",
        .sourceCode, source: "SecItemDb.c, s3dl_query_update and s3dl_query_delete"))
    end(with: .errSecItemNotFound, Self.notFoundRule)
    return zip(candidates, changes).map { ($0.row, succeeds && $1) }
  }

  /// The rows that one update wrote hold one secret.
  private func share(among written: [(row: Int, isChanged: Term)]) {
    let changes: [Term] = written.map(\.isChanged)
    note(
      Rule(
        "update-shares-secret",
        defines: "An update that matches several rows writes the same secret to all of them."),
      when: .any(changes) && !.exactlyOne(changes))
    for first in written {
      for second in written where second.row != first.row {
        markShared(first.row, with: second.row, when: first.isChanged && second.isChanged)
      }
    }
  }

  private func restore(_ row: Int, to before: State, when condition: Term) {
    for fact: Fact in specification.facts {
      switch fact {
      case .copy(row, _, _), .newer(row, _, _), .sameSecret(row, _, _, _),
        .sameSecret(_, _, row, _):
        state.set(fact, to: before[fact], when: condition)
      default: break
      }
    }
    // A match that was made during the call stays.
    let fitsNow: Term =
      holdsSecret(row) && protection(of: row).isBiometric
      && !state[.copy(row: row, .hand, .enrolmentLost)]
    for context: ContextIndex in contexts {
      let fits: Fact = .context(context, .matchFits(row: row))
      let value: Term = .select(state[.context(context, .matchedSameSet)], fitsNow, before[fits])
      state.set(fits, to: state[.context(context, .matched)] && value, when: condition)
    }
  }
}
