/// What the probes have seen in one shard's states.
struct Sightings {
  /// For each probe, in the order first seen.
  private(set) var byProbe: [[Sighting]]

  init(probeCount: Int) { byProbe = Array(repeating: [], count: probeCount) }

  /// Gives all the worlds in which the label has now been seen.
  @discardableResult
  mutating func add(_ new: Sighting, probe: Int, with algebra: borrowing WorldAlgebra) -> Worlds {
    guard let index: Int = byProbe[probe].firstIndex(where: { $0.label == new.label }) else {
      byProbe[probe].append(new)
      return new.worlds
    }
    let old: Sighting = byProbe[probe][index]
    var merged: Sighting = new.depth < old.depth ? new : old
    merged.worlds = algebra.union(old.worlds, new.worlds)
    if old.depth == new.depth {
      merged.nearestWorlds = algebra.union(old.nearestWorlds, new.nearestWorlds)
    }
    byProbe[probe][index] = merged
    return merged.worlds
  }
}
