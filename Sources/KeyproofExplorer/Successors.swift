/// Where the actions of one state lead, and every edge that its shard has met.
final class Successors {
  struct Entry: BitwiseCopyable {
    let edge: Edge
    /// Its number for all shards.
    let sharedNumber: Int32
    /// Where it holds. Empty also once following it can teach the search nothing more.
    var worlds: Worlds
  }

  private struct Joint: Hashable {
    let edge: Int32
    let worlds: Worlds
  }

  /// For each successor, the position of its edge in `entries`.
  var edges: UnsafeVector<Int32> = UnsafeVector()
  /// For each successor, the key that it leads to. A probe's is the state's own.
  var keys: UnsafeVector<UInt64> = UnsafeVector()
  private(set) var entries: UnsafeVector<Entry> = UnsafeVector()
  private var others: StateTable = StateTable(width: 3)
  private var positionsOfOthers: UnsafeVector<Int> = UnsafeVector()
  private var joints: [Joint: Int32] = [:]
  private let shared: SharedSearchState
  private let algebra: WorldAlgebra

  /// A move that asks no question has its own number as its position.
  init(moveCount: Int, shared: SharedSearchState) {
    self.shared = shared
    algebra = WorldAlgebra(shared)
    for move: Int in 0..<moveCount {
      enter(Edge(probe: nil, detail: move, answers: WorldConstraint()))
    }
  }

  func removeAll() {
    edges.keepFirst(0)
    keys.keepFirst(0)
  }

  func append(_ edge: Edge, to key: UnsafePointer<UInt64>, width: Int) {
    var position: Int = edge.detail
    if edge.probe != nil || edge.answers.asked != 0 {
      let number: Int = others.number(of: edge)
      if number == positionsOfOthers.count {
        positionsOfOthers.append(entries.count)
        enter(edge)
      }
      position = positionsOfOthers[number]
    }
    if entries[position].worlds.isEmpty { return }
    edges.append(Int32(position))
    keys.append(key, count: width)
  }

  /// An entry for two moves that lead to the same state: the first's edge, in the worlds of both.
  func join(_ first: Int32, _ second: Int32) -> Int32 {
    var joined: Entry = entries[Int(first)]
    joined.worlds = algebra.union(joined.worlds, entries[Int(second)].worlds)
    if joined.worlds == entries[Int(first)].worlds { return first }
    let name: Joint = Joint(edge: joined.sharedNumber, worlds: joined.worlds)
    if let known: Int32 = joints[name] { return known }
    joints[name] = Int32(entries.count)
    entries.append(joined)
    return Int32(entries.count - 1)
  }

  private func enter(_ edge: Edge) {
    let (number, worlds): (Int32, Worlds) = shared.register(edge)
    entries.append(Entry(edge: edge, sharedNumber: number, worlds: worlds))
  }
}
