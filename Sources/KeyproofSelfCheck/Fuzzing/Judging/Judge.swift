import KeyproofLanguage
import KeyproofReference

/// Says whether one scenario breaks a claim, by the claim's meaning in the manual. For a
/// `possible`, "breaks" means that it shows the thing to be possible.
///
/// It is a check on the slicer, the moves and both engines' claims, so it must use none of them.
struct Judge {
  let claim: Claim
  /// For the steps before the claim's own.
  let rules: HistoryRules

  init(_ claim: Claim, owner: Condition) {
    self.claim = claim
    rules = HistoryRules(owner: owner, pair: Self.pair(of: claim))
  }

  /// For the steps after the claim's own, which may go on using its contexts.
  var laterRules: HistoryRules {
    HistoryRules(
      owner: rules.owner, contexts: claim.steps.compactMap(\.step.context))
  }

  /// Whether some first part of the steps is a history, and the rest break the claim from there.
  func isBroken(by steps: [Step], from start: Walk) -> Bool {
    guard start.holds(rules.owner) else { return false }
    var (walk, rest): (Walk, ArraySlice<Step>) = (start, steps[...])
    repeat {
      if isBroken(after: walk, by: rest) { return true }
    } while rules.extend(&walk, from: &rest)
    return false
  }

  /// `rest` is all that follows the history: the claim's own steps or the theft, and what then
  /// brings a secret to light.
  func isBroken(after history: Walk, by rest: ArraySlice<Step>) -> Bool {
    switch claim {
    case .property(let property): isBroken(property, after: history, by: rest)
    case .reaction(let reaction): doesHarm(reaction, after: history, by: rest)
    case .promise(let promise, let item, let selection):
      history.holds(selection) && isBroken(promise, of: item, after: history, by: rest)
    }
  }

  /// Where the claim's steps lead, if each can happen and gives the outcome that it must.
  func end(ofStepsAfter history: Walk, excusingLast: Bool = false) -> Walk? {
    var walk: Walk = history
    let script: [ScriptedStep] = claim.steps
    for (position, step) in history.placed(script).enumerated() {
      guard walk.take(step) else { return nil }
      let isExcused: Bool = excusingLast && position == script.count - 1
      guard isExcused || gives(script[position].expected ?? .success, walk) else { return nil }
    }
    return walk
  }

  private func isBroken(
    _ promise: Promise, of item: ItemIndex, after history: Walk, by rest: ArraySlice<Step>
  ) -> Bool {
    let (inspector, household): (Inspector, Household) = (history.inspector, history.household)
    switch promise {
    case .readable(let condition):
      return rest.isEmpty && history.holds(condition) && history.isAlive(item)
        && inspector.use(item, in: household).secret == nil
    case .silent(let condition):
      guard rest.isEmpty, history.holds(condition), history.isAlive(item) else { return false }
      let outcome: Outcome = inspector.use(item, in: household)
      return outcome.secret == nil || outcome.prompts > 0
    case .unreadable(let condition):
      return rest.isEmpty && history.holds(condition)
        && inspector.use(item, in: household, heedsGate: false).secret != nil
    case .writable(let condition):
      return rest.isEmpty && history.holds(condition) && !inspector.isWritable(item, in: household)
    case .survives:
      return areOwnSteps(rest, after: history) && history.isAlive(item)
        && end(ofStepsAfter: history)?.isAlive(item) == false
    case .keeps:
      return areOwnSteps(rest, after: history) && loses(item, after: history)
    case .lostBy:
      guard areOwnSteps(rest, after: history), history.isAlive(item),
        let end: Walk = end(ofStepsAfter: history)
      else { return false }
      return end.isAlive(item) || inspector.opensInKeptContext(item, in: end.household)
    case .erasedBy: return comesBack(item, after: history, by: rest)
    case .safeFrom(let thief): return isStolen(item, by: thief, after: history, steps: rest)
    case .needs(let other): return rest.isEmpty && history.isAlive(item) && !history.isAlive(other)
    }
  }

