import KeyproofCore

/// The supersets of a model's states, two for each of its outlines, and what the finished ones show.
final class Supersets {
  /// Those that are not finished, from the cheapest outline on.
  private(set) var remaining: [Superset]
  /// All that the probes can see, as far as the finished ones tell. Nil before the first.
  private(set) var possible: Sightings?
  /// The size of the last that was finished.
  private(set) var stateCount: Int = 0
  /// The exact one and those of the outlines, which share the limits.
  private let spaces: [StateSpace]

  init(around exact: StateSpace) {
    let outlines: [StateSpace] = exact.model.outlines.map {
      StateSpace(of: $0, universe: exact.universe, sets: exact.diagrams.sets)
    }
    spaces = [exact] + outlines
    remaining = (outlines.isEmpty ? [exact] : outlines).flatMap {
      [Superset(in: $0, widening: .acrossWorlds), Superset(in: $0, widening: .byWorld)]
    }
    for space: StateSpace in spaces {
      space.budget.limits = exact.budget.limits
      space.budget.work = { [unowned self] in work }
      space.budget.bytes = { [unowned self] in spaces.reduce(0) { $0 + $1.bytes } }
    }
    for outline: StateSpace in outlines {
      outline.states.setsInUse = { [unowned self, unowned outline] in setsInUse(of: outline) }
    }
  }

  /// That of the exact space too.
  var work: Int { spaces.reduce(0) { $0 + $1.work } }

  func setsInUse(of space: StateSpace) -> [Diagram] {
    remaining.filter { $0.space === space }.flatMap(\.setsInUse)
  }

  /// Searches the most promising one until it is finished, or for this much work.
  func advance(beside seen: Sightings, within allowance: Int) throws(Exploration.Ending) {
    // To keep worlds apart costs ten times as much. It seldom rules out a label in all of them.
    let wanted: Superset.Widening =
      possible.map(seen.hasLabels) == true ? .byWorld : .acrossWorlds
    guard let next: Superset = remaining.first(where: { $0.widening == wanted }) ?? remaining.first,
      let found: Sightings = try next.sightings(addedTo: seen, within: allowance)
    else { return }
    possible = possible?.keeping(whatIsIn: found) ?? found
    stateCount = next.stateCount
    remaining.removeAll { $0 === next }
  }
}
