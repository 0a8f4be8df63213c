import KeyproofExplorer
import KeyproofLanguage

/// The reference as a machine of whole states: every history that an owner, then an adversary, can make.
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
    /// No backup is made on a locked phone, since one made just before locking does as well.
    package var backsUpOnlyUnlocked: Bool = false
    /// False for `--no-reduce`, under which a search covers exactly the states that Spin counts.
    package var reduces: Bool = false

    package init(catalog: Catalog, scope: Scope, owner: Condition = .constant(true)) {
      self.catalog = catalog
      self.scope = scope
      self.owner = owner
      detail = StatePacker.Detail(origins: true, secrets: false)
      leavesPhonesTidy = false
    }

    package init(_ problem: Problem, reduces: Bool) {
      self.init(
        catalog: (reduces ? problem.withPlainestKinds : problem).catalog,
        scope: Scope(problem, reduces: reduces), owner: problem.owner)
      self.reduces = reduces
      detail.secrets = problem.comparesSecrets
      detail.sharing =
        problem.catalog.hasNamesakes && (detail.secrets || problem.claim.thief != nil)
      detail.origins = problem.observations.contains(.origins)
      leavesPhonesTidy =
        (owner == .constant(true) || owner == .device(.passcodeSet))
        && !problem.observations.contains(.otherDevice)
      // With any of these, something can happen to a locked phone that an unlocked one cannot match.
      backsUpOnlyUnlocked =
        leavesPhonesTidy && !scope.hasOtherDevice && scope.contextCount == 0
        && scope.pairedItems.isEmpty
        && !catalog.hasAppData && !detail.secrets
    }
  }

  package struct State {
    package var household: Household
    /// Once the steps of an `erased-by` claim have run: which claim, and the secret that it is about.
    package var watch: (claim: Int, secret: Stamp)?
  }

  /// The first step of a move, in a form that has no reference to count.
  private struct Head {
    let step: Step
    let restriction: MoveRestriction?
    /// The step is all of the move: no other follows, and no slot or outcome needs seeing to.
    let isPlain: Bool

    init(of move: Move, in setting: Setting) {
      step = move[0].step
      restriction = setting.restriction(on: move[0])
      isPlain =
        move.count == 1 && move[0].expected == nil && !move[0].needsAliveItem
        && [.call, .event].contains(step.role)
    }
  }

  package let setting: Setting
  package let monitor: Monitor
  package let moves: [Move]
  package let initialState: State
  /// Most moves that cannot happen are ruled out by these, before the state is copied.
  private let heads: [Head]
  private let catalog: Catalog
  private let platform: Platform
  /// The words of an `owner:` that only joins them with `and`, which are quick to check.
  private let ownerWords: [DeviceWord]?
  package let claims: [Claim]
  let scripts: [[SlottedStep]]
  let expectations: [[ExpectedOutcome?]]
  /// The `erased-by` claims. Each has a move after `moves`, which takes its steps.
  let erasures: [Int]
  /// The adversary that each claim is about, if any.
  private let thieves: [Adversary?]
  private let watchWidth: Int
  private let packer: StatePacker

  package init(
    _ setting: Setting, claims: [Claim], on platform: Platform, setup: DeviceSetup = DeviceSetup(),
    moves: [Move]? = nil
  ) {
    self.setting = setting
    self.claims = claims
    self.moves = moves ?? setting.scope.moves(for: setting.catalog)
    heads = self.moves.map { Head(of: $0, in: setting) }
    catalog = setting.catalog
    self.platform = platform
    ownerWords = setting.owner.conjoinedWords
    monitor = Monitor(catalog: catalog, platform: platform)
    initialState = State(household: Household(setup: setup))
    scripts = claims.map { Scope.slotted($0.steps) }
    expectations = claims.map { $0.steps.map(\.expected) }
    erasures = claims.indices.filter { claims[$0].followsSecret }
    thieves = claims.map(\.thief)
    watchWidth = erasures.isEmpty ? 0 : Int.bitWidth - claims.count.leadingZeroBitCount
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
    guard move < heads.count else { return startWatching(erasures[move - heads.count], in: state) }
    if let secret: Stamp = state.watch?.secret, !state.household.holdsCopy(of: secret) {
      return nil
    }
    var next: State = state
    return take(move, in: &next) && !bars(from: state.household, to: next.household) ? next : nil
  }

  /// Takes one of `moves`, whatever `owner:` says. False, and the state is of no use, if it cannot happen.
  @inline(__always)
  func take(_ move: Int, in next: inout State) -> Bool {
    guard heads[move].restriction?.allows(next) ?? true else { return false }
    if heads[move].isPlain {
      return next.household.perform(heads[move].step, with: catalog, on: platform) != nil
    }
    return next.household.obstacle(to: heads[move].step, on: platform) == nil
      && take(moves[move], in: &next)
  }

  /// Whether `owner:` bars a move.
  @inline(__always)
  func bars(from before: Household, to after: Household) -> Bool {
    if let ownerWords: [DeviceWord], ownerWords.allSatisfy({ after.phone.holds($0) }) {
      return false
    }
    return monitor.bars(setting.owner, from: before, to: after)
  }

  private func take(_ steps: Move, in next: inout State) -> Bool {
    for slotted: SlottedStep in steps {
      // Copies the shared array once, where changing it and then appending would do so twice.
      if slotted.step.makesBackup {
        next.household.backups.reserveCapacity(next.household.backups.count + 1)
      }
      if slotted.needsAliveItem, let item: ItemIndex = slotted.step.item,
        !monitor.isAlive(item, in: next.household)
      {
        return false
      }
      guard setting.restriction(on: slotted)?.allows(next) ?? true,
        let outcome: Outcome = next.household.perform(slotted, with: catalog, on: platform),
        slotted.expected.map(outcome.meets) ?? true
      else { return false }
      if slotted.step.isTheft { next.household.forgetWhatIsOutOfReach() }
    }
    return true
  }

  package func observe(_ state: State, probe: Int) -> Int? {
    let household: Household = state.household
    if state.watch == nil && household.adversary == nil {
      return monitor.judge(claims[probe], in: household) { runScript(of: probe, from: $0) }?
        .rawValue
    }
    return givesAway(claims[probe], of: probe, in: state) ? Finding.target.rawValue : nil
  }

  /// Whether, after an erasure or a theft, the secret that a probe's claim protects can be had.
  func givesAway(_ claim: Claim, of probe: Int, in state: State) -> Bool {
    guard let item: ItemIndex = claim.subject else { return false }
    let household: Household = state.household
    let isBroken: Bool
    if let watch: (claim: Int, secret: Stamp) = state.watch {
      isBroken =
        watch.claim == probe
        && monitor.recovery(of: watch.secret, erasedBy: claim, in: household) != nil
    } else {
      isBroken =
        household.adversary == thieves[probe]
        && monitor.theft(of: item, in: household) != nil
    }
    return isBroken && monitor.holds(claim.conditions[0], in: household)
  }

  /// A `possible` must be borne out in every world, so one sighting is not enough.
  package func settles(probe: Int, label: Int) -> Bool {
    label == Finding.target.rawValue && !claims[probe].isPossibility
  }

  package func pack(_ state: State, into key: inout PackedState) {
    key.append(state.watch.map { $0.claim + 1 } ?? 0, width: watchWidth)
    packer.pack(state.household, watched: state.watch?.secret ?? 0, into: &key)
  }

  private func runScript(of claim: Int, from household: Household) -> Monitor.ScriptEnd? {
    monitor.run(expectations[claim], of: claims[claim], from: household) { position, household in
      household.perform(scripts[claim][position], with: catalog, on: platform)
    }
  }

  private func startWatching(_ claim: Int, in state: State) -> State? {
    guard state.watch == nil, state.household.adversary == nil,
      let item: ItemIndex = claims[claim].subject, monitor.isAlive(item, in: state.household),
      let row: Row = state.household.phone.rows[setting.catalog.entries[item].row],
      let end: Monitor.ScriptEnd = runScript(of: claim, from: state.household)
    else { return nil }
    return State(household: end.household, watch: (claim, row.stamp))
  }
}

extension Condition {
  fileprivate var conjoinedWords: [DeviceWord]? {
    switch self {
    case .constant(true): []
    case .device(let word): [word]
    case .and(let left, let right):
      left.conjoinedWords.flatMap { first in right.conjoinedWords.map { first + $0 } }
    case .constant(false), .assumed, .item, .status, .setting, .not, .or, .implies, .iff: nil
    }
  }
}

extension Household {
  package func holdsCopy(of secret: Stamp) -> Bool {
    func holds(_ store: RowStore) -> Bool {
      store.indices.contains { store.live($0)?.stamp == secret }
    }
    return holds(phone.rows) || holds(cloud)
      || backups.contains { $0.map { holds($0.portableRows) || holds($0.sealedRows) } ?? false }
      || phonesAside.contains { $0.map { holds($0.rows) } ?? false }
  }
}
