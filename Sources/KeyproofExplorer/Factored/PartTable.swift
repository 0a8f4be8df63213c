/// What the model has said of the values of one part, so that it is asked only once.
final class PartTable {
  /// What a change makes of a value, in some worlds.
  struct Result: BitwiseCopyable {
    let value: Int32
    let worlds: Worlds
  }

  /// Stands for one change to this part.
  struct Effect: Equatable, BitwiseCopyable {
    fileprivate let column: Int32

    /// Leaves each value as it is.
    static let none: Effect = Effect(column: -1)
  }

  private struct Column: BitwiseCopyable {
    let change: Int
    /// For each value: its result in all worlds; else `unknown`, or where its `results` start, as
    /// the complement.
    var entries: UnsafeMutablePointer<Int32>?
    var count: Int = 0
  }

  private static let unknown: Int32 = .min

  private let model: any FactoredModel
  private let part: Int
  private let sets: WorldSets
  private let budget: Budget
  /// For each value, one for each `Closeness`.
  private var views: UnsafeVector<Int32> = UnsafeVector()
  private var effects: [Int: Effect] = [:]
  private var columns: UnsafeVector<Column> = UnsafeVector()
  /// Runs of results, each ended by one that holds in no world.
  private var results: UnsafeVector<Result> = UnsafeVector()

  init(of part: Int, in model: any FactoredModel, sets: WorldSets, budget: Budget) {
    (self.model, self.part, self.sets, self.budget) = (model, part, sets, budget)
  }

  deinit { for index: Int in 0..<columns.count { columns[index].entries?.deallocate() } }

  var bytes: Int {
    (0..<columns.count).reduce(views.bytes + results.bytes) { $0 + 4 * columns[$1].count }
  }

  func effect(of change: Int?) -> Effect {
    guard let change: Int else { return .none }
    if let known: Effect = effects[change] { return known }
    effects[change] = Effect(column: Int32(columns.count))
    columns.append(Column(change: change))
    return Effect(column: Int32(columns.count - 1))
  }

  @inline(__always)
  func view(of value: Int32, closeness: Closeness) -> Int32 {
    let index: Int = 2 &* Int(value) &+ closeness.rawValue
    views.cover(index, with: Self.unknown)
    if views[index] == Self.unknown {
      views[index] = Int32(model.view(of: Int(value), in: part, closeness: closeness))
    }
    return views[index]
  }

  func isMarked(_ value: Int32) -> Bool { model.isMarked(Int(value), in: part) }

  @inline(__always)
  func forEachResult(
    of effect: Effect, on value: Int32, _ body: (Result) throws(Exploration.Ending) -> Void
  ) throws(Exploration.Ending) {
    if effect == .none { return try body(Result(value: value, worlds: .all)) }
    let column: Column = columns[Int(effect.column)]
    var entry: Int32 =
      value < column.count ? column.entries.unsafelyUnwrapped[Int(value)] : Self.unknown
    if entry == Self.unknown { entry = try learn(effect, on: value) }
    if entry >= 0 { return try body(Result(value: entry, worlds: .all)) }
    var index: Int = Int(~entry)
    while !results[index].worlds.isEmpty {
      try body(results[index])
      index &+= 1
    }
  }

  private func learn(_ effect: Effect, on value: Int32) throws(Exploration.Ending) -> Int32 {
    try budget.spendRun()
    let first: Int = results.count
    let (oracle, change): (Oracle, Int) = (model.oracle, columns[Int(effect.column)].change)
    oracle.forEachBranch {
      model.apply(change, to: Int(value), in: part) { next in
        let worlds: Worlds = sets.worlds(agreeingWith: oracle.branch)
        guard let same: Int = (first..<results.count).first(where: { results[$0].value == next })
        else { return results.append(Result(value: Int32(next), worlds: worlds)) }
        results[same] = Result(value: Int32(next), worlds: sets.union(results[same].worlds, worlds))
      }
    }
    var entry: Int32 = ~Int32(first)
    if results.count == first + 1 && results[first].worlds == .all {
      entry = results[first].value
      results.keepFirst(first)
    } else {
      results.append(Result(value: 0, worlds: .empty))
    }
    entries(of: effect, covering: Int(value))[Int(value)] = entry
    return entry
  }

  private func entries(of effect: Effect, covering value: Int) -> UnsafeMutablePointer<Int32> {
    let old: Column = columns[Int(effect.column)]
    if let entries: UnsafeMutablePointer<Int32> = old.entries, value < old.count { return entries }
    let count: Int = 16 + value + value / 2
    let entries: UnsafeMutablePointer<Int32> = .allocate(capacity: count)
    entries.initialize(repeating: Self.unknown, count: count)
    if let known: UnsafeMutablePointer<Int32> = old.entries {
      entries.update(from: known, count: old.count)
    }
    old.entries?.deallocate()
    columns[Int(effect.column)] = Column(change: old.change, entries: entries, count: count)
    return entries
  }
}
