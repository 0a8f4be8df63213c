import KeyproofLanguage

// Words whose sense turns on their neighbours. Out of place they are refused, since any reading of
// them would be a guess.
extension Sentence {
  /// The meanings before this one have been taken.
  func checkPlace(of position: Int) throws(Misreading) {
    let (before, after): ([Meaning], [Meaning]) = (
      meanings[..<position].reversed(), Array(meanings[(position + 1)...])
    )
    let next: Meaning? = after.first { !$0.isImplied }
    switch meanings[position] {
    case .verb(let verb) where [.remove, .lose, .change].contains(verb):
      if verb == .change { try refuseOtherPhone(asSubjectIn: before) }
      guard sequel(verb, at: position) != nil || namesItem(among: before) || namesItem(among: after)
      else { throw Misreading("it does not say what is removed, lost or changed") }
    // In "a thief who has no app reads it", what is denied is not the reading.
    case .not where after.first?.isImplied == true && !clauses.isEmpty, .lacking:
      guard next?.circumstance != nil else { throw Misreading("it does not say what is lacking") }
      guard next?.circumstance?.state != nil || meanings[position].isNot else {
        throw Misreading("it denies something that is no state")
      }
    case .but:
      guard next?.circumstance?.namesAdversary != true, next?.isTarget != true else {
        throw Misreading("it makes an exception; name those whom you mean")
      }
    case .speaker:
      guard case .verb(let verb)? = after.first(where: { !$0.isCan }),
        [.read, .use].contains(verb),
        meanings.contains(where: { $0.circumstance?.mayBeOwner == true })
      else { break }
      throw Misreading("it does not say whether the app reads it, or someone else")
    case .verb(.write), .verb(.add): try refuseOtherPhone(asSubjectIn: before)
    // In "can it be read, or does it fail", the second half is no further condition.
    case .link(.or):
      switch after.first(where: { !$0.isImplied && !$0.isCan }) {
      case .circumstance?, .targets?, .targetsOfType?, .link?, .verb(.read)?, .verb(.write)?,
        .verb(.add)?:
        break
      default: throw Misreading("it asks about two things at once")
      }
    case .onThisPhone:
      if isAboutMove { throw Misreading("after a move, only the new phone can be asked about") }
    case .onNewPhone:
      if !isAboutMove { throw Misreading("it names no move to another phone") }
    case .circumstance(let meant): try checkPlace(of: meant, before: before, after: after)
    default: break
    }
  }

  private func checkPlace(of meant: Circumstance, before: [Meaning], after: [Meaning])
    throws(Misreading)
  {
    let isPassive: Bool = verbs.isSubset(of: [.use]) && namesItem(among: before)
    if meant.isAlsoVerb && (isPassive || namesItem(among: after.prefix(1))) {
      throw Misreading("it does not say what happens to the phone")
    }
    if meant.isAdjective && after.first?.circumstance?.routes == nil
      && !clauses.contains(where: { $0.circumstance.routes != nil })
    {
      throw Misreading("'encrypted' is known only of a backup")
    }
    // In "after I lock an unlocked phone", the state comes first.
    if let last: Circumstance = before.first?.circumstance, last.event != nil,
      last.stage != .background,
      last.event != [ScriptedStep(.foreground)], meant.isLockOrUnlock,
      last.adversaries == nil || !namesAdversary
    {
      throw Misreading("it does not say in which order things happen; join them with 'then'")
    }
  }

  /// As in "can another device change it".
  private func refuseOtherPhone(asSubjectIn before: [Meaning]) throws(Misreading) {
    guard before.first?.circumstance?.routes != nil, before.dropFirst().first?.isCan == true else {
      return
    }
    throw Misreading("only the writes of the phone in hand can be asked about")
  }

  private var isAboutMove: Bool { meanings.contains { $0.circumstance?.arrives == true } }

  private var namesAdversary: Bool {
    asksWho || meanings.contains { $0.circumstance?.namesAdversary == true }
  }

  /// Whether the item comes before any clause or link.
  func namesItem(among side: some Sequence<Meaning>) -> Bool {
    for meaning: Meaning in side {
      switch meaning {
      case .item, .it: return true
      case .implied, .speaker, .there, .can, .not, .opposite, .verb: continue
      default: return false
      }
    }
    return false
  }
}

extension Meaning {
  var circumstance: Circumstance? {
    if case .circumstance(let circumstance) = self { circumstance } else { nil }
  }

  var isImplied: Bool {
    switch self {
    case .implied, .speaker: true
    default: false
    }
  }

  var isCan: Bool {
    if case .can = self { true } else { false }
  }

  fileprivate var isNot: Bool {
    if case .not = self { true } else { false }
  }

  var isTarget: Bool {
    switch self {
    case .targets, .targetsOfType: true
    default: false
    }
  }
}
