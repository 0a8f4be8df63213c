/// A state that the search has numbered. It keeps no more of the state than how to make it again.
struct SearchNode: BitwiseCopyable {
  static var unexpanded: Int32 { -1 }

  /// The state whose expansion first gave this one, and the edge by which it did.
  let parent: Int32
  let edge: Int32
  var reached: Worlds = .empty
  /// Where its links start.
  var links: Int32 = unexpanded
}

/// A move or a label, with the answers that it rests on.
struct SearchEdge: BitwiseCopyable {
  let detail: Int
  let answers: Answers
  let worlds: Worlds
}

/// The search as it stands. Nothing changes it while expanders read it.
struct SearchView {
  let table: StateTable.Reader
  let nodes: UnsafePointer<SearchNode>
  let edges: UnsafePointer<SearchEdge>
  let isSettled: UnsafePointer<Bool>
  let universe: Worlds
  /// Some state has been reached in fewer worlds than all.
  let hasPartialStates: Bool
  /// Also the moves that lead nowhere new.
  let wantsEveryMove: Bool
}

/// The edges that one expander has met, under numbers of its own.
final class EdgeBook {
  struct Entry: BitwiseCopyable {
    /// Nil for a move.
    let probe: Int32?
    /// The move, or the label seen.
    let detail: Int
    let answers: Answers
    /// The search's number for it, once the search has met it.
    var searchEdge: Int32 = -1
    /// Following it can teach the search nothing more.
    var isSpent: Bool = false
  }

  private(set) var entries: Pile<Entry> = Pile()
  private let moveCount: Int
  private let others: StateTable = StateTable(width: 3)

  /// A move that asks no question has its own number.
  init(moveCount: Int) {
    self.moveCount = moveCount
    for move: Int in 0..<moveCount {
      entries.append(Entry(probe: nil, detail: move, answers: Answers()))
    }
  }

  @inline(__always)
  func number(probe: Int32?, detail: Int, answers: Answers) -> Int32 {
    if probe == nil && answers.asked == 0 { return Int32(truncatingIfNeeded: detail) }
    let number: Int =
      moveCount + others.number(of: answers, Int(probe ?? -1) << 32 | detail & 0xFFFF_FFFF)
    if number == entries.count {
      entries.append(Entry(probe: probe, detail: detail, answers: answers))
    }
    return Int32(number)
  }
}

extension StateTable {
  /// For a table that is three words wide.
  func number(of answers: Answers, _ detail: Int) -> Int {
    withUnsafeTemporaryAllocation(of: UInt64.self, capacity: 3) { key in
      key.initializeElement(at: 0, to: answers.asked)
      key.initializeElement(at: 1, to: answers.values)
      key.initializeElement(at: 2, to: UInt64(truncatingIfNeeded: detail))
      return number(of: key.baseAddress.unsafelyUnwrapped)
    }
  }
}

/// The moves and observations of some states, in order.
final class Expansion {
  struct Lead: BitwiseCopyable {
    /// A state's number, `unnumbered`, or the complement of a probe's.
    var target: Int32
    /// Its number in `book`.
    let edge: Int32
  }

  struct Source: BitwiseCopyable {
    /// Where its leads end.
    var end: Int
    let transitions: Int
  }

  static var unnumbered: Int32 { .max }

  var book: EdgeBook = EdgeBook(moveCount: 0)
  var sources: Pile<Source> = Pile()
  var leads: Pile<Lead> = Pile()
  /// A key for each lead. After `sift`, only for those that are still `unnumbered`.
  var keys: Pile<UInt64> = Pile()

  func removeAll() {
    sources.keepFirst(0)
    leads.keepFirst(0)
    keys.keepFirst(0)
  }
}
