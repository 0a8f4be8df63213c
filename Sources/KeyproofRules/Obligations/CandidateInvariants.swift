import KeyproofLanguage
import KeyproofProver

// Guesses at what holds in every state. They only save the prover time: it keeps those that it can
// prove, so a wrong one does no harm. Each says one thing, since a slice drops any candidate that
// names a fact outside it.
extension Specification {
  func candidateInvariants(in state: State) -> [Term] {
    let ofCopies: [Term] = (0..<catalog.rowCount).flatMap { row in
      (keychainRows.contains(row) ? places : []).flatMap {
        candidates(forRow: row, at: $0, in: state)
      }
        + candidates(afterTheftOf: row, in: state)
    }
    let thieves: [Term] = Adversary.allCases.map { state[.stolen(by: $0)] }
    return phones.flatMap { candidates(for: $0, in: state) } + ofCopies
      + [state.isStolen.implies(.exactlyOne(thieves))] + candidatesForContexts(in: state)
      + candidatesForNamesakes(in: state) + candidatesForSharing(in: state)
      + candidatesForAppData(in: state)
  }

  /// An `owner:` may keep an item that it names from ever coming to some place.
  func candidates(forItemsOf owner: Condition, in state: State) -> [Term] {
    owner.items.map { catalog.entries[$0].row }.flatMap { row in
      places.flatMap { place in
        ([.holdsSecret] + phones.map(CopyFact.storedOn)).map { !state[.copy(row: row, place, $0)] }
      }
    }
  }

  func isExportable(_ row: Int, at place: Place, in state: State) -> Term {
    let stored: ProtectionTerms = protection(ofRow: row, at: place, in: state)
    return !settings(ofRow: row).isEnclaveKey && !stored.isPasscodeClass && !stored.isGuarded
      && stored.hasACL.implies(assumes(.emptyAclIsBackedUp))
  }

  private func candidates(for phone: Place, in state: State) -> [Term] {
    func fact(_ fact: PhoneFact) -> Term { state[.phone(phone, fact)] }
    let isShut: Term = fact(.grace) || fact(.locked)
    let exists: Term = state[.occupied(phone)]
    let consequences: [(Term, [Term])] = [
      (true, [exists, !fact(.thiefKnowsPasscode), !fact(.thiefEnrolled)]),
      (fact(.grace), [!fact(.locked), fact(.passcodeSet)]),
      (fact(.locked), [fact(.passcodeSet)]),
      (isShut, [!fact(.foreground)]),
      (fact(.beforeFirstUnlock), [fact(.locked), fact(.passcodeSet)]),
      (fact(.lockedOut), [fact(.enrolled), fact(.passcodeSet)]),
      (fact(.thiefKnowsPasscode), [state.isStolen, fact(.passcodeSet)]),
      (fact(.thiefEnrolled), [state.isStolen, fact(.enrolled)]),
      (.any(PhoneFact.graceBits.map(fact)), [fact(.grace)]),
    ]
    return consequences.flatMap { premise, facts in facts.map(premise.implies) }
      + PhoneFact.allCases.map { fact($0).implies(exists) }
  }

