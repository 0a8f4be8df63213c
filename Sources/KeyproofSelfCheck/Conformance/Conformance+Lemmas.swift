import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference

// What the verifier's short cuts rest on.
extension Conformance {
  /// `alive` holds exactly where some steps other than add, restore and sync, on this phone, lead
  /// to a successful read. This works that out backwards over the whole graph of states.
  package func checkAlive() -> Report {
    let monitor: Monitor = model.monitor
    var alive: [Int: Worlds] = [:]
    var canBeRead: [Int: Worlds] = [:]
    var predecessors: [Int: [(state: Int, worlds: Worlds)]] = [:]
    let search: Search<KeychainModel> = Search(model, universe: universe, sets: sets) {
      [self] number, state in
      alive[number] = sets.worlds(asking: platform.oracle) {
        monitor.isAlive(0, in: state.household)
      }
      canBeRead[number] = sets.worlds(asking: platform.oracle) {
        monitor.holds(.readable, of: 0, in: state.household)
      }
    }
    search.onMove = { from, move, to, worlds in
      if from != to && model.steps(ofMove: move).allSatisfy(\.step.mayRecoverItem) {
        predecessors[to, default: []].append((from, worlds))
      }
    }
    let found: Exploration = search.run()

    var pending: [Int] = Array(canBeRead.keys)
    while let state: Int = pending.popLast() {
      for (earlier, worlds) in predecessors[state] ?? [] {
        let known: Worlds = canBeRead[earlier] ?? .empty
        let grown: Worlds = sets.union(known, sets.intersection(worlds, canBeRead[state] ?? .empty))
        if grown != known { pending.append(earlier) }
        canBeRead[earlier] = grown
      }
    }
    let wrong: Int = alive.count { state, worlds in
      let reached: Worlds = search.worlds(reaching: state)
      return sets.intersection(worlds, reached)
        != sets.intersection(canBeRead[state] ?? .empty, reached)
    }
    return Report(
      states: found.states, comparisons: alive.count,
      differences: wrong == 0 && found.ending == .exhausted
        ? [] : ["alive is wrong in \(wrong) states"])
  }

  /// A call on this item, with any options, leaves another item's row alone, and does to the phone
  /// nothing or what one device step does. So a claim can be checked without the items it ignores.
  package func checkSlicing() -> Report {
    let bystander: Item = Item(name: "other", settings: ItemSettings(flags: [.biometryCurrentSet]))
    let calls: [Step] = Scope.everyStep(items: 2, contexts: 0).map(\.step).filter { $0.item == 1 }
    let catalog: Catalog = Catalog(items: [bystander, items[0]], steps: calls)
    var scope: Scope = plan.scope
    scope.countsSeconds = false
    let moves: [Move] = scope.moves(for: catalog).filter { !$0[0].step.makesBackup }
    let both: KeychainModel = KeychainModel(
      KeychainModel.Setting(catalog: catalog, scope: scope), claims: [], on: platform, moves: moves)
    let packer: StatePacker = StatePacker(
      catalog: Catalog(items: [bystander], steps: []), scope: scope,
      detail: StatePacker.Detail(origins: true, secrets: true))
    var slices: StateTable = StateTable()
    func slice(after step: Step?, _ household: Household) -> Int {
      var next: Household = household
      if let step: Step { _ = next.perform(step, with: catalog, on: platform) }
      return slices.number { packer.pack(next, watched: 0, into: &$0) }
    }
    let standIns: [Step?] = [nil, .unlock] + (1...3).map { .failBiometry(times: $0) }
    let states: ReachableStates = ReachableStates(
      of: both, in: universe, sets: sets, limits: SearchLimits())
    let found: [String] = differences(in: states.all, of: both, probeCount: calls.count) {
      household in
      { probe in
        let result: Int = slice(after: calls[probe], household)
        return standIns.contains { slice(after: $0, household) == result }
          ? nil : "\(calls[probe]) acts as no device step"
      }
    }
    return Report(
      states: states.all.count, probeCount: calls.count,
      isComplete: states.found.ending == .exhausted, differences: found)
  }
}

extension Step {
  fileprivate var mayRecoverItem: Bool {
    switch self {
    case .call(let call, _, _): !call.effects.contains(.adds)
    case .restore, .sync, .syncCurrent, .transfer, .switchDevice, .steal: false
    case .lock, .lockBriefly, .wait, .unlock, .unlockBiometry, .reboot, .background, .foreground,
      .setPasscode, .changePasscode, .removePasscode, .mdmClearPasscode, .enroll, .unenroll,
      .unenrollAll, .failBiometry, .denyBiometry, .allowBiometry, .reinstall, .offload, .purge,
      .purgeOnly,
      .discard, .backup, .erase,
      .list, .canEvaluate, .evaluate, .invalidate, .saveDomainState, .compareDomainState:
      true
    }
  }
}
