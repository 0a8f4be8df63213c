/// A state that the search has numbered. It keeps no more of the state than how to make it again.
struct SearchNode {
  static var unexpanded: Int32 { -1 }

  /// The state whose expansion first gave this one, and the edge by which it did.
  let parent: Int32
  let edge: Int32
  var reached: Worlds = .empty
  /// Where its links start.
  var links: Int32 = unexpanded
}

/// A move or a label, with the answers that it rests on.
struct SearchEdge {
  let detail: Int
  let answers: Answers
  let worlds: Worlds
}

/// The search as it stands. Nothing changes it while expanders read it.
struct SearchView {
  let table: StateTable.Reader
  let nodes: UnsafeBufferPointer<SearchNode>
  let edges: UnsafeBufferPointer<SearchEdge>
  let isSettled: UnsafeBufferPointer<Bool>
  let universe: Worlds
  /// Also the moves that lead nowhere new.
  let wantsEveryMove: Bool
}

/// The moves and observations of some states, in order.
final class Expansion {
  struct Lead {
    /// A state's number, `unnumbered`, or the complement of a probe's.
    var target: Int32
    /// The move, or the label seen.
    let detail: Int
    let answers: Answers
  }

  static var unnumbered: Int32 { .max }

  var leads: [Lead] = []
  /// The key of each lead that is `unnumbered`.
  var keys: [UInt64] = []
  /// For each state, where its leads end, and how many moves it has.
  var states: [(end: Int, transitions: Int)] = []
}

/// Runs the model for a search. Each thread has its own, with a model of its own.
final class Expander<Subject: Model> {
  var onState: ((Int, Subject.State) -> Void)?

  private let model: Subject
  private let oracle: Oracle
  /// The state made last and its ancestors. Neighbours on a level share most of theirs, so making
  /// a state again takes few moves, and the frontier needs no memory.
  private var trail: [Subject.State]
  private var trailNumbers: [Int32] = [0]
  private var descent: [Int32] = []
  private var successors: [Expansion.Lead] = []
  private var packed: PackedState = PackedState()

  init(_ model: Subject) {
    self.model = model
    oracle = model.oracle
    trail = [model.initialState]
  }

  func expand(_ numbers: UnsafeBufferPointer<Int32>, in view: SearchView, into output: Expansion) {
    output.leads.removeAll(keepingCapacity: true)
    output.keys.removeAll(keepingCapacity: true)
    output.states.removeAll(keepingCapacity: true)
    for number: Int32 in numbers {
      let state: Subject.State = remake(number, in: view)
      onState?(Int(number), state)
      observe(state, in: view, into: output)
      packSuccessors(of: state)
      precondition(
        packed.words.count == successors.count * view.table.width,
        "states pack to different widths")
      packed.words.withUnsafeBufferPointer { sift($0, from: number, in: view, into: output) }
      output.states.append((output.leads.count, successors.count))
    }
  }

  private func remake(_ number: Int32, in view: SearchView) -> Subject.State {
    var ancestor: Int32 = number
    // A parent has a lower number than its children.
    while case let last = trailNumbers[trailNumbers.count - 1], last != ancestor {
      if last > ancestor {
        trail.removeLast()
        trailNumbers.removeLast()
      } else {
        descent.append(ancestor)
        ancestor = view.nodes[Int(ancestor)].parent
      }
    }
    let open: Answers = oracle.fixed
    while let child: Int32 = descent.popLast() {
      let edge: SearchEdge = view.edges[Int(view.nodes[Int(child)].edge)]
      oracle.fixed = open.adding(edge.answers)
      guard let next: Subject.State = model.next(trail[trail.count - 1], move: edge.detail) else {
        preconditionFailure("the model is not deterministic")
      }
      trail.append(next)
      trailNumbers.append(child)
    }
    oracle.fixed = open
    return trail[trail.count - 1]
  }

  private func observe(_ state: Subject.State, in view: SearchView, into output: Expansion) {
    for probe: Int in view.isSettled.indices where !view.isSettled[probe] {
      oracle.forEachBranch {
        guard let label: Int = model.observe(state, probe: probe) else { return }
        output.leads.append(
          Expansion.Lead(target: ~Int32(probe), detail: label, answers: oracle.branch))
      }
    }
  }

  private func packSuccessors(of state: Subject.State) {
    // In locals, which the compiler knows that no call can change.
    var (leads, keys): ([Expansion.Lead], PackedState) = ([], PackedState())
    swap(&leads, &successors)
    swap(&keys, &packed)
    leads.removeAll(keepingCapacity: true)
    keys.reset()
    var spare: Subject.State = state
    for move: Int in 0..<model.moveCount {
      repeat {
        guard model.packNext(state, spare: &spare, move: move, into: &keys) else { continue }
        keys.finish()
        leads.append(Expansion.Lead(target: 0, detail: move, answers: oracle.branch))
      } while oracle.takeNextBranch()
    }
    swap(&leads, &successors)
    swap(&keys, &packed)
  }

  /// Keeps the successors that some world may not have reached yet.
  private func sift(
    _ keys: UnsafeBufferPointer<UInt64>, from source: Int32, in view: SearchView,
    into output: Expansion
  ) {
    let table: StateTable.Reader = view.table
    successors.withUnsafeMutableBufferPointer { leads in
      // A loop with no branch, so that the processor waits for all these cache misses at once.
      for index: Int in leads.indices {
        leads[index].target = table.buckets[table.home(of: keys.address(index &* table.width))]
      }
      for index: Int in leads.indices {
        let key: UnsafePointer<UInt64> = keys.address(index &* table.width)
        var lead: Expansion.Lead = leads[index]
        if lead.target != StateTable.vacant && !table.state(Int(lead.target), has: key) {
          lead.target = table.buckets[table.bucket(for: key)]
        }
        if lead.target == StateTable.vacant {
          lead.target = Expansion.unnumbered
          for word: Int in 0..<table.width { output.keys.append(key[word]) }
        } else if lead.target == source || view.nodes[Int(lead.target)].reached == view.universe {
          if !view.wantsEveryMove { continue }
        }
        output.leads.append(lead)
      }
    }
  }
}

/// The threads that share one search.
package struct Crew {
  package typealias Work = (_ thread: Int, _ share: Int) -> Void

  let threads: Int
  let spread: (_ shares: Int, Work) -> Void

  /// `spread` does each share once and returns when all are done. No two calls that overlap may
  /// have the same number in `0..<threads`.
  package init(threads: Int, spread: @escaping (_ shares: Int, Work) -> Void) {
    self.threads = threads
    self.spread = spread
  }
}
