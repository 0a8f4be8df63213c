import KeyproofCore

/// When a search gives up.
package struct SearchLimits: Sendable {
  package var maxStates: Int
  /// For the search's own tables.
  package var maxBytes: Int = 2 << 30
  package var shouldStop: @Sendable () -> Bool

  package init(
    maxStates: Int = VerifierOptions.defaultMaxStates,
    shouldStop: @escaping @Sendable () -> Bool = { false }
  ) {
    self.maxStates = maxStates
    self.shouldStop = shouldStop
  }
}

extension VerifierOptions {
  package var searchLimits: SearchLimits {
    SearchLimits(maxStates: maxStates, shouldStop: shouldStop)
  }
}

/// A label that a probe saw.
package struct Sighting {
  package let label: Int
  /// The fewest moves after which it is seen, in any world.
  package let depth: Int
  /// The worlds in which it is seen after `depth` moves.
  package internal(set) var nearestWorlds: Worlds
  /// The worlds in which it was seen at all: every such world, if the probe ran to the end.
  package internal(set) var worlds: Worlds
  let firstState: StateID
}

/// What a search found.
package struct Exploration {
  package enum Ending: Hashable, Sendable {
    /// Every reachable state was expanded.
    case exhausted
    /// Every probe was settled first.
    case settled
    /// More than `maxStates`. The count is that of the levels that fit.
    case tooManyStates
    /// More than fit in `maxBytes`.
    case outOfMemory
    case stopped
  }

  package let ending: Ending
  /// For each probe, the labels that it saw.
  package let sightings: [[Sighting]]
  package let states: Int
  package let transitions: Int

  package func sighting(probe: Int, label: Int) -> Sighting? {
    sightings[probe].first { $0.label == label }
  }
}

extension Exploration {
  package var size: SearchSize { (states, transitions) }
}

extension Exploration.Ending {
  /// Why what the search did not see may be there all the same; nil if the search ended of itself.
  package var obstacle: String? {
    switch self {
    case .exhausted, .settled: nil
    case .tooManyStates: "the explorer reached --max-states"
    case .outOfMemory: "the explorer used up its share of the memory"
    case .stopped: "the explorer was stopped"
    }
  }
}
