/// A set of worlds. It means something only to the `WorldSets` that made it.
package struct Worlds: Hashable, Sendable, BitwiseCopyable {
  let node: Int32

  package static let empty: Worlds = Worlds(node: 0)
  package static let all: Worlds = Worlds(node: 1)

  package var isEmpty: Bool { node == 0 }
}

/// Set algebra on worlds, as reduced decision diagrams: equal sets are equal values.
package final class WorldSets {
  private struct Fork: BitwiseCopyable {
    let question: Int
    let no: Worlds
    let yes: Worlds
  }

  private var forks: UnsafeVector<Fork> = UnsafeVector(
    repeating: Fork(question: .max, no: .empty, yes: .empty), count: 2)
  /// Numbers the forks, but for the two constants.
  private var numbers: StateTable = StateTable(width: 2)
  private var cache: OperationCache = OperationCache()

  package init() {}

  var bytes: Int { forks.bytes + numbers.bytes + cache.bytes }

  /// The worlds that give these answers.
  package func worlds(agreeingWith answers: WorldConstraint) -> Worlds {
    var result: Worlds = .all
    var remaining: UInt64 = answers.asked
    while remaining != 0 {
      let question: Int = 63 - remaining.leadingZeroBitCount
      remaining ^= 1 << UInt64(question)
      result =
        answers[question] == true
        ? fork(question, no: .empty, yes: result) : fork(question, no: result, yes: .empty)
    }
    return result
  }

  package func worlds(where question: Int, is answer: Bool) -> Worlds {
    fork(question, no: answer ? .empty : .all, yes: answer ? .all : .empty)
  }

  package func intersection(_ left: Worlds, _ right: Worlds) -> Worlds {
    left == right ? left : choose(left, right, .empty)
  }

  package func union(_ left: Worlds, _ right: Worlds) -> Worlds {
    left == right ? left : choose(left, .all, right)
  }

  package func subtracting(_ removed: Worlds, from worlds: Worlds) -> Worlds {
    removed == worlds ? .empty : choose(removed, .empty, worlds)
  }

  package func isSubset(_ part: Worlds, of whole: Worlds) -> Bool {
    subtracting(whole, from: part).isEmpty
  }

  /// The member that keeps to `preferred` longest, in the order of the questions.
  package func member(of worlds: Worlds, nearest preferred: [Bool]) -> [Bool]? {
    guard !worlds.isEmpty else { return nil }
    var world: [Bool] = preferred
    var rest: Worlds = worlds
    while rest != .all {
      let top: Fork = forks[Int(rest.node)]
      if (world[top.question] ? top.yes : top.no).isEmpty { world[top.question].toggle() }
      rest = world[top.question] ? top.yes : top.no
    }
    return world
  }

  /// Rebuilds a set in another algebra, given its two constants and its if-then-else.
  package func fold<Result>(
    _ worlds: Worlds, empty: Result, all: Result,
    fork: (_ question: Int, _ no: Result, _ yes: Result) -> Result
  ) -> Result {
    var known: [Worlds: Result] = [.empty: empty, .all: all]
    func visit(_ set: Worlds) -> Result {
      if let result: Result = known[set] { return result }
      let top: Fork = forks[Int(set.node)]
      let result: Result = fork(top.question, visit(top.no), visit(top.yes))
      known[set] = result
      return result
    }
    return visit(worlds)
  }

  /// The worlds of `inside` that are in `condition`, and those of `outside` that are not.
  package func choose(_ condition: Worlds, _ inside: Worlds, _ outside: Worlds) -> Worlds {
    if condition == .all || inside == outside { return inside }
    if condition == .empty { return outside }
    if inside == .all && outside == .empty { return condition }
    let key: OperationCache.Key = .init(condition.node, inside.node, outside.node)
    if let known: Int32 = cache.result(of: key) { return Worlds(node: known) }

    let question: Int = min(
      forks[Int(condition.node)].question, forks[Int(inside.node)].question,
      forks[Int(outside.node)].question)
    func side(_ answer: Bool) -> Worlds {
      choose(
        cofactor(condition, question, answer), cofactor(inside, question, answer),
        cofactor(outside, question, answer))
    }
    let result: Worlds = fork(question, no: side(false), yes: side(true))
    return Worlds(node: cache.remember(result.node, of: key))
  }

  private func cofactor(_ worlds: Worlds, _ question: Int, _ answer: Bool) -> Worlds {
    let top: Fork = forks[Int(worlds.node)]
    return top.question != question ? worlds : answer ? top.yes : top.no
  }

  private func fork(_ question: Int, no: Worlds, yes: Worlds) -> Worlds {
    if no == yes { return no }
    let key: (UInt64, UInt64) = (UInt64(question), UInt64(no.node) << 32 | UInt64(yes.node))
    let number: Int = withUnsafePointer(to: key) {
      $0.withMemoryRebound(to: UInt64.self, capacity: 2) { 2 + numbers.number(of: $0) }
    }
    if number == forks.count { forks.append(Fork(question: question, no: no, yes: yes)) }
    return Worlds(node: Int32(number))
  }
}
