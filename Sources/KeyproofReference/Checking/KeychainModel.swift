import KeyproofExplorer
import KeyproofProblems
import KeyproofVocabulary

/// The reference as the explorer sees it: every history that an owner, then an adversary, can make.
/// Each claim is one probe, and its labels are `Finding`s.
package final class KeychainModel: Model {
  /// What a search shares between its claims.
  package struct Setting: Hashable, Sendable {
    package var catalog: Catalog
    package var scope: Scope
    package var owner: Condition
    package var detail: StatePacker.Detail
    /// The owner leaves a phone that they will come back to only in the state it was set up in.
    package var leavesPhonesTidy: Bool

    package init(catalog: Catalog, scope: Scope, owner: Condition = .constant(true)) {
      self.catalog = catalog
      self.scope = scope
      self.owner = owner
      detail = StatePacker.Detail(origins: true, secrets: false)
      leavesPhonesTidy = false
    }

    package init(_ problem: Problem, reduces: Bool) {
      self.init(
        catalog: problem.catalog, scope: Scope(problem, reduces: reduces), owner: problem.owner)
      if case .promise(.erasedBy, _, _) = problem.claim { detail.secrets = true }
      detail.origins = (problem.claim.conditions + [owner]).flatMap(\.atoms).contains {
        if case .item(.onOriginalDevice, _) = $0 { true } else { false }
      }
      leavesPhonesTidy =
        (owner == .constant(true) || owner == .device(.passcodeSet))
        && !problem.claim.steps.contains { $0.step == .switchDevice() }
    }
  }

  package struct State {
    package var household: Household
    /// Once the steps of an `erased-by` claim have run: which claim, and the secret that it is about.
    package var watch: (claim: Int, secret: Stamp)?
  }

  package let setting: Setting
  package let monitor: Monitor
  package let moves: [Move]
  package let initialState: State
  /// Most moves that cannot happen are ruled out by these, before the state is copied.
  private let firstSteps: [Step]
  private let isOwnerRestricted: Bool
  private let claims: [Claim]
  private let scripts: [[SlottedStep]]
  private let expectations: [[ExpectedOutcome?]]
  /// The `erased-by` claims. Each has a move after `moves`, which takes its steps.
  private let erasures: [Int]
  private let packer: StatePacker

  package init(
    _ setting: Setting, claims: [Claim], on platform: Platform, setup: DeviceSetup = DeviceSetup(),
    moves: [Move]? = nil
  ) {
    self.setting = setting
    self.claims = claims
    self.moves = moves ?? setting.scope.moves(for: setting.catalog)
    firstSteps = self.moves.map(\.[0].step)
    isOwnerRestricted = setting.owner != .constant(true)
    monitor = Monitor(catalog: setting.catalog, platform: platform)
    initialState = State(household: Household(setup: setup))
    scripts = claims.map { Scope.slotted($0.steps) }
    expectations = claims.map { $0.steps.map(\.expected) }
    erasures = claims.indices.filter {
      if case .promise(.erasedBy, _, _) = claims[$0] { true } else { false }
    }
    packer = StatePacker(catalog: setting.catalog, scope: setting.scope, detail: setting.detail)
  }

  package var oracle: Oracle { monitor.platform.oracle }
  package var moveCount: Int { moves.count + erasures.count }
  package var probeCount: Int { claims.count }

  /// The steps that a move stands for.
  package func steps(ofMove move: Int) -> [SlottedStep] {
    move < moves.count ? moves[move] : scripts[erasures[move - moves.count]]
  }

  package func next(_ state: State, move: Int) -> State? {
    guard move < moves.count else { return startWatching(erasures[move - moves.count], in: state) }
    if let secret: Stamp = state.watch?.secret, !state.household.holdsCopy(of: secret) {
      return nil
    }
    guard state.household.obstacle(to: firstSteps[move], on: monitor.platform) == nil else {
      return nil
    }
    var next: State = state
    for slotted: SlottedStep in moves[move] {
      guard isWorthTaking(slotted, in: next),
        let outcome: Outcome = next.household.perform(
          slotted, with: setting.catalog, on: monitor.platform),
        slotted.expected.map(outcome.meets) ?? true
      else { return nil }
      if case .steal = slotted.step { next.household.forgetWhatIsOutOfReach() }
    }
    return isOwnerRestricted
      && monitor.bars(setting.owner, from: state.household, to: next.household) ? nil : next
  }

  package func observe(_ state: State, probe: Int) -> Int? {
    let household: Household = state.household
    if state.watch == nil && household.adversary == nil {
      return monitor.judge(claims[probe], in: household) { runScript(of: probe, from: $0) }?
        .rawValue
    }
    guard case .promise(let promise, let item, _) = claims[probe] else { return nil }
    let isBroken: Bool
    if let watch: (claim: Int, secret: Stamp) = state.watch {
      isBroken =
        watch.claim == probe && monitor.reader(of: watch.secret, item, in: household) != nil
    } else {
      isBroken =
        household.adversary.map(Promise.safeFrom) == promise
        && monitor.secretObtained(from: item, in: household) != nil
    }
    guard isBroken, monitor.holds(claims[probe].conditions[0], in: household) else { return nil }
    return Finding.target.rawValue
  }

  /// A `possible` must be borne out in every world, so one sighting is not enough.
  package func settles(probe: Int, label: Int) -> Bool {
    label == Finding.target.rawValue && !claims[probe].isPossibility
  }

  package func pack(_ state: State, into key: inout PackedState) {
    if !erasures.isEmpty { key.append(state.watch.map { $0.claim + 1 } ?? 0, width: 20) }
    packer.pack(state.household, watched: state.watch?.secret ?? 0, into: &key)
  }

  private func runScript(of claim: Int, from household: Household) -> Monitor.ScriptEnd? {
    monitor.run(expectations[claim], of: claims[claim], from: household) { position, household in
      household.perform(scripts[claim][position], with: setting.catalog, on: monitor.platform)
    }
  }

  private func startWatching(_ claim: Int, in state: State) -> State? {
    guard state.watch == nil, state.household.adversary == nil,
      case .promise(_, let item, _) = claims[claim], monitor.isAlive(item, in: state.household),
      let row: Row = state.household.phone.rows[setting.catalog.entries[item].row],
      let end: Monitor.ScriptEnd = runScript(of: claim, from: state.household)
    else { return nil }
    return State(household: end.household, watch: (claim, row.stamp))
  }

  private func isWorthTaking(_ slotted: SlottedStep, in state: State) -> Bool {
    switch slotted.step {
    case .call(.add, _, _), .call(.update, _, _), .call(.write, _, _):
      // What an adversary stores is their own secret, not the owner's.
      state.household.adversary == nil
    case .steal: state.watch == nil
    case .switchDevice(nil): !setting.leavesPhonesTidy || isTidy(state)
    case .transfer, .restore(.newDevice, _):
      slotted.keptIn == nil || !setting.leavesPhonesTidy || isTidy(state)
    case .switchDevice: !setting.leavesPhonesTidy || isTidy(state)
    default: true
    }
  }

  private func isTidy(_ state: State) -> Bool {
    let phone: Phone = state.household.phone
    return phone.isAppInFront && phone.isBiometryReady && phone.enclave.failedMatches == 0
  }
}

extension KeychainModel {
  /// Searches from here, where the compiler can specialise the loop.
  package func explore(_ universe: Worlds, sets: WorldSets, limits: SearchLimits) -> Exploration {
    var search: Search<KeychainModel> = Search(self, universe: universe, sets: sets)
    return search.run(limits: limits)
  }
}

extension Monitor {
  /// An item of the same row as `item` through which this secret would be read now.
  package func reader(of secret: Stamp, _ item: ItemIndex, in household: Household) -> ItemIndex? {
    let row: Int = catalog.entries[item].row
    guard household.phone.rows.live(row)?.stamp == secret else { return nil }
    return ([item] + catalog.items(inRow: row)).first {
      secretObtained(from: $0, in: household) == secret
    }
  }
}

extension Household {
  fileprivate func holdsCopy(of secret: Stamp) -> Bool {
    func holds(_ store: RowStore?) -> Bool {
      store?.indices.contains { store?.live($0)?.stamp == secret } ?? false
    }
    return holds(phone.rows) || holds(cloud) || phonesAside.contains { holds($0?.rows) }
      || backups.contains { holds($0?.portableRows) || holds($0?.sealedRows) }
  }
}
