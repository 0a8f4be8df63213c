import Synchronization

/// A move or a label, with the answers that it rests on.
struct Edge: BitwiseCopyable {
  /// Nil for a move.
  let probe: Int32?
  /// The move, or the label seen.
  let detail: Int
  let answers: WorldConstraint
}

/// What all the shards of a search change: the sets of worlds, and the numbering of edges.
/// Each shard remembers the answers that it got here, so it seldom takes the lock.
final class SharedSearchState {
  let universe: Worlds
  /// To be read only between rounds.
  private(set) var edges: [Edge] = []
  private var edgeNumbers: StateTable = StateTable(width: 3)
  private let sets: WorldSets
  private let lock: Mutex<Void> = Mutex(())

  init(universe: Worlds, sets: WorldSets) {
    self.universe = universe
    self.sets = sets
  }

  /// The edge's number, and the worlds in which it holds.
  func register(_ edge: Edge) -> (number: Int32, worlds: Worlds) {
    locked {
      let number: Int = edgeNumbers.number(of: edge)
      if number == edges.count { edges.append(edge) }
      return (Int32(number), sets.intersection(sets.worlds(agreeingWith: edge.answers), universe))
    }
  }

  func choose(_ condition: Worlds, _ inside: Worlds, _ outside: Worlds) -> Worlds {
    locked { sets.choose(condition, inside, outside) }
  }

  private func locked<Result: Sendable>(_ work: () -> Result) -> Result {
    lock.withLock { _ in work() }
  }
}

/// One shard's way to the sets of worlds.
struct WorldAlgebra: ~Copyable {
  private let shared: SharedSearchState
  private let memos: UnsafeVector<WorldSets.Memo> = UnsafeVector(
    repeating: WorldSets.Memo(), count: WorldSets.Memo.slots)

  init(_ shared: SharedSearchState) { self.shared = shared }

  @inline(__always)
  func intersection(_ left: Worlds, _ right: Worlds) -> Worlds {
    left == right || left.isEmpty ? left : choose(left, right, .empty)
  }

  @inline(__always)
  func union(_ left: Worlds, _ right: Worlds) -> Worlds {
    left == right || left.isEmpty ? right : choose(left, .all, right)
  }

  @inline(__always)
  func subtracting(_ removed: Worlds, from worlds: Worlds) -> Worlds {
    removed.isEmpty ? worlds : choose(removed, .empty, worlds)
  }

  private func choose(_ condition: Worlds, _ inside: Worlds, _ outside: Worlds) -> Worlds {
    let slot: Int = WorldSets.Memo.slot(condition, inside, outside)
    if memos[slot].operands != (condition, inside, outside) {
      memos[slot] = WorldSets.Memo(
        operands: (condition, inside, outside), result: shared.choose(condition, inside, outside))
    }
    return memos[slot].result
  }
}

extension StateTable {
  /// For a table that is three words wide.
  mutating func number(of edge: Edge) -> Int {
    withUnsafeTemporaryAllocation(of: UInt64.self, capacity: 3) { key in
      key.initializeElement(at: 0, to: edge.answers.asked)
      key.initializeElement(at: 1, to: edge.answers.values)
      key.initializeElement(
        at: 2,
        to: UInt64(UInt32(bitPattern: edge.probe ?? -1)) << 32
          | UInt64(UInt32(bitPattern: Int32(edge.detail))))
      return number(of: key.baseAddress.unsafelyUnwrapped)
    }
  }
}
