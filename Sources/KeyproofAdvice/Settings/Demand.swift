import KeyproofCore
import KeyproofLanguage

/// One requirement as a test of one item's settings, without names: equal demands share advice.
struct Demand: Hashable, Sendable {
  struct Part: Hashable, Sendable {
    var problem: Problem
    /// Where the item is in the problem's catalog; nil if this claim does not depend on it.
    let position: ItemIndex?
    /// Where the other writers of its row are, if they are to get the same class and flags.
    var mates: [ItemIndex] = []

    func problem(with settings: ItemSettings) -> Problem {
      var changed: Problem = problem
      if let position: ItemIndex { changed.changeSettings(of: position) { $0 = settings } }
      for mate: ItemIndex in mates {
        changed.changeSettings(of: mate) { $0 = $0.protected(like: settings) }
      }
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
  private let rows: [Item.PrimaryKey: [ItemIndex]]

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
    rows = Dictionary(grouping: policy.items.indices) { policy.items[$0].primaryKey }
  }

  /// The requirements whose verdict can change with the item's settings.
  func requirements(dependingOn item: ItemIndex) -> [Int] {
    dependents[policy.items[item].name] ?? []
  }

  /// The other items that write the same row.
  func mates(of item: ItemIndex) -> [ItemIndex] {
    rows[policy.items[item].primaryKey, default: []].filter { $0 != item }
  }

  func demand(_ requirement: Int, on item: ItemIndex, with mates: [ItemIndex] = []) -> Demand {
    Demand(
      parts: slices[requirement].map { slice in
        func position(_ index: ItemIndex) -> ItemIndex? {
          slice.items.firstIndex { $0.name == policy.items[index].name }
        }
        return Demand.Part(
          problem: slice.problem, position: position(item), mates: mates.compactMap(position))
      })
  }

  func candidates(for index: ItemIndex) -> Candidates {
    let item: Item = policy.items[index]
    var switched: Item = item
    switched.settings.isSynchronizable.toggle()
    var request: LibraryRequest? = policy.libraryRequests[index]
    // Without its names, so that alike items share their searches.
    if let settings: ItemSettings = request?.asked.settings {
      request?.asked = Item(name: "", settings: settings)
    }
    return Candidates(
      current: item.settings, circumstances: policy.circumstances,
      maySwitchSync: mates(of: index).isEmpty && rows[switched.primaryKey] == nil, library: request)
  }

  /// Whether requirements that the search has proved of the new settings also hold of the new items.
  /// A library may put its settings into the service, and so move an item to another's row.
  func stillHolds(
    _ requirements: [Int], after changes: [SettingsChange], _ explorer: RememberingExplorer
  )
    -> Bool
  {
    guard changes.contains(where: { $0.library != nil || $0.new.primaryKey != $0.old.primaryKey })
    else { return true }
    let slicer: Slicer = Slicer(policy.replacing(changes.map(\.new)))
    let problems: [Problem] = requirements.map { policy.requirements[$0] }.flatMap { requirement in
      requirement.claims.map { slicer.slice($0, anyItemName: requirement.anyItemName).problem }
    }
    return explorer.answers(to: problems).allSatisfy { $0.verdict == .proved }
  }
}

extension Policy {
  /// With these items in place of those that have their names.
  func replacing(_ changed: [Item]) -> Policy {
    var copy: Policy = self
    copy.items = items.map { item in changed.first { $0.name == item.name } ?? item }
    return copy
  }
}

extension ItemSettings {
  /// With the class and flags of another writer of its row.
  func protected(like other: ItemSettings) -> ItemSettings {
    var copy: ItemSettings = self
    (copy.protection, copy.passwordHolder) = (other.protection, other.passwordHolder)
    return copy
  }
}
