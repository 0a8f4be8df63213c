import KeyproofLanguage

/// Steps taken on the reference in one world, as far as they can happen.
package struct History {
  package let monitor: Monitor
  package private(set) var steps: [Step] = []
  package private(set) var outcomes: [Outcome] = []
  /// The household before each step, and after the last.
  package private(set) var households: [Household]

  package init(
    _ steps: [Step], items: [Item], setup: DeviceSetup = DeviceSetup(), on platform: Platform
  ) {
    self.init(steps, catalog: Catalog(items: items, steps: steps), setup: setup, on: platform)
  }

  package init(
    _ steps: [Step], catalog: Catalog, setup: DeviceSetup = DeviceSetup(), on platform: Platform
  ) {
    monitor = Monitor(catalog: catalog, platform: platform)
    var household: Household = Household(setup: setup)
    households = [household]
    for step: Step in steps {
      guard let outcome: Outcome = household.perform(step, with: monitor.catalog, on: platform)
      else { break }
      self.steps.append(step)
      outcomes.append(outcome)
      households.append(household)
    }
  }

  package var last: Household { households[households.count - 1] }

  /// The steps, each call with the status that it gave.
  package var scriptedSteps: [ScriptedStep] {
    zip(steps, outcomes).map { step, outcome in
      ScriptedStep(step, expecting: step.isCall ? ExpectedOutcome([outcome.status]) : nil)
    }
  }

  /// Whether the claim is broken at some moment of a history that `owner` allows.
  package func breaks(_ claim: Claim, owner: Condition) -> Bool {
    moment(breaking: claim, owner: owner) != nil
  }

  /// How many steps come before the first such moment.
  func moment(breaking claim: Claim, owner: Condition) -> Int? {
    var isInsidePair: Bool = false
    var lastWhole: Household = households[0]
    for (moment, household) in households.enumerated() {
      if moment > 0, let call: ItemCall = pairedCall(in: steps[moment - 1], of: claim) {
        let outcome: Outcome = outcomes[moment - 1]
        guard outcome.succeeded || (call == .delete && outcome.status == .errSecItemNotFound)
        else { return nil }
        isInsidePair.toggle()
      }
      if moment > 0, addsOneOfPair(at: moment - 1, of: claim) { return nil }
      if isInsidePair { continue }
      guard household.adversary == nil, !monitor.bars(owner, from: lastWhole, to: household) else {
        break
      }
      if isBroken(claim, owner: owner, at: moment) { return moment }
      lastWhole = household
    }
    return nil
  }

  private func isBroken(_ claim: Claim, owner: Condition, at moment: Int) -> Bool {
    guard !claim.isPossibility, follows(claim.steps.map(\.step), from: moment) else { return false }
    switch claim.histories {
    case .owners, .pairing: return finding(of: claim, at: moment) == .target
    case .withTheft(let thief):
      guard let item: ItemIndex = claim.subject else { return false }
      return steps.dropFirst(moment).first == .steal(thief)
        && monitor.holds(claim.conditions[0], in: households[moment])
        && steps.indices.dropFirst(moment).contains { later in
          guard let secret: Stamp = outcomes[later].anySecret else { return false }
          return secret <= households[moment].clock
            && monitor.hasHeld(item, secret, in: households[later])
        }
    case .followingSecret:
      guard let item: ItemIndex = claim.subject, finding(of: claim, at: moment) != nil else {
        return false
      }
      let secret: Stamp? = households[moment].phone.rows[monitor.catalog.entries[item].row]?.stamp
      return steps.indices.dropFirst(moment + claim.steps.count)
        .prefix { !monitor.bars(owner, from: households[$0], to: households[$0 + 1]) }
        .contains { outcomes[$0].anySecret == secret }
    }
  }

  /// What the claim finds at this moment, if its steps come next.
  func finding(of claim: Claim, from moment: Int) -> Finding? {
    follows(claim.steps.map(\.step), from: moment) ? finding(of: claim, at: moment) : nil
  }

  private func finding(of claim: Claim, at moment: Int) -> Finding? {
    monitor.judge(claim, in: households[moment]) { start in
      monitor.run(claim.steps.map(\.expected), of: claim, from: start) { position, household in
        household = households[moment + position + 1]
        return outcomes[moment + position]
      }
    }
  }

  /// Whether the written steps come next. Their backups and old phones count from `moment`.
  private func follows(_ script: [Step], from moment: Int) -> Bool {
    guard moment + script.count <= steps.count else { return false }
    let earlier: ArraySlice<Step> = steps[..<moment]
    return script.enumerated().allSatisfy { offset, written in
      let latest: Int = steps[..<(moment + offset)].count(where: \.makesBackup)
      let placed: Step = written.placed(after: earlier)
      return steps[moment + offset] == placed
        || steps[moment + offset] == placed.renumbered(backups: { $0 == latest ? nil : $0 })
    }
  }

  /// The call, if the step is one half of an add or delete of the two items of a `needs`.
  private func pairedCall(in step: Step, of claim: Claim) -> ItemCall? {
    step.itemCall?.isPaired == true && isOnPair(step, of: claim) ? step.itemCall : nil
  }

  /// Whether the step writes one item of a `needs` while that is not alive.
  private func addsOneOfPair(at moment: Int, of claim: Claim) -> Bool {
    guard case .call(.write, let item, _) = steps[moment], isOnPair(steps[moment], of: claim)
    else { return false }
    return !monitor.isAlive(item, in: households[moment])
  }

  private func isOnPair(_ step: Step, of claim: Claim) -> Bool {
    guard case .call(_, let called, let options) = step, !options.isOtherApp else { return false }
    let entries: [Catalog.Entry] = monitor.catalog.entries
    return claim.pairedItems.contains { entries[$0].row == entries[called].row }
  }
}
