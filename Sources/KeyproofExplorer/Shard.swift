/// One thread's share of a search. It expands the states that it owns, and posts each successor to
/// the shard that owns that.
final class Shard {
  /// What is the same for all the shards of a search.
  struct Plan {
    let shardCount: Int
    let keyBits: Int
    let keyWidth: Int
    /// The bits that decide which shard owns a state.
    let home: [UInt64]
    let probeCount: Int
    /// The bytes that each shard may cache.
    let cacheBudget: Int
    let usesFootprints: Bool
    /// Every state is announced, and nothing is cached.
    let isWatched: Bool
  }

  private struct Visit: BitwiseCopyable {
    let state: Int32
    /// Those that newly reach it.
    let worlds: Worlds
    let isFirst: Bool
  }

  let states: ReachedStates
  let algebra: WorldAlgebra
  /// By the shard that it is for, and that it is from. The search swaps them between rounds.
  let outgoing: Mailboxes
  let incoming: Mailboxes
  private(set) var sightings: Sightings
  private(set) var transitions: Int = 0
  /// A footprint has proved wrong, so nothing that it found counts.
  private(set) var wasMisled: Bool = false

  private let index: Int
  private let plan: Plan
  private let universe: Worlds
  private let expander: Expander
  private let successors: Successors
  private let home: UnsafeVector<UInt64>
  private var level: UnsafeVector<Visit> = UnsafeVector()
  private var visited: Int = 0
  private var depth: Int = -1

  init(_ index: Int, of plan: Plan, runner: any ActionRunner, shared: SharedSearchState) {
    self.index = index
    self.plan = plan
    universe = shared.universe
    states = ReachedStates(keyWidth: plan.keyWidth, universe: universe)
    algebra = WorldAlgebra(shared)
    outgoing = Mailboxes(count: plan.shardCount, keyWidth: plan.keyWidth)
    incoming = Mailboxes(count: plan.shardCount, keyWidth: plan.keyWidth)
    sightings = Sightings(probeCount: plan.probeCount)
    expander = Expander(runner, plan: plan)
    successors = Successors(moveCount: runner.moveCount, shared: shared)
    home = UnsafeVector(repeating: 0, count: plan.keyWidth)
    for (word, bits) in plan.home.enumerated() where plan.shardCount > 1 { home[word] = bits }
  }

  var runner: any ActionRunner { expander.runner }
  var visitsLeft: Int { level.count - visited }
  var bytes: Int { states.bytes + level.bytes + expander.bytes }

  @inline(__always)
  func owner(of key: UnsafePointer<UInt64>) -> Int {
    var mixed: UInt64 = 0
    eachWord(of: plan.keyWidth) { mixed = mixing(key[$0] & home[$0], into: mixed) }
    return (Int(truncatingIfNeeded: mixed & 0xFFFF) &* plan.shardCount) &>> 16
  }

  func takeInMail() {
    for from: Int in 0..<plan.shardCount { states.takeIn(&incoming.boxes[from], with: algebra) }
  }

  func startLevel() {
    level.keepFirst(0)
    (visited, depth) = (0, depth + 1)
    states.closeLevel { visit in
      let worlds: Worlds = algebra.subtracting(visit.before, from: states.reached[Int(visit.state)])
      level.append(Visit(state: visit.state, worlds: worlds, isFirst: visit.before.isEmpty))
    }
  }

  /// Expands up to so many more states of the level.
  func visit(_ most: Int) {
    let end: Int = min(visited + most, level.count)
    let (expander, successors): (Expander, Successors) = (expander, successors)
    let own: UnsafeMutablePointer<ShardMessages> = outgoing.boxes + index
    while visited < end {
      let visit: Visit = level[visited]
      let source: Source = Source(
        id: visit.state * StateID(plan.shardCount) + StateID(index),
        key: states.table.reader.key(of: Int(visit.state)), width: plan.keyWidth)
      successors.removeAll()
      let found: Int? = expander.expand(
        source, isFirstVisit: visit.isFirst, inAllWorlds: visit.worlds == universe, into: successors
      )
      guard let found: Int else {
        wasMisled = true
        return
      }
      if visit.isFirst { transitions += found }
      follow(successors, from: source, in: visit.worlds)
      visited += 1
      if own.pointee.count > ReachedStates.batch / 2 || visited == end {
        states.takeIn(&own.pointee, with: algebra)
      }
    }
  }

  @inline(__always)
  private func follow(_ successors: Successors, from source: Source, in worlds: Worlds) {
    let (universe, boxes): (Worlds, UnsafeMutablePointer<ShardMessages>) = (
      universe, outgoing.boxes
    )
    let (index, home): (Int, UnsafeMutablePointer<UInt64>) = (index, home.start)
    let entries: UnsafeMutablePointer<Successors.Entry> = successors.entries.start
    let edges: UnsafeMutablePointer<Int32> = successors.edges.start
    let keys: UnsafePointer<UInt64> = UnsafePointer(successors.keys.start)
    for successor: Int in 0..<successors.edges.count {
      let entry: UnsafeMutablePointer<Successors.Entry> = entries + Int(edges[successor])
      var shared: Worlds = worlds
      if entry.pointee.worlds != universe {
        shared = algebra.intersection(entry.pointee.worlds, worlds)
        if shared.isEmpty { continue }
      }
      if entry.pointee.edge.probe != nil {
        sight(&entry.pointee, at: source.id, in: shared)
        continue
      }
      let key: UnsafePointer<UInt64> = keys + successor &* source.width
      let origin: Origin = Origin(parent: source.id, edge: entry.pointee.sharedNumber)
      var moved: UInt64 = 0
      eachWord(of: source.width) { moved |= (key[$0] ^ source.key[$0]) & home[$0] }
      boxes[moved == 0 ? index : owner(of: key)].post(
        key, width: source.width, from: origin, in: shared)
    }
  }

  private func sight(_ entry: inout Successors.Entry, at state: StateID, in worlds: Worlds) {
    guard let probe: Int32 = entry.edge.probe, !runner.isSettled[Int(probe)] else {
      entry.worlds = .empty
      return
    }
    let sighting: Sighting = Sighting(
      label: entry.edge.detail, depth: depth, nearestWorlds: worlds, worlds: worlds,
      firstState: state)
    let known: Worlds = sightings.add(sighting, probe: Int(probe), with: algebra)
    entry.worlds = algebra.subtracting(known, from: entry.worlds)
  }
}
