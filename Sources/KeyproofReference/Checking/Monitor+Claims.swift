import KeyproofLanguage

extension Monitor {
  /// Takes a claim's written steps, from a household. Nil if they cannot run there.
  package typealias Script = (Household) -> ScriptEnd?

  package struct ScriptEnd {
    package var household: Household
    /// False if the last step of a property did not give the outcome that is claimed for it.
    package var keptItsWord: Bool = true
  }

  /// What a state shows about a claim before the claim's steps are taken.
  enum Opening {
    /// Nil if its premise does not hold.
    case decided(Finding?)
    case awaitsSteps
  }

  /// Takes written steps, each by `perform`. A call must give its outcome, or else succeed.
  package func run(
    _ expectations: [ExpectedOutcome?], of claim: Claim, from start: Household,
    perform: (Int, inout Household) -> Outcome?
  ) -> ScriptEnd? {
    var end: ScriptEnd = ScriptEnd(household: start)
    for position: Int in expectations.indices {
      guard let outcome: Outcome = perform(position, &end.household),
        let isKept: Bool = keepsWord(outcome, at: position, of: expectations, in: claim)
      else { return nil }
      end.keptItsWord = isKept
    }
    return end
  }

  /// Whether a written step gave what is claimed for it; nil if the steps cannot run like that.
  func keepsWord(
    _ outcome: Outcome, at position: Int, of expectations: [ExpectedOutcome?], in claim: Claim
  ) -> Bool? {
    let expected: ExpectedOutcome? = expectations[position]
    if expected.map(outcome.meets) ?? outcome.succeeded { return true }
    guard case .property = claim, expected != nil, position == expectations.count - 1 else {
      return nil
    }
    return false
  }

  /// What a state that the owner reached shows about a claim; nil if its premise does not hold.
  /// `erased-by` and `safe-from` are broken only later, so here they have just a premise.
  package func judge(_ claim: Claim, in household: Household, script: Script) -> Finding? {
    if case .decided(let finding) = opening(of: claim, in: household) { return finding }
    guard let end: ScriptEnd = script(household) else {
      return claim.presumesSteps ? nil : .premise
    }
    return closing(
      of: claim, at: end, secret: claim.keptItem.flatMap { secret(of: $0, in: household) })
  }

  func opening(of claim: Claim, in household: Household) -> Opening {
    switch claim {
    case .property(let property):
      return holds(property.given, in: household) ? .awaitsSteps : .decided(nil)
    case .reaction(let reaction):
      guard holds(reaction.given, in: household) else { return .decided(nil) }
      return reaction.spared.map { isAlive($0, in: household) } ?? true
        ? .awaitsSteps : .decided(.premise)
    case .promise(let promise, let item, let selection):
      return holds(selection, in: household)
        ? opening(of: promise, on: item, in: household) : .decided(nil)
    }
  }

  /// What the end of a claim's steps shows. `secret` is what its `keptItem` held before them.
  func closing(of claim: Claim, at end: ScriptEnd, secret: Stamp?) -> Finding {
    let isTarget: Bool
    switch claim {
    case .property(let property):
      let wanted: Bool = property.mode != .never
      let isMet: Bool = end.keptItsWord && holds(property.condition, in: end.household) == wanted
      isTarget = isMet == (property.mode == .possible)
    case .reaction(let reaction):
      isTarget = !(reaction.spared.map { isKept($0, with: secret, in: end.household) } ?? false)
    case .promise(let promise, let item, _):
      isTarget =
        switch promise {
        case .survives: !isAlive(item, in: end.household)
        case .keeps: !isKept(item, with: secret, in: end.household)
        case .lostBy: isAlive(item, in: end.household, inKeptContext: true)
        case .erasedBy, .readable, .silent, .unreadable, .writable, .safeFrom, .needs: false
        }
    }
    return isTarget ? .target : .premise
  }

  private func opening(of promise: Promise, on item: ItemIndex, in household: Household) -> Opening
  {
    func decided(isBroken: Bool?) -> Opening { .decided(isBroken.map { $0 ? .target : .premise }) }
    func read(where condition: Condition) -> Outcome? {
      holds(condition, in: household) && isAlive(item, in: household)
        ? ownersRead(of: item, in: household) : nil
    }
    switch promise {
    case .readable(let condition):
      return decided(isBroken: read(where: condition).map { $0.secret == nil })
    case .silent(let condition):
      return decided(
        isBroken: read(where: condition).map {
          $0.secret == nil || $0.prompts > 0 || catalog.entries[item].settings.hasGate
        })

    case .unreadable(let condition):
      // A gate is the app's own check, and keeps nothing from code that skips it.
      return decided(
        isBroken: holds(condition, in: household)
          ? ownersRead(of: item, in: household, throughGate: false).secret != nil : nil)
    case .writable(let condition):
      guard holds(condition, in: household) else { return .decided(nil) }
      var trial: Household = household
      let entry: Catalog.Entry = catalog.entries[item]
      let outcome: Outcome = trial.perform(
        .write, entry, CallOptions(), with: catalog, on: platform)
      // Defaults drop a value without a word.
      return decided(
        isBroken: !outcome.succeeded
          || (entry.suite != nil && trial.phone.rows[entry.row]?.stamp != trial.clock))
    case .survives, .keeps, .lostBy, .erasedBy:
      return isAlive(item, in: household) ? .awaitsSteps : .decided(nil)

    case .safeFrom(let thief):
      return .decided(
        household.obstacle(toTheftBy: thief) == nil && isAlive(item, in: household) ? .premise : nil
      )
    case .needs(let other):
      return decided(isBroken: isAlive(item, in: household) ? !isAlive(other, in: household) : nil)
    }
  }
}
