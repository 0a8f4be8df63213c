import KeyproofCore
import KeyproofLanguage
import KeyproofProver

// A call that names no group, where another of the app's groups has a row of the same name.
extension Derivation {
  /// Leaves the call open unless it matches a row in another group. `reach` makes the call on one
  /// row, and ends it.
  func reachAcrossGroups(
    from own: Int, to others: [Int], by call: ItemCall, matching matches: (Int) -> Term,
    reach: (Int) -> Void
  ) {
    let candidates: [(row: Int, matches: Term)] = ([own] + others).map { ($0, matches($0)) }
    let isBroad: Term = apply(
      Rule(
        "no-group-covers-all",
        "A read, update or delete that names no access group covers all of the app's groups.",
        .sourceCode, source: "SecItemServer.c, SecServerItemCopyMatchingWithCustomDb"),
      when: .any(candidates.dropFirst().map(\.matches)))
    given(isBroad) {
      if call.changesRow {
        changeEvery(candidates, by: reach)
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
      // Another group's secret is not the item's.
      if position > 0 { effect.yieldsSecret = yielded }
    }
  }

  private func changeEvery(_ candidates: [(row: Int, matches: Term)], by reach: (Int) -> Void) {
    let (before, wasOpen): (State, Term) = (state, isOpen)
    var hasChanged: Term = false
    for (row, matches) in candidates {
      given(matches) {
        let earlier: [Status: Term] = effect.statuses
        effect.statuses = [:]
        reach(row)
        hasChanged = hasChanged || effect.gives(.errSecSuccess)
        isOpen = effect.gives(.errSecSuccess) || effect.gives(.errSecItemNotFound)
        effect.statuses[.errSecSuccess] = nil
        effect.statuses[.errSecItemNotFound] = nil
        effect.statuses.merge(earlier) { $0 || $1 }
      }
    }
    for row: Int in candidates.map(\.row) { restore(row, to: before, when: wasOpen && !isOpen) }
    end(
      with: .errSecSuccess, when: hasChanged,
      Rule(
        "every-match-or-none", "An update or delete acts on every match, or if one fails on none.",
        .sourceCode, source: "SecItemDb.c, s3dl_query_update and s3dl_query_delete"))
    end(with: .errSecItemNotFound, Self.notFoundRule)
  }

  private func restore(_ row: Int, to before: State, when condition: Term) {
    for fact: Fact in specification.facts {
      switch fact {
      case .copy(row, _, _), .newer(row, _, _): state.set(fact, to: before[fact], when: condition)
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
