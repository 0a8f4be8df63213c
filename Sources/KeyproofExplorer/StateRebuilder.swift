/// Names a state for all shards: its number in its shard, times the shards, plus that shard.
typealias StateID = Int32

/// How a state was first reached. With its key, it is all that a search keeps of the state.
struct Origin: BitwiseCopyable {
  /// Negative for the first state.
  let parent: StateID
  let edge: Int32
}

/// The origins of all the states of earlier levels. Nothing changes them during a level.
struct Ancestry {
  /// For each shard.
  let origins: [UnsafePointer<Origin>]
  let edges: [Edge]

  subscript(state: StateID) -> Origin {
    origins[Int(state) % origins.count][Int(state) / origins.count]
  }
}

/// Makes a state again, by the moves that first led to it.
///
/// It holds the state made last and its ancestors. Neighbours on a level share most of theirs, so
/// this takes few moves, and the frontier needs no memory.
struct StateRebuilder<Subject: Model> {
  private let model: Subject
  private var states: [Subject.State]
  private var trail: [StateID] = []
  private var descent: [StateID] = []

  init(_ model: Subject) {
    self.model = model
    states = [model.initialState]
  }

  /// Nil if a move cannot be taken again, as when it was cached under a wrong footprint.
  mutating func state(_ wanted: StateID, in ancestry: Ancestry) -> Subject.State? {
    // `trail` names all of `states` but the first.
    var held: Int = 0
    var ancestor: StateID = wanted
    while case let parent = ancestry[ancestor].parent, parent >= 0 {
      if let position: Int = trail.lastIndex(of: ancestor) {
        held = position + 1
        break
      }
      descent.append(ancestor)
      ancestor = parent
    }
    while trail.count > held {
      trail.removeLast()
      _ = states.removeLast()
    }
    let oracle: Oracle = model.oracle
    let open: WorldConstraint = oracle.fixed
    defer { oracle.fixed = open }
    while let child: StateID = descent.popLast() {
      let edge: Edge = ancestry.edges[Int(ancestry[child].edge)]
      oracle.fixed = open.adding(edge.answers)
      guard let next: Subject.State = model.next(states[states.count - 1], move: edge.detail) else {
        descent.removeAll()
        return nil
      }
      states.append(next)
      trail.append(child)
    }
    return states[states.count - 1]
  }
}
