/// The states that one shard owns: their keys, their origins and the worlds that reach them.
final class ReachedStates {
  /// A state that more worlds have reached since it was last expanded.
  struct Visit: BitwiseCopyable {
    let state: Int32
    /// The worlds that had reached it by then.
    let before: Worlds
  }

  /// So few arrivals are looked up at a time that what is fetched for them stays in the cache.
  static let batch: Int = 1024

  private(set) var table: StateTable
  private(set) var reached: UnsafeVector<Worlds> = UnsafeVector()
  /// Other shards read these during a level, so new ones wait in `newOrigins`.
  private(set) var origins: UnsafeVector<Origin> = UnsafeVector()
  /// It takes in no more messages.
  var isFull: Bool = false
  /// Told of each arrival, with the number of its state.
  var onArrival: ((ShardMessages.Arrival, Int) -> Void)?

  private let universe: Worlds
  private var newOrigins: UnsafeVector<Origin> = UnsafeVector()
  private var nextLevel: UnsafeVector<Visit> = UnsafeVector()
  private var isOnNextLevel: UnsafeVector<Bool> = UnsafeVector()
  /// The states that some world has yet to reach.
  private var partialCount: Int = 0
  /// For each arrival of a batch, its state's number; -1 unless `lookUp` found it.
  private let found: UnsafeVector<Int32> = UnsafeVector(repeating: -1, count: batch)

  init(keyWidth: Int, universe: Worlds) {
    table = StateTable(width: keyWidth)
    self.universe = universe
  }

  var bytes: Int {
    table.bytes + reached.bytes + origins.bytes + newOrigins.bytes + isOnNextLevel.bytes
      + 2 * nextLevel.bytes
  }

  /// A vector that doubles is in memory twice for a moment, while pages never touched cost nothing.
  func reserve(states: Int) {
    table.reserve(states: states)
    reached.reserve(states)
    origins.reserve(states)
  }

  /// Hands over the visits that are due, and publishes the origins of their states.
  func closeLevel(_ visit: (Visit) -> Void) {
    origins.append(newOrigins.start, count: newOrigins.count)
    newOrigins.keepFirst(0)
    for index: Int in 0..<nextLevel.count {
      isOnNextLevel[Int(nextLevel[index].state)] = false
      visit(nextLevel[index])
    }
    nextLevel.keepFirst(0)
  }

  /// Numbers the new states, in order, and empties the messages.
  func takeIn(_ messages: inout ShardMessages, with algebra: borrowing WorldAlgebra) {
    let found: UnsafeMutablePointer<Int32> = found.start
    for start: Int in stride(from: 0, to: isFull ? 0 : messages.count, by: Self.batch) {
      let count: Int = min(Self.batch, messages.count - start)
      if table.count > 0 { lookUp(messages, from: start, count: count) }
      let foundAreDone: Bool = partialCount == 0 && onArrival == nil
      for index: Int in 0..<count where found[index] < 0 || !foundAreDone {
        let arrival: ShardMessages.Arrival = messages[start &+ index]
        let state: Int =
          found[index] >= 0
          ? Int(found[index])
          : table.number(of: messages.key(at: start &+ index), hash: arrival.hash)
        arrive(arrival, at: state, with: algebra)
      }
    }
    messages.removeAll()
  }

  @inline(__always)
  private func arrive(
    _ arrival: ShardMessages.Arrival, at state: Int, with algebra: borrowing WorldAlgebra
  ) {
    if state == reached.count {
      reached.append(.empty)
      isOnNextLevel.append(false)
      newOrigins.append(arrival.origin)
      partialCount += 1
    }
    onArrival?(arrival, state)
    let before: Worlds = reached[state]
    if before == universe { return }
    let after: Worlds = algebra.union(before, arrival.worlds)
    if after == before { return }
    reached[state] = after
    if after == universe { partialCount -= 1 }
    if isOnNextLevel[state] { return }
    isOnNextLevel[state] = true
    nextLevel.append(Visit(state: Int32(state), before: before))
  }

  /// Finds most of the keys that are in the table. There is a pass for each read that is likely to
  /// miss the processor's cache: with no branch in such a pass, it waits for many misses at once.
  private func lookUp(_ messages: borrowing ShardMessages, from start: Int, count: Int) {
    let table: StateTable.Reader = table.reader
    let found: UnsafeMutablePointer<Int32> = found.start
    // Only brings the buckets into the cache.
    for index: Int in 0..<count {
      found[index] = Int32(
        truncatingIfNeeded: table.state(in: messages[start &+ index].hash & table.mask))
    }
    for index: Int in 0..<count {
      let hash: UInt32 = messages[start &+ index].hash
      found[index] = Int32(
        truncatingIfNeeded: table.state(in: table.likelyBucket(for: hash, from: hash)))
    }
    for index: Int in 0..<count {
      let isIt: Bool = table.state(Int(max(found[index], 0)), has: messages.key(at: start &+ index))
      found[index] |= isIt ? 0 : -1
    }
  }
}
