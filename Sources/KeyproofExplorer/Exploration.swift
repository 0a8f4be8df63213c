import KeyproofCore

/// When a search gives up.
package struct SearchLimits: Sendable {
  /// The states that it may store, which can be far fewer than those that it covers.
  package var maxStates: Int
  /// For the search's own tables.
  package var maxBytes: Int = 2 << 30
  /// As `FactoredSearch.work` measures it. More ends that search as too many states do.
  package var maxWork: Int = .max
  package var shouldStop: @Sendable () -> Bool
  /// Told now and then how many states a long search has stored.
  package var onProgress: @Sendable (Int) -> Void = { _ in }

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
    var limits: SearchLimits = SearchLimits(maxStates: maxStates, shouldStop: shouldStop)
    (limits.onProgress, limits.maxWork) = (onSearchProgress, maxWork)
    return limits
  }
}

/// A label that a probe saw.
package struct Sighting {
  package let probe: Int
  package let label: Int
  /// The fewest moves after which it is seen, in any world.
  package internal(set) var depth: Int = 0
  /// The worlds in which it is seen after `depth` moves.
  package internal(set) var nearestWorlds: Worlds = .empty
  /// The worlds in which it was seen at all: every such world, if the probe ran to the end.
  package internal(set) var worlds: Worlds = .empty
}

/// What a search found.
package struct Exploration {
  package enum Ending: Error, Hashable {
    /// Every reachable state was expanded.
    case exhausted
    /// Every probe was settled first.
    case settled
    /// It had to store more than `maxStates`.
    case tooManyStates
    /// More than fit in `maxBytes`.
    case outOfMemory
    case stopped
    /// A factored model did what it had declared that it would not.
    case modelAtFault
  }

  package let ending: Ending
  /// For each probe, the labels that it saw.
  package let sightings: [[Sighting]]
  /// The states covered, up to `Int.max`.
  package let states: Int
  /// The pairs of a state and a move that can be taken from it, up to `Int.max`.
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
    case .tooManyStates: "the explorer reached --max-states, so a higher limit may help"
    case .outOfMemory: "the explorer used up its share of the memory, so a lower --jobs may help"
    case .stopped: "the explorer was stopped, so a longer --timeout may help"
    case .modelAtFault:
      "a step went beyond the parts that the explorer expected. This is a bug in keyproof"
    }
  }
}
