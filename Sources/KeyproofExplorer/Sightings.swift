/// What the probes of a search have seen.
struct Sightings {
  /// For each probe, in the order first seen.
  private(set) var byProbe: [[Sighting]]
  private let sets: WorldSets
  let settles: (_ probe: Int, _ label: Int) -> Bool

  init(probeCount: Int, sets: WorldSets, settles: @escaping (Int, Int) -> Bool) {
    byProbe = Array(repeating: [], count: probeCount)
    (self.sets, self.settles) = (sets, settles)
  }

  var unsettledProbes: [Int] {
    byProbe.indices.filter { probe in !byProbe[probe].contains { settles(probe, $0.label) } }
  }

  /// False where there are no probes, since such a search is after the states themselves.
  var areAllSettled: Bool { !byProbe.isEmpty && unsettledProbes.isEmpty }

  /// The probes that have seen a label which matters, at a depth that is not known yet.
  var probesLackingDepth: [Int] {
    byProbe.indices.filter { probe in
      let settling: [Sighting] = byProbe[probe].filter { settles(probe, $0.label) }
      return (settling.isEmpty ? byProbe[probe] : settling).contains { !$0.hasDepth }
    }
  }

  /// Whether each probe is settled, or has seen every label in all the worlds that it has there.
  func holdsAll(of other: Sightings) -> Bool {
    unsettledProbes.allSatisfy { probe in
      other.byProbe[probe].allSatisfy { wanted in
        byProbe[probe].contains { $0.label == wanted.label && $0.worlds == wanted.worlds }
      }
    }
  }

  /// Whether each probe is settled, or has seen every label that it has there in some world.
  func hasLabels(of other: Sightings) -> Bool {
    unsettledProbes.allSatisfy { probe in
      Set(byProbe[probe].map(\.label)).isSuperset(of: other.byProbe[probe].map(\.label))
    }
  }

  /// Each label only in the worlds in which the other has it too.
  func keeping(whatIsIn other: Sightings) -> Sightings {
    var common: Sightings = self
    common.byProbe = zip(byProbe, other.byProbe).map { own, others in
      own.compactMap { sighting in
        var kept: Sighting = sighting
        kept.worlds = sets.intersection(
          sighting.worlds, others.first { $0.label == sighting.label }?.worlds ?? .empty)
        return kept.worlds.isEmpty ? nil : kept
      }
    }
    return common
  }

  /// `depth` is nil where the search does not count moves. A label's depths must come in order.
  mutating func add(_ label: Int, of probe: Int, in worlds: Worlds, at depth: Int?) {
    let index: Int = byProbe[probe].firstIndex { $0.label == label } ?? byProbe[probe].count
    if index == byProbe[probe].count { byProbe[probe].append(Sighting(probe: probe, label: label)) }
    var sighting: Sighting = byProbe[probe][index]
    sighting.worlds = sets.union(sighting.worlds, worlds)
    if let depth: Int, !sighting.hasDepth || sighting.depth == depth {
      sighting.depth = depth
      sighting.nearestWorlds = sets.union(sighting.nearestWorlds, worlds)
    }
    byProbe[probe][index] = sighting
  }
}

extension Sighting {
  var hasDepth: Bool { !nearestWorlds.isEmpty }
}
