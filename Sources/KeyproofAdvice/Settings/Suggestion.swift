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

  /// Settings that meet every expectation but one.
  package struct Compromise: Sendable {
    package let without: Requirement
    package let settings: ItemSettings
  }

  package let item: Item
  package let engine: VerifierOptions.Engine
  /// In the file's order.
  package private(set) var expectations: [Requirement] = []
  /// Expectations that are left out because the policy accepts them.
  package private(set) var waived: [Requirement] = []
  package private(set) var answer: Answer = .undecided
  /// Least burdensome first.
  package private(set) var settings: [ItemSettings] = []
  package private(set) var currentSettingsSuffice: Bool = false
  package private(set) var conflict: [Requirement] = []
  package private(set) var compromises: [Compromise] = []
  /// The engines contradict each other, which is a bug in keyproof.
  package private(set) var isDisputed: Bool = false

  /// The explorer sifts the settings. The engines of `options` then check all that is kept.
  package init(for index: ItemIndex, in policy: Policy, limit: Int, options: VerifierOptions) {
    item = policy.items[index]
    engine = options.engine
    let explorer: RememberingExplorer = RememberingExplorer(options)
    let dependencies: Dependencies = Dependencies(policy)
    let demands: [Demand] = gatherDemands(on: index, dependencies, explorer)
    guard !demands.isEmpty else { return }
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

    let current: [ItemSettings] = sieve.first(of: [item.settings], meeting: everything)
    let found: [ItemSettings] = sieve.first(limit, of: all, meeting: everything)
    if !found.isEmpty {
      let holding: [Problem] = (current + found).flatMap { problems(everything, $0) }
      guard confirm(holding: holding, failing: [], options), !sieve.isIncomplete else { return }
      (answer, settings, currentSettingsSuffice) = (.found, found, !current.isEmpty)
      return
    }
    let clash: [Int] = sieve.smallestConflict(among: everything, over: all)
    var (offers, holding): ([Compromise], [Problem]) = ([], [])
    for dropped: Int in clash {
      let rest: [Int] = everything.filter { $0 != dropped }
      guard !rest.isEmpty, let settings: ItemSettings = sieve.first(of: all, meeting: rest).first
      else { continue }
      offers.append(Compromise(without: expectations[dropped], settings: settings))
      holding += problems(rest, settings)
    }
    let failing: [Problem] = clash.flatMap { sieve.refuted[$0] ?? [] }
    guard !sieve.isIncomplete, confirm(holding: holding, failing: failing, options) else { return }
    (answer, conflict, compromises) = (.conflict, clash.map { expectations[$0] }, offers)
  }

  /// What names the item must hold. What merely depends on it must go on holding.
  private mutating func gatherDemands(
    on index: ItemIndex, _ dependencies: Dependencies, _ explorer: RememberingExplorer
  ) -> [Demand] {
    let waivers: Set<String> = Set(dependencies.policy.waivers.map(\.id))
    var demands: [Demand] = []
    for position: Int in dependencies.requirements(dependingOn: index) {
      let requirement: Requirement = dependencies.policy.requirements[position]
      let demand: Demand = dependencies.demand(position, on: index)
      var holds: Bool {
        explorer.answers(to: demand.parts.map(\.problem)).allSatisfy { $0.verdict == .proved }
      }
      guard requirement.claims.contains(where: { $0.items.contains(index) }) || holds else {
        continue
      }
      if waivers.contains(requirement.id) && !holds {
        waived.append(requirement)
      } else {
        expectations.append(requirement)
        demands.append(demand)
      }
    }
    return demands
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

extension Sieve {
  /// A smallest set of demands that none of `all` meets, given that none meets every one.
  ///
  /// Such a set must hold a demand that each candidate fails. So take the smallest set that does
  /// for the candidates seen so far, and look for a candidate that meets it all the same.
  fileprivate mutating func smallestConflict(among demands: [Int], over all: [ItemSettings])
    -> [Int]
  {
    var failures: [[Int]] = []
    var conflict: [Int] = []
    while !isIncomplete, let settings: ItemSettings = first(of: all, meeting: conflict).first {
      failures.append(unmet(of: demands, by: settings))
      let sizes: ClosedRange<Int> = conflict.count...demands.count
      conflict = sizes.lazy.compactMap { hitting(failures, within: $0) }.first ?? demands
    }
    return conflict.sorted()
  }
}

/// At most `size` numbers, among which is a member of each set; nil if there are none.
private func hitting(_ sets: [[Int]], within size: Int) -> [Int]? {
  guard let smallest: [Int] = sets.min(by: { $0.count < $1.count }) else { return [] }
  guard size > 0 else { return nil }
  for member: Int in smallest {
    if let rest: [Int] = hitting(sets.filter { !$0.contains(member) }, within: size - 1) {
      return [member] + rest
    }
  }
  return nil
}