  private func candidates(forRow row: Int, at place: Place, in state: State) -> [Term] {
    func copy(_ fact: CopyFact) -> Term { state[.copy(row: row, place, fact)] }
    let item: SettingsTerms = settings(ofRow: row)
    let stored: ProtectionTerms = protection(ofRow: row, at: place, in: state)
    let holds: Term = copy(.holdsSecret)
    let isExportable: Term = isExportable(row, at: place, in: state)
    let staysHome: Term = !stored.isMigratory && !assumes(.transferCarriesDeviceOnly)
    var candidates: [Term] = [
      copy(.tombstone).implies(!holds),
      copy(.tombstone).implies(item.isSynchronizable),
      copy(.classKeyLost).implies(stored.isPasscodeClass || item.isEnclaveKey),
      copy(.passcodeLost).implies(stored.isConstrained && !assumes(.aclWorksAfterNewPasscode)),
      copy(.enrolmentLost).implies(stored.isBiometric),
      copy(.watched).implies(state[.watching]),
      copy(.watched).implies(copy(.classKeyLost) || copy(.enrolmentLost) || copy(.passcodeLost)),
      !copy(.watched),
      holds.implies(stored.has(.privateKeyUsage).implies(item.isEnclaveKey)),
    ]
    let ofSecret: [CopyFact] =
      [.classKeyLost, .passcodeLost, .enrolmentLost, .watched] + phones.map(CopyFact.storedOn)
    candidates += ofSecret.map { copy($0).implies(holds) }
    // Often only the steps of an `erased-by` move the row to another class.
    candidates += forms[row].indices.dropFirst().flatMap { form in
      [holds, state[.watching]].map(copy(.form(form)).implies)
    }
    switch place {
    case .hand, .aside:
      let isOpenable: Term = holds && !copy(.classKeyLost)
      candidates += [
        (isOpenable && stored.isPasscodeClass).implies(state[.phone(place, .passcodeSet)]),
        (holds && staysHome).implies(copy(.storedOn(place))),
        (holds && !isExportable && !item.isEnclaveKey).implies(copy(.storedOn(place))),
        holds.implies(state[.occupied(place)]),
        (copy(.passcodeLost) && stored.isPasscodeClass).implies(copy(.classKeyLost)),
        copy(.enrolmentLost).implies(copy(.classKeyLost)),
      ]
      // What cannot be copied is never on two phones.
      candidates += phones.filter { $0 != place }.map { other in
        let isOrdered: Term =
          state[.newer(row: row, place, than: other)] || state[.newer(row: row, other, than: place)]
        let isElsewhere: Term = state[.copy(row: row, other, .holdsSecret)]
        let isDeadThere: Term = state[.copy(row: row, other, .classKeyLost)]
        return (isOpenable && isElsewhere && !isExportable && !state[.watching]).implies(
          isOrdered || isDeadThere)
      }
    case .backup:
      candidates += [
        holds.implies(isExportable), holds.implies(state[.watching]),
        copy(.portable).implies(holds),
        copy(.portable).implies(stored.isMigratory),
      ]
      candidates += phones.flatMap { phone in
        [
          copy(.sealedTo(phone)).implies(holds),
          (copy(.sealedTo(phone)) && staysHome).implies(copy(.storedOn(phone))),
        ]
      }
      let isAway: Term = state.thiefHas(.ownPhone)
      candidates.append(isAway.implies(!copy(.sealedTo(.hand))))
    case .cloud:
      candidates.append(
        holds.implies(item.isSynchronizable && stored.isMigratory && !item.isEnclaveKey))
    }
    return candidates
  }

  private func candidates(afterTheftOf row: Int, in state: State) -> [Term] {
    func copy(_ fact: CopyFact) -> Term { state[.copy(row: row, .hand, fact)] }
    let stored: ProtectionTerms = protection(ofRow: row, in: state)
    let holds: Term = copy(.holdsSecret)
    let isOpenable: Term = holds && stored.isPasscodeClass && !copy(.classKeyLost)
    let barriers: [Term] = [
      state[hand: .locked], state[hand: .beforeFirstUnlock], state[hand: .passcodeSet],
      !state[hand: .thiefKnowsPasscode], !state[hand: .thiefEnrolled],
    ]
    let ofEach: [Term] = scope.adversaries.flatMap { thief in
      let limits: [Term] =
        [
          !holds, holds.implies(stored.isMigratory),
          holds.implies(settings(ofRow: row).isSynchronizable),
        ]
        + barriers + barriers.map(isOpenable.implies)
      return limits.map(state[.stolen(by: thief)].implies)
    }
    return ofEach + [
      (holds && stored.has(.biometryCurrentSet) && state[hand: .thiefEnrolled]).implies(
        copy(.enrolmentLost))
    ]
  }
}