  private func isBroken(_ property: Property, after history: Walk, by rest: ArraySlice<Step>)
    -> Bool
  {
    let claimed: ExpectedOutcome? = property.after.last?.expected
    guard areOwnSteps(rest, after: history), history.holds(property.given),
      let end: Walk = end(ofStepsAfter: history, excusingLast: claimed != nil)
    else { return false }
    let holds: Bool = gives(claimed ?? .anything, end) && end.holds(property.condition)
    return switch property.mode {
    case .always: !holds
    case .never, .possible: holds
    }
  }

  private func doesHarm(_ reaction: Reaction, after history: Walk, by rest: ArraySlice<Step>)
    -> Bool
  {
    guard areOwnSteps(rest, after: history), history.holds(reaction.given) else { return false }
    return reaction.spared.map { loses($0, after: history) }
      ?? (rest.contains(.discard) && end(ofStepsAfter: history) != nil)
  }

  /// Whether the item is alive, and the claim's steps then end or replace its secret.
  private func loses(_ item: ItemIndex, after history: Walk) -> Bool {
    guard history.isAlive(item), let end: Walk = end(ofStepsAfter: history) else { return false }
    let secrets: [Stamp?] = [history, end].map {
      $0.inspector.row(of: item, in: $0.household)?.stamp
    }
    return !end.isAlive(item) || secrets[0] != secrets[1]
  }

  private func comesBack(_ item: ItemIndex, after history: Walk, by rest: ArraySlice<Step>) -> Bool
  {
    guard areOwnSteps(rest.prefix(claim.steps.count), after: history), history.isAlive(item),
      let secret: Stamp = history.inspector.row(of: item, in: history.household)?.stamp,
      var walk: Walk = end(ofStepsAfter: history)
    else { return false }
    var later: ArraySlice<Step> = rest.dropFirst(claim.steps.count)
    let rules: HistoryRules = laterRules
    while !later.isEmpty {
      guard rules.extend(&walk, from: &later) else { return false }
    }
    return (rest.count > claim.steps.count && walk.obtainedSecret == secret)
      || canRead(secret, after: walk)
  }

  /// Whether the secret can be read now from any row, in a fresh context, the item's kept one or
  /// one of the claim's.
  func canRead(_ secret: Stamp, after walk: Walk) -> Bool {
    let inspector: Inspector = walk.inspector
    return inspector.items.indices.contains { item in
      inspector.row(of: item, in: walk.household)?.stamp == secret
        && ([inspector.freshContext, nil] + laterRules.contexts).contains { context in
          var trial: Walk = walk
          return trial.take(inspector.readOfRow(item, context: context))
            && trial.obtainedSecret == secret
        }
    }
  }

  private func isStolen(
    _ item: ItemIndex, by thief: Adversary, after history: Walk, steps: ArraySlice<Step>
  ) -> Bool {
    guard steps.first == .steal(thief) else { return false }
    var walk: Walk = history
    return steps.allSatisfy { rules.allowsOptions(of: $0, in: walk) && walk.take($0) }
      && walk.obtainedSecret.map { walk.hasEverHeld($0, in: item) } == true
  }

  private func areOwnSteps(_ steps: ArraySlice<Step>, after history: Walk) -> Bool {
    steps.count == claim.steps.count && steps.elementsEqual(history.placed(claim.steps))
  }

  private func gives(_ expected: ExpectedOutcome, _ walk: Walk) -> Bool {
    expected.statuses.contains(walk.outcome.status)
      && (expected.prompts.map { $0 == walk.outcome.prompts } ?? true)
      && (expected.count.map { $0 == walk.outcome.count } ?? true)
  }

  private static func pair(of claim: Claim) -> [ItemIndex] {
    guard case .promise(let promise, let item, _) = claim else { return [] }
    return switch promise {
    case .needs(let other): [item, other]
    case .readable, .silent, .unreadable, .writable, .survives, .keeps, .lostBy, .erasedBy,
      .safeFrom:
      []
    }
  }
}

extension Sample {
  /// Whether the steps break the claim, or show that a `possible` is so.
  package var isRefutedByItsSteps: Bool {
    guard let claim: Claim, setup == DeviceSetup() else { return false }
    return Judge(claim, owner: owner).isBroken(by: steps.map(\.step), from: Walk(in: self))
  }
}
