import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference

/// One requirement, checked on the reference: first on a recorded trace, then on every history.
struct Recheck: Sendable {
  private let id: String
  private let slices: [Slice]
  private let steps: [String]
  private var setup: DeviceSetup = DeviceSetup()
  /// The trace was recorded for this very claim, not for one that may have been edited since.
  private var isOwnTrace: Bool = false

  init(_ requirement: Requirement, in policy: Policy, steps: [String]) {
    let slicer: Slicer = Slicer(policy)
    id = requirement.id
    slices = requirement.claims.map { slicer.slice($0, anyItemName: requirement.anyItemName) }
    self.steps = steps
  }

  init(_ violation: Scenario.Violation, in scenario: Scenario) {
    var policy: Policy = Policy(file: scenario.file)
    policy.circumstances = scenario.circumstances
    policy.items = scenario.items
    policy.contexts = scenario.contexts
    policy.owner = violation.owner
    id = violation.id
    slices = [Slicer(policy, reduces: false).slice(violation.claim)]
    steps = scenario.steps.map { $0.step.text(scenario.names) }
    setup = scenario.setup
    isOwnTrace = true
  }

  /// The worst thing wrong with it; nil if it is proved.
  func fault() -> Fault? {
    let replays: [(fault: Fault, isConclusive: Bool)] = slices.compactMap(replay)
    if let conclusive: Fault = replays.first(where: \.isConclusive)?.fault { return conclusive }

    var options: VerifierOptions = VerifierOptions()
    options.engine = .explorer
    var runner: EngineRunner = EngineRunner(options)
    var lesser: [Fault] = []
    for (slice, answers) in zip(slices, runner.answers(to: slices.map(\.problem))) {
      switch answers.agreement(in: slice, id: id).answer {
      case .proved: continue
      case .violated(let counterexample): return replays.first?.fault ?? .explored(counterexample)
      case .impossible: return .impossible
      case .vacuous: lesser.append(.vacuous)
      case .undecided(let reason): lesser.insert(.undecided(reason: reason), at: 0)
      }
    }
    return lesser.first
  }

  /// Nil if the steps do not break the claim, or name an item that it no longer depends on.
  private func replay(on slice: Slice) -> (fault: Fault, isConclusive: Bool)? {
    var names: Names = slice.names
    guard let trace: [Step] = try? steps.map({ try ScriptedStep(parsing: $0, names: &names).step })
    else {
      return nil
    }
    let problem: Problem = slice.problem
    let sets: WorldSets = WorldSets()
    let placed: [Slice] = (0...problem.placements.count).map(slice.placed)
    for (items, circumstances) in placed.flatMap(instances) {
      func history(on platform: Platform) -> History {
        History(trace, items: items, setup: setup, on: platform)
      }
      let platform: Platform = Platform(circumstances)
      let broken: Worlds = sets.intersection(
        sets.universe(of: circumstances),
        sets.worlds(asking: platform.oracle) {
          history(on: platform).breaks(problem.claim, owner: problem.owner)
        })
      guard let world: [Bool] = sets.likeliestWorld(in: broken) else { continue }
      let fault: Fault = .recorded(
        history(on: Platform(world: world)).narration(names),
        sets.describe(broken, within: problem.circumstances))
      return (fault, isOwnTrace || Self.isCovered(trace, by: problem.claim))
    }
    return nil
  }

  /// Whether the claim speaks of this history for certain. Calls with options, and the paired
  /// calls of a `needs`, may be left over from a promise that has been rewritten.
  private static func isCovered(_ trace: [Step], by claim: Claim) -> Bool {
    claim.pairedItems.isEmpty && trace.allSatisfy { $0.options ?? CallOptions() == CallOptions() }
  }

  /// The items to replay on: for a `for-any`, once for each way that its item can behave.
  private func instances(of slice: Slice) -> [([Item], Circumstances)] {
    let problem: Problem = slice.problem
    guard let anyItem: ItemIndex = problem.anyItem else {
      return [(slice.items, problem.circumstances)]
    }
    let tests: [SettingTest] = problem.claim.conditions.flatMap(\.atoms).compactMap {
      if case .setting(let test, anyItem) = $0 { test } else { nil }
    }
    var seen: [ItemSettings.Behaviour: Set<[Bool]>] = [:]
    return ItemSettings.allValid.compactMap { settings in
      guard let circumstances: Circumstances = problem.circumstances.limited(from: settings.since),
        seen[settings.behaviour(whereKindsDiffer: false), default: []]
          .insert(tests.map { $0.holds(of: settings) }).inserted
      else { return nil }
      var items: [Item] = slice.items
      items[anyItem].settings = settings
      return (items, circumstances)
    }
  }
}
