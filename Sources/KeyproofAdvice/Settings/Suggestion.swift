import KeyproofCore
import KeyproofLanguage
import KeyproofReference
import KeyproofVerifier

/// The settings that meet all that a policy expects of one item, or why there are none.
package struct Suggestion: Sendable {
  package enum Answer: String, Sendable {
    case found
    /// No usable settings meet all of `conflict`, and there is no smaller such set.
    case conflict
    /// The app could store and use the item with no settings at all.
    case unusable
    case undecided
  }

  /// Settings for the item, with the changes that they take. The current ones take none.
  package struct Choice: Sendable {
    package let settings: ItemSettings
    package fileprivate(set) var changes: [SettingsChange]
  }

  /// Settings that meet every expectation but one.
  package struct Compromise: Sendable {
    package let without: Requirement
    package fileprivate(set) var choice: Choice
  }

  package let item: Item
  package let engine: VerifierOptions.Engine
  /// The library that limits the settings.
  package let library: String?
  /// In the file's order.
  package private(set) var expectations: [Requirement] = []
  /// Expectations that are left out because the policy accepts them.
  package private(set) var waived: [Requirement] = []
  package private(set) var answer: Answer = .undecided
  /// Least burdensome first.
  package private(set) var choices: [Choice] = []
  package private(set) var currentSettingsSuffice: Bool = false
  package private(set) var conflict: [Requirement] = []
  package private(set) var compromises: [Compromise] = []
  /// The engines contradict each other, which is a bug in keyproof.
  package private(set) var isDisputed: Bool = false

  /// The explorer sifts the settings. The engines of `options` then check all that is kept.
  package init(for index: ItemIndex, in policy: Policy, limit: Int, options: VerifierOptions) {
    item = policy.items[index]
    engine = options.engine
    library = policy.libraryRequests[index]?.library
    let explorer: RememberingExplorer = RememberingExplorer(options)
    let dependencies: Dependencies = Dependencies(policy)
    let positions: [Int] = gatherExpectations(of: index, dependencies, explorer)
    guard !positions.isEmpty else { return }
    // Where the item's own settings cannot help, another writer of its row may be at fault.
    for mates: [ItemIndex] in [[], dependencies.mates(of: index)].uniqued()
    where mates.isEmpty || answer == .conflict {
      (answer, conflict, compromises) = (.undecided, [], [])
      search(index, with: mates, positions, limit: limit, dependencies, explorer, options)
    }
    let costed: [[SettingsChange]] = (choices + compromises.map(\.choice)).map(\.changes)
      .withLosses(in: policy, options: options)
    for position: Int in choices.indices { choices[position].changes = costed[position] }
    for position: Int in compromises.indices {
      compromises[position].choice.changes = costed[choices.count + position]
    }
  }

  private mutating func search(
    _ index: ItemIndex, with mates: [ItemIndex], _ positions: [Int], limit: Int,
    _ dependencies: Dependencies, _ explorer: RememberingExplorer, _ options: VerifierOptions
  ) {
    let demands: [Demand] = positions.map { dependencies.demand($0, on: index, with: mates) }
    let candidates: Candidates = dependencies.candidates(for: index)
    let all: [ItemSettings] = candidates.byBurden(telling: demands.flatMap(\.settingTests))
    guard all.contains(where: candidates.isUsable) else {
      answer = .unusable
      return
    }
    var sieve: Sieve = Sieve(demands, candidates: candidates, explorer: explorer)
    let everything: [Int] = Array(demands.indices)
    func problems(_ wanted: [Int], _ settings: ItemSettings) -> [Problem] {
      wanted.flatMap { demands[$0].parts.map { $0.problem(with: settings) } }
    }
    func choice(_ settings: ItemSettings, meeting wanted: [Int]) -> Choice? {
      guard
        let changes: [SettingsChange] = SettingsChange.all(
          giving: settings, to: index, and: mates, in: dependencies.policy),
        dependencies.stillHolds(wanted.map { positions[$0] }, after: changes, explorer)
      else { return nil }
      return Choice(settings: settings, changes: changes)
    }

    let current: [ItemSettings] =
      mates.isEmpty ? sieve.first(of: [item.settings], meeting: everything) : []
    let found: [ItemSettings] = sieve.first(limit, of: all, meeting: everything)
    if !found.isEmpty {
      let holding: [Problem] = (current + found).flatMap { problems(everything, $0) }
      guard confirm(holding: holding, failing: [], options), !sieve.isIncomplete else { return }
      choices = found.compactMap { choice($0, meeting: everything) }
      (answer, currentSettingsSuffice) = (choices.isEmpty ? .undecided : .found, !current.isEmpty)
      return
    }
    let clash: [Int] = sieve.smallestConflict(among: everything, over: all)
    var (offers, holding): ([Compromise], [Problem]) = ([], [])
    for dropped: Int in clash {
      let rest: [Int] = everything.filter { $0 != dropped }
      guard !rest.isEmpty, let settings: ItemSettings = sieve.first(of: all, meeting: rest).first,
        let offer: Choice = choice(settings, meeting: rest)
      else { continue }
      offers.append(Compromise(without: expectations[dropped], choice: offer))
      holding += problems(rest, settings)
    }
    let failing: [Problem] = clash.flatMap { sieve.refuted[$0] ?? [] }
    guard !sieve.isIncomplete, confirm(holding: holding, failing: failing, options) else { return }
    (answer, conflict, compromises) = (.conflict, clash.map { expectations[$0] }, offers)
  }

  /// What names the item must hold. What merely depends on it must go on holding. Gives their
  /// positions in the policy.
  private mutating func gatherExpectations(
    of index: ItemIndex, _ dependencies: Dependencies, _ explorer: RememberingExplorer
  ) -> [Int] {
    let waivers: Set<String> = Set(dependencies.policy.waivers.map(\.id))
    var positions: [Int] = []
    for position: Int in dependencies.requirements(dependingOn: index) {
      let requirement: Requirement = dependencies.policy.requirements[position]
      var holds: Bool {
        explorer.answers(to: dependencies.slices[position].map(\.problem))
          .allSatisfy { $0.verdict == .proved }
      }
      guard requirement.claims.contains(where: { $0.items.contains(index) }) || holds else {
        continue
      }
      if waivers.contains(requirement.id) && !holds {
        waived.append(requirement)
      } else {
        expectations.append(requirement)
        positions.append(position)
      }
    }
    return positions
  }

  /// Whether Z3, if it is among the engines, finds what the explorer found.
  private mutating func confirm(holding: [Problem], failing: [Problem], _ options: VerifierOptions)
    -> Bool
  {
    guard options.engine != .explorer else { return true }
    var alone: VerifierOptions = options
    alone.engine = .z3
    var runner: EngineRunner = EngineRunner(alone)
    let problems: [Problem] = holding + failing
    let agreements: [Agreement<ProofDetails, Trace>] = runner.decide(problems).enumerated().map {
      index, answers in
      answers.agreement(on: problems[index]).confirming(thatItHolds: index < holding.count)
    }
    isDisputed = agreements.contains(where: \.isDisputed)
    return agreements.allSatisfy { $0.obstacle == nil }
  }
}
