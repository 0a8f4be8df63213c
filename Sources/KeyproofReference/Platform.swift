import KeyproofExplorer
import KeyproofLanguage

/// The release and the assumptions that a phone runs under. Asking an open one forks the search.
package struct Platform {
  package let oracle: Oracle

  /// What `circumstances` leaves open stays open.
  package init(_ circumstances: Circumstances) {
    var fixed: WorldConstraint = WorldConstraint()
    for unknown: Unknown in Unknown.allCases {
      fixed[unknown.index] = circumstances.answer(to: unknown)
    }
    oracle = Oracle(fixed: fixed)
  }

  /// Nothing is open: `world` answers each of `Unknown.allCases`.
  package init(world: [Bool]) { oracle = Oracle(fixed: WorldConstraint(world)) }

  func isAtLeast(_ milestone: Milestone) -> Bool {
    oracle.answer(to: Unknown.release(milestone).index)
  }

  func assumes(_ assumption: Assumption) -> Bool {
    oracle.answer(to: Unknown.assumption(assumption).index)
  }
}

extension WorldSets {
  /// Every release and choice of assumptions that the circumstances cover.
  package func universe(of circumstances: Circumstances) -> Worlds {
    var universe: Worlds = worlds(agreeingWith: Platform(circumstances).oracle.fixed)
    for (earlier, later) in Milestone.succession {
      universe = subtracting(
        subtracting(worlds(from: earlier), from: worlds(from: later)), from: universe)
    }
    return universe
  }

  /// The member with the newest release and, on that, the fewest departures from "false".
  package func likeliestWorld(in worlds: Worlds) -> [Bool]? {
    member(
      of: worlds, nearest: Unknown.allCases.map { if case .release = $0 { true } else { false } })
  }

  /// The worlds whose release is this milestone or later; all of them for nil.
  package func worlds(from milestone: Milestone?) -> Worlds {
    milestone.map { worlds(where: Unknown.release($0).index, is: true) } ?? .all
  }
}
