/// Makes a numbered state again, by the moves that first led to it.
///
/// It holds the state made last and its ancestors. Neighbours on a level share most of theirs, so
/// this takes few moves, and the frontier needs no memory.
struct Lineage<Subject: Model> {
  private let model: Subject
  private var states: [Subject.State]
  private var numbers: [Int32] = [0]
  private var descent: [Int32] = []

  init(_ model: Subject) {
    self.model = model
    states = [model.initialState]
  }

  mutating func state(_ number: Int32, in view: SearchView) -> Subject.State {
    var ancestor: Int32 = number
    // A parent has a lower number than its children.
    while case let last = numbers[numbers.count - 1], last != ancestor {
      if last > ancestor {
        states.removeLast()
        numbers.removeLast()
      } else {
        descent.append(ancestor)
        ancestor = view.nodes[Int(ancestor)].parent
      }
    }
    if descent.isEmpty { return states[states.count - 1] }
    let oracle: Oracle = model.oracle
    let open: Answers = oracle.fixed
    while let child: Int32 = descent.popLast() {
      let edge: SearchEdge = view.edges[Int(view.nodes[Int(child)].edge)]
      oracle.fixed = open.adding(edge.answers)
      guard let next: Subject.State = model.next(states[states.count - 1], move: edge.detail) else {
        preconditionFailure("a move that the search took cannot be taken again")
      }
      states.append(next)
      numbers.append(child)
    }
    oracle.fixed = open
    return states[states.count - 1]
  }
}
