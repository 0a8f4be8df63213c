import KeyproofCore

/// A set of worlds. It means something only to the `WorldSets` that made it.
package struct Worlds: Hashable, Sendable, BitwiseCopyable {
  fileprivate let node: Int32

  package static let empty: Worlds = Worlds(node: 0)
  package static let all: Worlds = Worlds(node: 1)

  package var isEmpty: Bool { node == 0 }
}

/// Set algebra on worlds, as reduced decision diagrams: equal sets are equal values.
package final class WorldSets {
  private struct Fork: Hashable {
    let question: Int
    let no: Worlds
    let yes: Worlds

    func hash(into hasher: inout Hasher) {
      hasher.combine((Int(no.node) &<< 32 | Int(yes.node)) ^ question &<< 26)
    }
  }

  /// One remembered result of `choose`.
  struct Memo: BitwiseCopyable {
    static let slots: Int = 1 << 12

    var operands: (Worlds, Worlds, Worlds) = (.empty, .empty, .empty)
    var result: Worlds = .empty

    @inline(__always)
    static func slot(_ condition: Worlds, _ inside: Worlds, _ outside: Worlds) -> Int {
      let hash: Int =
        Int(condition.node) &* 12_582_917 &+ Int(inside.node) &* 4_256_249 &+ Int(outside.node)
        &* 741_457
      return (hash ^ hash >> 13) & (slots - 1)
    }
  }

  private var forks: [Fork] = Array(
    repeating: Fork(question: .max, no: .empty, yes: .empty), count: 2)
  private var setsByFork: [Fork: Worlds] = [:]
  private var memos: [Memo] = Array(repeating: Memo(), count: Memo.slots)

  package init() {}

  /// Roughly, with the room that its tables keep free.
  var bytes: Int { 80 * forks.count }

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
    let slot: Int = Memo.slot(condition, inside, outside)
    if memos[slot].operands == (condition, inside, outside) { return memos[slot].result }

    let question: Int = min(
      forks[Int(condition.node)].question, forks[Int(inside.node)].question,
      forks[Int(outside.node)].question)
    func side(_ answer: Bool) -> Worlds {
      choose(
        cofactor(condition, question, answer), cofactor(inside, question, answer),
        cofactor(outside, question, answer))
    }
    let result: Worlds = fork(question, no: side(false), yes: side(true))
    memos[slot] = Memo(operands: (condition, inside, outside), result: result)
    return result
  }

  private func cofactor(_ worlds: Worlds, _ question: Int, _ answer: Bool) -> Worlds {
    let top: Fork = forks[Int(worlds.node)]
    return top.question != question ? worlds : answer ? top.yes : top.no
  }

  private func fork(_ question: Int, no: Worlds, yes: Worlds) -> Worlds {
    if no == yes { return no }
    let fork: Fork = Fork(question: question, no: no, yes: yes)
    if let known: Worlds = setsByFork[fork] { return known }
    let made: Worlds = Worlds(node: Int32(forks.count))
    forks.append(fork)
    setsByFork[fork] = made
    return made
  }
}
