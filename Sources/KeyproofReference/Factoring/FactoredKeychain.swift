import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage

/// A `KeychainModel` in parts, as the verifier searches it. It knows what each stage reads, and
/// leaves all that the stage does to the reference.
///
/// Its probes are the model's claims, and then the observer. A reaction shows its premise also in a
/// state that goes on to break it.
package final class FactoredKeychain: FactoredModel {
  package let start: (control: Int, values: [Int])
  let model: KeychainModel
  let stages: Stages
  let parts: Parts
  let observer: Observer?
  /// Conditions that are partly judged.
  var openConditions: Numbering<[Condition]> = Numbering()
  var loneListings: Numbering<LoneListing> = Numbering()
  private let seeking: Finding?
  /// By stage, where that does not depend on the control.
  private var readings: [StageReading?]

  /// A claim is settled by the finding that is sought; with nil, never.
  package convenience init(
    _ model: KeychainModel, observer: Observer? = nil, seeking: Finding? = .target
  ) {
    self.init(model, observer: observer, seeking: seeking, outline: nil)
  }

  private init(
    _ model: KeychainModel, observer: Observer?, seeking: Finding?, outline: ModelOutline?
  ) {
    (self.model, self.observer, self.seeking) = (model, observer, seeking)
    let layout: Layout = Layout(
      model.setting, claims: model.claims, observer: observer, outline: outline)
    stages = Stages(of: model, layout: layout, observes: observer != nil)
    readings = stages.all.map { _ in nil }
    // Whether a change is pending depends on every row's secrets, not only on the chosen one.
    let comparesAll: Bool = model.scripts.joined().contains { $0.step == .syncCurrent }
    let first: Household = model.initialState.household
    parts = Parts(
      in: layout, setup: first.setup, on: model.monitor.platform,
      tellsSecretsApart: model.setting.detail.secrets
        && (comparesAll || !stages.choosesSecretsEarly))
    start = (parts.controls.number(of: first, watch: nil, notes: .init()), parts.values(of: first))
  }

  package var oracle: Oracle { model.oracle }
  package var moves: [[Int]] { stages.moves }
  package var probes: [[Int]] { stages.probes }
  package var filter: StateFilter? { stages.filter }
  package var storedCount: Int { parts.count }
  package var storedBytes: Int { parts.bytes }

  /// Whether its states match the model's one for one. They do not where the model's key relates
  /// rows to each other or to contexts that they never meet, or holds origins that nothing asks for.
  package var hasTheSameStates: Bool {
    let layout: Layout = parts.layout
    return !(model.setting.detail.secrets && layout.catalog.hasNamesakes)
      && (layout.catalog.rowCount == 1 || layout.ownContexts.joined().isEmpty)
      && layout.tracksOrigins.allSatisfy { $0 == model.setting.detail.origins }
  }

  package func search(in universe: Worlds, sets: WorldSets) -> FactoredSearch {
    guard model.setting.reduces && (parts.layout.catalog.rowCount > 1 || hasOutline) else {
      return FactoredSearch(self, universe: universe, sets: sets)
    }
    // A filter ties rows together, so the exact search is less likely to end soon.
    let patience: Int = FactoredSearch.longWork / (filter == nil ? 1 : 4)
    return FactoredSearch(self, universe: universe, sets: sets, supersetAfter: patience)
  }

  /// No step that can be undone, and touches no row, alters what a word says of a row, unless that word
  /// is about a read.
  package func filtersAlike(at first: Int, and second: Int) -> Bool {
    guard filter != nil else { return true }
    let households: [Household] = [first, second].map { parts.controls.all[$0].household }
    return model.setting.owner.atoms.allSatisfy { atom in
      if case .device(let word) = atom {
        return households[0].phone.holds(word) == households[1].phone.holds(word)
      }
      return !atom.isAboutRead
    }
  }

  package var outlines: [any FactoredModel] {
    modelOutlines.map { FactoredKeychain(model, observer: observer, seeking: seeking, outline: $0) }
  }

  var modelOutlines: [ModelOutline] {
    hasOutline ? ModelOutline.all(of: model, in: parts.layout) : []
  }

  /// Without such a row, all have so few values that an outline would save nothing.
  package var hasOutline: Bool {
    let layout: Layout = parts.layout
    let scope: Scope = model.setting.scope
    return (0..<layout.catalog.rowCount).contains { row in
      layout.syncs(row: row)
        ? layout.tracksOrigins[row] || scope.keepsOldBackup || scope.keepsOldPhone
        : layout.tracksOrigins[row] && scope.keepsOldPhone
    }
  }

  /// The steps that a move stands for.
  package func steps(ofMove move: Int) -> [SlottedStep] {
    model.steps(ofMove: stages.origins[move])
  }

  /// What a claim finds after these moves, when they and its own steps are taken on a whole household.
  func finding(of claim: Int, after moves: [Int], in world: [Bool]) -> Finding? {
    let open: WorldConstraint = oracle.fixed
    oracle.fixed = WorldConstraint(world)
    defer { oracle.fixed = open }
    let state: KeychainModel.State? = moves.reduce(model.initialState) { state, move in
      state.flatMap { model.next($0, move: stages.origins[move]) }
    }
    return state.flatMap { model.observe($0, probe: claim) }.flatMap(Finding.init)
  }

  /// Whether the move takes the steps of an `erased-by` claim.
  func erases(_ move: Int) -> Bool { stages.origins[move] >= model.moves.count }

  package func settles(probe: Int, label: Int) -> Bool {
    guard probe < model.claims.count, label == seeking?.rawValue else { return false }
    return seeking == .premise || model.settles(probe: probe, label: label)
  }

  package func firstPart(like part: Int) -> Int {
    let first: Int = parts.layout.firstRowPart
    return part < first ? part : first + parts.layout.firstRow(like: part - first)
  }

  package func view(of value: Int, in part: Int, closeness: Closeness) -> Int {
    parts.row(part)?.view(of: value, closeness: closeness) ?? value
  }

  package func apply(_ change: Int, to value: Int, in part: Int, _ take: (Int) -> Void) {
    parts.apply(change, to: value, in: part, take)
  }

  /// Once every copy of a watched secret is gone, nothing can bring it back.
  package func needsMark(at control: Int) -> Bool { parts.controls.all[control].watch != nil }

  package func isMarked(_ value: Int, in part: Int) -> Bool {
    parts.row(part)?.values[value].holdsWatchedSecret ?? false
  }

  package func reading(of stage: Int, at control: Int) -> StageReading {
    if let known: StageReading = readings[stage] { return known }
    let layout: Layout = parts.layout
    let reading: StageReading
    switch stages.all[stage] {
    case .move(let move, _):
      reading = StageReading(
        parts: layout.parts(readBy: model.moves[move].map(\.step)), closeness: .coarse)
    case .writtenStep(let claim, let position):
      reading = StageReading(
        parts: layout.parts(readBy: [model.scripts[claim][position].step]), closeness: .coarse)
    case .ownerCheck, .ownerFilter, .erasureEnd, .droppingOldCopies, .fillingInPhones:
      reading = StageReading(parts: [], closeness: .coarse)
    case .erasureStart(let claim), .closing(let claim):
      reading = StageReading(
        parts: layout.parts(calledOn: model.claims[claim].ownItems), closeness: .fine)
    case .observing:
      reading = StageReading(parts: layout.parts(calledOn: observer?.items ?? []), closeness: .fine)
    case .judging(let judging):
      let open: [Condition] = conditions(at: parts.controls.all[control]) ?? judging.conditions
      let items: [ItemIndex] = open[judging.positions].flatMap(\.judgedItems)
      return StageReading(
        parts: layout.parts(calledOn: items.filter { $0 == judging.item }), closeness: .fine)
    case .opening(let claim):
      return StageReading(
        parts: parts(opening: claim, at: parts.controls.all[control]), closeness: .fine)
    }
    readings[stage] = reading
    return reading
  }

  /// Nil if no stage has begun to judge any.
  func conditions(at control: ControlState) -> [Condition]? {
    control.notes.conditions.map { openConditions[$0] }
  }

  private func parts(opening number: Int, at control: ControlState) -> [Int] {
    let (claim, layout): (Claim, Layout) = (model.claims[number], parts.layout)
    if control.isBeforeTheftOrErasure {
      return (claim.thief == nil ? [] : [Layout.backupsPart])
        + layout.parts(calledOn: claim.ownItems)
    }
    let isAtStake: Bool =
      control.watch.map { $0 == ControlState.Watch(claim: number, isErased: true) }
      ?? (control.household.adversary == claim.thief)
    guard isAtStake, let item: ItemIndex = claim.subject else { return [] }
    return layout.parts(related: item) + [layout.agePart].compactMap { $0 }
  }
}
