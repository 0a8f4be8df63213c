import KeyproofExplorer
import KeyproofLanguage

// Runs each kind of stage on the reference.
extension FactoredKeychain {
  package func run(_ stage: Int, at number: Int, seeing views: [PartView]) -> StageResult {
    let control: ControlState = parts.controls.all[number]
    var state: KeychainModel.State = KeychainModel.State(
      household: parts.household(at: control, seeing: views),
      watch: control.watch.map { ($0.claim, StandIn.watchedSecret) })
    switch stages.all[stage] {
    case .move(let move, let choosing):
      return take(move, choosing: choosing, in: &state, at: control, seeing: views)
    case .writtenStep(let claim, let position):
      return takeWrittenStep(
        at: position, of: claim, in: &state.household, at: control, seeing: views)
    case .judging(let judging): return judge(judging, in: state.household, at: control)
    case .ownerCheck:
      let isBarred: Bool =
        state.household.adversary == nil && conditions(at: control) == [.constant(false)]
      return isBarred ? StageResult() : staying(at: control, notes: ControlState.Notes())
    case .ownerFilter:
      // Only a thief, or the steps of an erasure, can end what held at the start.
      let isRuledOut: Bool =
        conditions(at: control) == [.constant(false)] && control.isBeforeTheftOrErasure
        && model.monitor.holds(model.setting.owner, in: model.initialState.household)
      return isRuledOut ? StageResult() : staying(at: control, notes: ControlState.Notes())
    case .opening(let claim): return open(claim, in: state, at: control)
    case .closing(let claim):
      let end: Monitor.ScriptEnd = Monitor.ScriptEnd(
        household: state.household, keptItsWord: control.notes.keptItsWord)
      let finding: Finding = model.monitor.closing(
        of: self.claim(claim, at: control), at: end, secret: StandIn.watchedSecret)
      return StageResult(label: finding.rawValue)
    case .erasureStart(let claim): return startErasure(of: claim, in: state.household, at: control)
    case .erasureEnd(let claim):
      let erased: ControlState.Watch = ControlState.Watch(claim: claim, isErased: true)
      var result: StageResult = StageResult(
        control: parts.controls.number(
          of: control.household, watch: erased, notes: ControlState.Notes())
      )
      if movesCopies(claim) { result.changes = changes(tellingSecretsApart: false, watching: nil) }
      return result
    case .observing:
      return StageResult(label: control.watch == nil ? observer?.look(state.household) : nil)
    case .droppingOldCopies(let claim):
      let steps: [Step] = claim.map { model.claims[$0].steps.map(\.step) } ?? []
      return changingRows(at: control) { row in
        let seen: Observations = parts.layout.observations[row].union(Observations(of: steps))
        return .droppingOldCopies(seesLatestBackup: seen.contains(.latestBackup))
      }
    case .fillingInPhones(let claim):
      let takesSteps: Bool = control.isBeforeTheftOrErasure
      return changingRows(at: control) { _ in
        .fillingInPhones(beforeCopying: takesSteps && claim.map(movesCopies) == true)
      }
    }
  }

  /// Changes the rows of which the outline leaves out something that a probe could tell.
  private func changingRows(at control: ControlState, by change: (Int) -> Parts.Change)
    -> StageResult
  {
    let layout: Layout = parts.layout
    var result: StageResult = staying(at: control, notes: control.notes)
    for row: Int in 0..<layout.catalog.rowCount
    where layout.syncs(row: row) || layout.outline?.omissions[row].contains(.origins) == true {
      result.changes.append((layout.firstRowPart + row, parts.number(of: change(row))))
    }
    return result
  }

  private func take(
    _ move: Int, choosing claim: Int?, in state: inout KeychainModel.State,
    at control: ControlState,
    seeing views: [PartView]
  ) -> StageResult {
    guard claim == nil || control.watch == nil, model.take(move, in: &state) else {
      return StageResult()
    }
    if stages.judgesOwnerInMove && model.bars(from: control.household, to: state.household) {
      return StageResult()
    }
    var (watch, chosen): (ControlState.Watch?, Stamp?) = (control.watch, nil)
    if let claim: Int, let item: ItemIndex = model.claims[claim].subject {
      guard let secret: Stamp = model.monitor.secret(of: item, in: state.household),
        secret > StandIn.clock
      else { return StageResult() }
      (watch, chosen) = (ControlState.Watch(claim: claim, isErased: false), secret)
    }
    var result: StageResult = StageResult(
      control: parts.controls.number(of: state.household, watch: watch, notes: control.notes))
    parts.record(
      stages.firstSteps[move], from: control, to: state.household, seeing: views, chosen: chosen,
      in: &result)
    return result
  }

