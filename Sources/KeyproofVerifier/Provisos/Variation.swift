import KeyproofCore
import KeyproofLanguage

/// A proved claim without one thing that it takes for granted.
struct Variation {
  let kind: Proviso.Kind
  var name: String?
  /// What is changed, to follow "It does not hold".
  let clause: String
  let slice: Slice
  /// A claim that is quicker to check, and holds only if this one does.
  var stronger: Slice?
}

extension Slice {
  /// Each change that could matter to the claim, but for assumptions about the platform and
  /// versions of libraries.
  var variations: [Variation] {
    [withoutOwner, withReusedUnlock, withFailingCalls, withKeptContexts].compactMap { $0 }
      + PasswordHolder.allCases.compactMap(withPassword)
  }

  private var withoutOwner: Variation? {
    guard problem.owner != .constant(true) else { return nil }
    var changed: Slice = self
    changed.problem.owner = .constant(true)
    return Variation(
      kind: .owner, clause: "for users who break `owner: \(problem.owner.text(names))`",
      slice: changed)
  }

  /// It is never left open, so it is tried by itself.
  private var withReusedUnlock: Variation? {
    let threat: Assumption = .thiefReusesUnlock
    guard problem.claim.hasTheft, problem.circumstances.answer(to: .assumption(threat)) == false,
      items.indices.contains(where: mayAuthenticate) || problem.observations.contains(.unlockAge)
    else { return nil }
    var changed: Slice = self
    changed.problem.circumstances.pinned[threat] = true
    return Variation(
      kind: .assumption, name: threat.name, clause: [threat: true].clause(about: threat),
      slice: changed, stronger: withoutProofs)
  }

  /// A call whose outcome is spelled out as anything but plain success was chosen to go that way.
  private var withFailingCalls: Variation? {
    let written: [ScriptedStep] = problem.claim.steps
    let isLastClaimed: Bool = problem.claim.subject == nil && written.last?.expected != nil
    var steps: [ScriptedStep] = written
    for index: Int in steps.indices.dropLast(isLastClaimed ? 1 : 0)
    where steps[index].step.isCall && steps[index].expected ?? .success == .success {
      steps[index].expected = .anything
    }
    guard steps != written else { return nil }
    var changed: Slice = self
    changed.problem.claim = problem.claim.mapped(script: steps)
    return Variation(kind: .failedCalls, clause: "where a call in its steps fails", slice: changed)
  }

  private var withKeptContexts: Variation? {
    let changed: Slice = changingSettings { item, settings in
      if mayAuthenticate(item) { settings.keepsContext = true }
    }
    guard changed.items != items, !onlyGainsFromKeptContext else { return nil }
    return Variation(
      kind: .freshContexts,
      clause: "if the app keeps an LAContext for the item (`context: kept`), in place of a fresh "
        + "one for each call", slice: changed, stronger: withoutProofs)
  }

  private func withPassword(heldBy holder: PasswordHolder) -> Variation? {
    let changed: Slice = changingSettings { item, settings in
      // Where the policy does not say, the owner is spared it already, and no adversary has it.
      let differs: Bool =
        settings.passwordHolder != nil
        || (holder == .app ? problem.claim.hasTheft : problem.claim.thief == nil)
      if differs && mayHave([.applicationPassword], item) { settings.passwordHolder = holder }
    }
    guard changed.items != items else { return nil }
    let clause: String =
      switch holder {
      case .app:
        "if the app holds the application password (`password: app`), and so a thief has it"
      case .user: "if the user has to type the application password (`password: user`)"
      }
    return Variation(
      kind: .applicationPassword, clause: clause, slice: changed, stronger: withoutProofs)
  }

  private func mayAuthenticate(_ item: ItemIndex) -> Bool {
    items[item].settings.hasGate || mayHave(AccessFlag.constraints, item)
  }

  private func mayHave(_ flags: [AccessFlag], _ item: ItemIndex) -> Bool {
    item == problem.anyItem || flags.contains(where: items[item].settings.protection.has)
  }
}

extension [Assumption: Bool] {
  /// Such as "if delete-prompts is true", with what that assumption means, and then the others.
  func clause(about first: Assumption) -> String {
    let meaning: String =
      (self[first] == true ? "" : "true would mean: ") + first.meaning.dropLast()
    let others: [String] = Assumption.allCases.filter { $0 != first }.compactMap { other in
      self[other].map { " and \(other.name) is \($0)" }
    }
    return "if \(first.name) is \(self[first] == true) (\(meaning))" + others.joined()
  }
}
