/// What the model has said of the values of one part, so that it is asked only once.
final class PartTable {
  /// What a change makes of a value, in some worlds.
  struct Result: BitwiseCopyable {
    let value: Int32
    let worlds: Worlds
  }

  /// What one change makes of each value.
  final class Effect {
    fileprivate let change: Int
    /// For each value: its result in all worlds; else `unknown`, or a span of `results` as its complement.
    fileprivate var entries: UnsafeVector<Int32> = UnsafeVector()

    fileprivate init(of change: Int) { self.change = change }
  }

  private static let unknown: Int32 = .min

  private let model: any FactoredModel
  private let part: Int
  private let sets: WorldSets
  private let budget: Budget
  /// For each value, one for each `Closeness`.
  private var views: UnsafeVector<Int32> = UnsafeVector()
  private var effects: [Int: Effect] = [:]
  /// Runs of results, each ended by one that holds in no world.
  private var results: UnsafeVector<Result> = UnsafeVector()

  init(of part: Int, in model: any FactoredModel, sets: WorldSets, budget: Budget) {
    (self.model, self.part, self.sets, self.budget) = (model, part, sets, budget)
  }

  var bytes: Int { effects.values.reduce(views.bytes + results.bytes) { $0 + $1.entries.bytes } }

  func effect(of change: Int) -> Effect {
    if let known: Effect = effects[change] { return known }
    let made: Effect = Effect(of: change)
    effects[change] = made
    return made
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

  /// Without an effect, the value stays as it is.
  @inline(__always)
  func forEachResult(
    of effect: Effect?, on value: Int32, _ body: (Result) throws(Exploration.Ending) -> Void
  ) throws(Exploration.Ending) {
    guard let effect: Effect else { return try body(Result(value: value, worlds: .all)) }
    effect.entries.cover(Int(value), with: Self.unknown)
    if effect.entries[Int(value)] == Self.unknown { try learn(effect, on: value) }
    let entry: Int32 = effect.entries[Int(value)]
    if entry >= 0 { return try body(Result(value: entry, worlds: .all)) }
    var index: Int = Int(~entry)
    while !results[index].worlds.isEmpty {
      try body(results[index])
      index &+= 1
    }
  }

  private func learn(_ effect: Effect, on value: Int32) throws(Exploration.Ending) {
    try budget.spend()
    let first: Int = results.count
    let oracle: Oracle = model.oracle
    oracle.forEachBranch {
      guard let next: Int = model.value(after: effect.change, of: Int(value), in: part) else {
        return
      }
      let worlds: Worlds = sets.worlds(agreeingWith: oracle.branch)
      if let same: Int = (first..<results.count).first(where: { results[$0].value == next }) {
        results[same] = Result(value: Int32(next), worlds: sets.union(results[same].worlds, worlds))
      } else {
        results.append(Result(value: Int32(next), worlds: worlds))
      }
    }
    if results.count == first + 1 && results[first].worlds == .all {
      effect.entries[Int(value)] = results[first].value
      results.keepFirst(first)
    } else {
      effect.entries[Int(value)] = ~Int32(first)
      results.append(Result(value: 0, worlds: .empty))
    }
  }
}
