import KeyproofCore
import KeyproofLanguage

/// A policy's requirements, and which of them depend on each item.
struct Dependencies: Sendable {
  let policy: Policy
  /// For each of the policy's requirements, one slice for each claim.
  let slices: [[Slice]]
  private let dependents: [String: [Int]]
  private let rows: [Item.PrimaryKey: [ItemIndex]]
  private let slicer: Slicer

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
    self.slicer = slicer
  }

  /// Whether the changed item would share a row or a query with one that it does not now.
  private func meetsAnother(_ changed: Item, at index: ItemIndex) -> Bool {
    !Set(slicer.items(tiedTo: changed)).isSubset(
      of: slicer.items(tiedTo: policy.items[index]) + [index])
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
      maySwitchSync: mates(of: index).isEmpty && rows[switched.primaryKey] == nil
        && !meetsAnother(switched, at: index),
      mayDropContext: item.settings.keepsContext
        && requirements(dependingOn: index).allSatisfy {
          policy.requirements[$0].claims.flatMap(\.steps).allSatisfy { $0.step.context == nil }
        }, library: request, ofMates: mates(of: index).map { policy.items[$0].settings.protection })
  }

  /// Whether requirements that the search has proved of the new settings also hold of the new items.
  /// A library may put its settings into the service, and so move an item to another's row.
  func stillHolds(
    _ requirements: [Int], after changes: [SettingsChange], _ explorer: RememberingExplorer
  )
    -> Bool
  {
    let moves: [SettingsChange] = changes.filter { $0.new.primaryKey != $0.old.primaryKey }
    guard !moves.isEmpty || changes.contains(where: { $0.library != nil }) else { return true }
    return !moves.contains { meetsAnother($0.new, at: policy.items.firstIndex(of: $0.old) ?? 0) }
      && holds(requirements, with: changes.map(\.new), explorer)
  }

  /// Whether the requirements hold with these items in place of those that have their names.
  func holds(_ requirements: [Int], with items: [Item], _ explorer: RememberingExplorer) -> Bool {
    let slicer: Slicer = Slicer(policy.replacing(items))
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