  private func takeWrittenStep(
    at position: Int, of claim: Int, in household: inout Household, at control: ControlState,
    seeing views: [PartView]
  ) -> StageResult {
    let (monitor, slotted): (Monitor, SlottedStep) = (model.monitor, model.scripts[claim][position])
    guard
      let outcome: Outcome = household.perform(
        slotted, with: monitor.catalog, on: monitor.platform),
      let isKept: Bool = monitor.keepsWord(
        outcome, at: position, of: model.expectations[claim], in: model.claims[claim])
    else { return StageResult() }
    var notes: ControlState.Notes = control.notes
    notes.keptItsWord = isKept
    var result: StageResult = StageResult(
      control: parts.controls.number(of: household, watch: control.watch, notes: notes))
    parts.record(
      stages.writtenSteps[claim][position], from: control, to: household, seeing: views, in: &result
    )
    return result
  }

  private func judge(_ judging: Stage.Judging, in household: Household, at control: ControlState)
    -> StageResult
  {
    var open: [Condition] = conditions(at: control) ?? judging.conditions
    for position: Int in judging.positions {
      open[position] = open[position].replacingAtoms { atom in
        atom.judgedItem == judging.item ? .constant(model.monitor.holds(atom, in: household)) : atom
      }
    }
    if judging.needsFirst && open[0] == .constant(false) { return StageResult() }
    var notes: ControlState.Notes = control.notes
    notes.conditions = openConditions.number(of: open)
    return staying(at: control, notes: notes)
  }

  private func open(_ number: Int, in state: KeychainModel.State, at control: ControlState)
    -> StageResult
  {
    let claim: Claim = claim(number, at: control)
    guard control.isBeforeTheftOrErasure else {
      let isBroken: Bool =
        control.watch?.isErased != false && model.givesAway(claim, of: number, in: state)
      return StageResult(label: isBroken ? Finding.target.rawValue : nil)
    }
    if case .decided(let finding) = model.monitor.opening(of: claim, in: state.household) {
      return StageResult(label: finding?.rawValue)
    }
    var result: StageResult = staying(at: control, notes: control.notes)
    if !claim.presumesSteps { result.label = Finding.premise.rawValue }
    if movesCopies(number) || claim.keptItem != nil {
      result.changes = changes(tellingSecretsApart: movesCopies(number), watching: claim.keptItem)
    }
    return result
  }

  private func startErasure(of claim: Int, in household: Household, at control: ControlState)
    -> StageResult
  {
    guard household.adversary == nil, let item: ItemIndex = model.claims[claim].subject else {
      return StageResult()
    }
    let isChosen: Bool =
      control.watch == ControlState.Watch(claim: claim, isErased: false)
      && model.monitor.secret(of: item, in: household) == StandIn.watchedSecret
    guard stages.choosesSecretsEarly ? isChosen : control.watch == nil,
      model.monitor.isAlive(item, in: household)
    else { return StageResult() }
    var result: StageResult = staying(at: control, notes: control.notes)
    result.changes = changes(tellingSecretsApart: movesCopies(claim), watching: item)
    return result
  }

  /// Between such written steps no secret is taken for another, as none is on a whole household.
  private func movesCopies(_ claim: Int) -> Bool {
    stages.writtenSteps[claim].contains(where: \.movesCopies)
  }

  private func changes(tellingSecretsApart areToldApart: Bool, watching item: ItemIndex?)
    -> [(part: Int, change: Int)]
  {
    let watched: Int? = item.map(parts.layout.part(of:))
    return parts.layout.rowParts.map { part in
      (
        part,
        parts.number(of: .secrets(areToldApart: areToldApart, watchesHandCopy: part == watched))
      )
    }
  }

  private func staying(at control: ControlState, notes: ControlState.Notes) -> StageResult {
    StageResult(
      control: parts.controls.number(of: control.household, watch: control.watch, notes: notes))
  }

  /// The claim, with its conditions as far as they are still open.
  private func claim(_ number: Int, at control: ControlState) -> Claim {
    let claim: Claim = model.claims[number]
    guard let open: [Condition] = conditions(at: control) else { return claim }
    if case .property(var property) = claim {
      (property.given, property.condition) = (open[0], open[1])
      return .property(property)
    }
    // These are all about one moment, so two that were alike still are.
    return claim.mapped(conditions: { open[claim.conditions.firstIndex(of: $0) ?? 0] })
  }
}
