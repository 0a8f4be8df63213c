import KeyproofLanguage
import KeyproofReference
import KeyproofRules

extension Specification {
  /// The rules' state that a household of the reference stands for: a value for each fact.
  package func valuation(of household: Household) -> [Bool] {
    Abstraction(self).valuation(of: household)
  }
}

/// Maps households to valuations. It groups the facts, so as to look up each phone and copy once.
final class Abstraction {
  private struct PhoneGroup {
    let place: Place
    var facts: [(position: Int, fact: PhoneFact)] = []
  }

  private struct CopyGroup {
    let row: Int
    let place: Place
    var facts: [(position: Int, fact: CopyFact)] = []
  }

  private let rules: Specification
  private var phones: [PhoneGroup] = []
  private var copies: [CopyGroup] = []
  /// The `newer` facts, with the positions of their two copies in `copies`.
  private var orders: [(position: Int, first: Int, second: Int)] = []
  private var others: [(position: Int, fact: Fact)] = []
  private var forms: [(row: Int, protection: Protection, form: Int?)] = []

  init(_ rules: Specification) {
    self.rules = rules
    for (position, fact) in rules.facts.enumerated() {
      if case .phone(let place, let detail) = fact {
        if phones.last?.place != place { phones.append(PhoneGroup(place: place)) }
        phones[phones.count - 1].facts.append((position, detail))
      } else if case .copy(let row, let place, let detail) = fact {
        let group: Int = group(of: row, at: place)
        copies[group].facts.append((position, detail))
      } else if case .newer(let row, let place, let other) = fact {
        orders.append((position, group(of: row, at: place), group(of: row, at: other)))
      } else {
        others.append((position, fact))
      }
    }
  }

  func valuation(of household: Household) -> [Bool] {
    var values: [Bool] = Array(repeating: false, count: rules.facts.count)
    for group: PhoneGroup in phones {
      guard let phone: Phone = household.phone(at: group.place) else { continue }
      for (position, fact) in group.facts { values[position] = phone.has(fact) }
    }
    let stamps: [Stamp?] = copies.map { group in
      guard let row: Row = household.row(group.row, at: group.place) else { return nil }
      write(group, of: row, in: household, to: &values)
      return row.stamp
    }
    for (position, first, second) in orders {
      guard let later: Stamp = stamps[first], let earlier: Stamp = stamps[second] else { continue }
      values[position] = later > earlier
    }
    for (position, fact) in others { values[position] = household.has(fact) }
    return values
  }

  private func write(
    _ group: CopyGroup, of row: Row, in household: Household, to values: inout [Bool]
  ) {
    if row.isTombstone {
      for (position, fact) in group.facts { values[position] = fact == .tombstone }
      return
    }
    let index: Int = group.row
    let phone: Phone? = household.phone(at: group.place)
    let backup: Backup? =
      if case .backup(let slot) = group.place { household.backups[slot: slot] } else { nil }
    let form: Int? = form(row.protection, inRow: index)
    for (position, fact) in group.facts {
      values[position] =
        switch fact {
        case .holdsSecret: true
        case .held: row.isHeld
        case .inClear: row.isInClear
        case .tombstone, .watched: false
        case .sharedWith(let other): household.rows(sharing: row.stamp).contains(other)
        case .form(let candidate): form == candidate
        case .classKeyLost: phone?.hasClassKey(of: row) == false
        case .passcodeLost: phone?.hasPasscodeSecret(of: row) == false
        case .enrolmentLost: phone?.hasEnrolment(of: row) == false
        case .storedOn(let other): household.uid(at: other) == row.origin
        case .portable: backup?.portableRows[index] != nil
        case .sealedTo(let other):
          backup?.sealedRows[index] != nil && household.uid(at: other) == backup?.maker
        }
    }
  }

  private func group(of row: Int, at place: Place) -> Int {
    if let known: Int = copies.lastIndex(where: { $0.row == row && $0.place == place }) {
      return known
    }
    copies.append(CopyGroup(row: row, place: place))
    return copies.count - 1
  }

  private func form(_ protection: Protection, inRow row: Int) -> Int? {
    for known in forms where known.row == row && known.protection == protection {
      return known.form
    }
    let form: Int? = rules.form(protection, inRow: row)
    forms.append((row, protection, form))
    return form
  }
}

extension Household {
  fileprivate func has(_ fact: Fact) -> Bool {
    switch fact {
    case .occupied(.backup(let slot)): return backups[slot: slot] != nil
    case .occupied(let place): return uid(at: place) != nil
    case .phone, .copy, .newer: preconditionFailure("the fact belongs to a group")
    case .context(let index, let detail): return phone.context(index, has: detail)
    case .defaultsStayEmpty: return phone.hasCachedEmptyDefaults
    case .unlockIsReusable: return phone.biometricUnlockAge != nil
    case .unlockAge(let bit): return (phone.biometricUnlockAge ?? 0) >> bit & 1 == 1
    case .stolen(let thief): return adversary == thief
    case .sameSecret(let index, let place, let otherIndex, let otherPlace):
      guard let first: Row = row(index, at: place), !first.isTombstone,
        let second: Row = row(otherIndex, at: otherPlace), !second.isTombstone
      else { return false }
      return first.stamp == second.stamp
    case .watching: return false
    }
  }

  fileprivate func phone(at place: Place) -> Phone? {
    switch place {
    case .hand: phone
    case .aside(let slot): phonesAside[slot: slot]
    case .backup, .cloud: nil
    }
  }

  fileprivate func uid(at place: Place) -> Identity? {
    if case .hand = place { phone.enclave.uid } else { phone(at: place)?.enclave.uid }
  }

  fileprivate func row(_ index: Int, at place: Place) -> Row? {
    switch place {
    case .hand: phone.rows[index]
    case .aside: phone(at: place)?.rows[index]
    case .backup(let slot): backups[slot: slot]?.row(index)
    case .cloud: cloud[index]
    }
  }
}

extension Phone {
  fileprivate func has(_ fact: PhoneFact) -> Bool {
    switch fact {
    case .passcodeSet: return enclave.hasPasscode
    case .grace: return holds(.grace)
    case .graceElapsed(let bit):
      guard case .grace(let secondsLeft) = screen else { return false }
      return (Phone.graceSeconds - Int(secondsLeft)) >> bit & 1 == 1
    case .locked: return screen == .locked
    case .beforeFirstUnlock: return !hasBeenUnlocked
    case .foreground: return isAppInFront
    case .enrolled: return enclave.isEnrolled
    case .failures(let bit): return !enclave.isLockedOut && enclave.failedMatches >> bit & 1 == 1
    case .lockedOut: return enclave.isLockedOut
    case .biometryDenied: return isBiometryDenied
    case .thiefKnowsPasscode: return enclave.intruderKnowsPasscode
    case .thiefEnrolled: return enclave.intruderIsEnrolled
    case .savedDomainStateIsCurrent: return savedDomainState == enclave.enrolment
    }
  }

  fileprivate func context(_ index: ContextIndex, has fact: ContextFact) -> Bool {
    let context: Context = contexts[index]
    return switch fact {
    case .invalidated: context.isInvalidated
    case .matched: context.match != nil
    case .matchedSameDatabase: context.match?.database == enclave.enrolment.database
    case .matchedSameSet: context.match == enclave.enrolment
    case .matchFits(let row): matchFits(context, row: row)
    case .passcodeEntered: context.proofs.contains(.passcode)
    case .companionShown: context.proofs.contains(.companion)
    }
  }
}
