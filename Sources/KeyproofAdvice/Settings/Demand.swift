import KeyproofCore
import KeyproofLanguage

/// One requirement as a test of one item's settings, without names: equal demands share advice.
struct Demand: Hashable, Sendable {
  struct Part: Hashable, Sendable {
    let problem: Problem
    /// Where the item is in the problem's catalog; nil if this claim does not depend on it.
    let position: ItemIndex?

    func problem(with settings: ItemSettings) -> Problem {
      var changed: Problem = problem
      if let position: ItemIndex { changed.changeSettings(of: position) { $0 = settings } }
      return changed
    }
  }

  let parts: [Part]

  var settingTests: [SettingTest] {
    parts.flatMap { ($0.problem.claim.conditions + [$0.problem.owner]).flatMap(\.atoms) }
      .compactMap { if case .setting(let test, _) = $0 { test } else { nil } }
  }
}

/// A policy's requirements, and which of them depend on each item.
struct Dependencies: Sendable {
  let policy: Policy
  /// For each of the policy's requirements, one slice for each claim.
  let slices: [[Slice]]
  private let dependents: [String: [Int]]
  private let rowSizes: [Item.PrimaryKey: Int]

  init(_ policy: Policy) {
    self.policy = policy
    let slicer: Slicer = Slicer(policy)
    slices = policy.requirements.map { requirement in
      requirement.claims.map { slicer.slice($0, anyItemName: requirement.anyItemName) }
    }
    var dependents: [String: [Int]] = [:]
    for (requirement, slices) in slices.enumerated() {
      for name: String in slices.flatMap({ $0.items.map(\.name) }).uniqued() {
        dependents[name, default: []].append(requirement)
      }
    }
    self.dependents = dependents
    rowSizes = Dictionary(policy.items.map { ($0.primaryKey, 1) }, uniquingKeysWith: +)
  }

  /// The requirements whose verdict can change with the item's settings.
  func requirements(dependingOn item: ItemIndex) -> [Int] {
    dependents[policy.items[item].name] ?? []
  }

  func demand(_ requirement: Int, on item: ItemIndex) -> Demand {
    Demand(
      parts: slices[requirement].map { slice in
        Demand.Part(
          problem: slice.problem,
          position: slice.items.firstIndex { $0.name == policy.items[item].name })
      })
  }

  func candidates(for index: ItemIndex) -> Candidates {
    let item: Item = policy.items[index]
    var switched: Item = item
    switched.settings.isSynchronizable.toggle()
    return Candidates(
      current: item.settings, circumstances: policy.circumstances,
      maySwitchSync: rowSizes[item.primaryKey] == 1 && rowSizes[switched.primaryKey] == nil)
  }
}
