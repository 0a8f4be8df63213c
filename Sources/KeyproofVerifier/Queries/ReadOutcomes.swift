import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference

/// Every distinct thing that a read of an item gives, over the states that a query is about.
struct ReadOutcomes {
  /// What is seen in one state.
  struct View: Hashable {
    var outcome: Outcome
    /// It gave the item's own secret.
    var isRead: Bool
    var isAlive: Bool
    /// A row is there, if only a dead one.
    var hasRow: Bool
    /// The device words that hold.
    var words: Set<DeviceWord>
  }

  struct Entry {
    let view: View
    let worlds: Worlds
    let sighting: Sighting
  }

  let sets: WorldSets = WorldSets()
  let entries: [Entry]
  let isComplete: Bool
  private let model: FactoredKeychain
  private let search: FactoredSearch

  /// The slice's claim says which states count: those of a `readable`, or those of a `safe-from`.
  /// With a `trial`, on the slice's first item, that takes the place of the read.
  init(_ slice: Slice, options: VerifierOptions, trial: Trial? = nil) {
    let problem: Problem = slice.problem
    let whole: KeychainModel = KeychainModel(
      KeychainModel.Setting(problem, reduces: options.reduces), claims: [],
      on: Platform(problem.circumstances))
    var views: Numbering<View> = Numbering()
    let observer: Observer = Observer(
      items: problem.claim.items, conditions: problem.claim.conditions
    ) { household in
      guard var view: View = Self.view(of: household, for: problem.claim, whole.monitor) else {
        return nil
      }
      if let trial: Trial { view.isRead = trial.succeeds(in: household, whole.monitor) }
      return views.number(of: view)
    }
    model = FactoredKeychain(whole, observer: observer)
    search = model.search(in: sets.universe(of: problem.circumstances), sets: sets)
    let found: Exploration = search.run(limits: options.searchLimits)
    entries = found.sightings[0].map {
      Entry(view: views[$0.label], worlds: $0.worlds, sighting: $0)
    }
    isComplete = found.ending == .exhausted
  }

  /// Where the item is alive; failing that, where it has died; failing that, all.
  var mostTelling: [Entry] {
    [entries.filter(\.view.isAlive), entries.filter(\.view.hasRow)].first { !$0.isEmpty } ?? entries
  }

  func trace(to entry: Entry) -> Trace? {
    guard let world: [Bool] = sets.likeliestWorld(in: entry.sighting.nearestWorlds),
      let moves: [Int] = search.moves(to: entry.sighting, in: world)
    else { return nil }
    return Trace(steps: moves.flatMap(model.steps(ofMove:)).numbered(), world: world)
  }

  private static func view(of household: Household, for claim: Claim, _ monitor: Monitor) -> View? {
    guard case .promise(let promise, let item, _) = claim else { return nil }
    if case .readable(let condition) = promise {
      guard monitor.holds(condition, in: household) else { return nil }
    } else if household.adversary == nil {
      return nil
    }
    var trial: Household = household
    let read: Step = .call(monitor.use(of: item), item)
    guard
      var outcome: Outcome = household.adversary == nil
        ? monitor.ownersRead(of: item, in: household)
        : trial.perform(read, with: monitor.catalog, on: monitor.platform)
    else { return nil }
    let isRead: Bool = outcome.secret != nil
    (outcome.secret, outcome.namesakeSecret) = (nil, nil)
    return View(
      outcome: outcome, isRead: isRead, isAlive: monitor.isAlive(item, in: household),
      hasRow: household.phone.rows.live(monitor.catalog.entries[item].row) != nil,
      words: Set(DeviceWord.allCases.filter(household.phone.holds)))
  }
}
