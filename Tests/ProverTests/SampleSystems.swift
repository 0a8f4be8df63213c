import KeyproofProver
import TestSupport

/// A counter from zero to its cap, one step at a time.
func counter(width: Int, cap: Int, name: String = "tick") -> (TransitionSystem, Number) {
  let circuit = Circuit()
  let count = Number(bits: (0..<width).map { _ in circuit.variable(name) })
  let system = TransitionSystem(
    circuit: circuit, constants: [], admissible: true, variables: count.bits,
    initial: Number(0, width: width).bits,
    moves: [.init(name: name, enabled: true, next: count.adding(1, cappedAt: cap).bits)])
  return (system, count)
}

/// More pigeons than holes, each in a hole of its own: false, and very hard to refute.
func pigeonhole(holes: Int) -> (TransitionSystem, Term) {
  let circuit = Circuit()
  let seats = (0...holes).map { _ in (0..<holes).map { _ in circuit.variable("seat") } }
  let system = TransitionSystem(
    circuit: circuit, constants: seats.flatMap { $0 }, admissible: true, variables: [],
    initial: [], moves: [])
  let alone = (0..<holes).map { hole in Term.exactlyOne(seats.map { $0[hole] }) }
  return (system, .all(seats.map(Term.any) + alone))
}

/// A system small enough to search state by state.
struct RandomSystem {
  let system: TransitionSystem
  let goal: Term

  init(seed: Int) {
    var random = SeededRandom(seed: UInt64(seed))
    let circuit = Circuit()
    let constants = (0..<random.below(4)).map { circuit.variable("c\($0)") }
    let variables = (0..<2 + random.below(5)).map { circuit.variable("v\($0)") }
    func term(_ leaves: [Term], depth: Int) -> Term {
      if leaves.isEmpty { return Term(random.below(4) > 0) }
      if depth == 0 { return random.pick(leaves).iff(Term(random.below(2) == 0)) }
      let (left, right) = (term(leaves, depth: depth - 1), term(leaves, depth: depth - 1))
      return random.pick([left && right, left || right, left.iff(right), left])
    }
    let inputs = constants + variables
    let moves = (0..<random.below(9)).map { _ in
      TransitionSystem.Move(
        name: "move", enabled: term(inputs, depth: 1),
        next: variables.map { random.below(3) == 0 ? term(inputs, depth: random.below(3)) : $0 })
    }
    system = TransitionSystem(
      circuit: circuit, constants: constants, admissible: term(constants, depth: 2),
      variables: variables,
      initial: variables.map { _ in term(random.below(5) == 0 ? constants : [], depth: 0) },
      moves: moves)
    goal = .all(variables.map { random.below(4) == 0 ? term(inputs, depth: 1) : !$0 })
  }

  /// The first shortest trace under these constants, by breadth-first search.
  func shortestTrace(under constants: [Bool]) -> [Int]? {
    func value(_ terms: [Term], in state: [Term]) -> [Term] {
      let pairs = zip(system.constants + system.variables, constants.map { Term($0) } + state)
      return system.circuit.substitute(terms, with: Dictionary(uniqueKeysWithValues: pairs))
    }
    guard value([system.admissible], in: []) == [Term(true)] else { return nil }
    var queue = [(state: value(system.initial, in: []), trace: [Int]())]
    var seen: Set = [queue[0].state]
    while !queue.isEmpty {
      let (state, trace) = queue.removeFirst()
      if value([goal], in: state) == [Term(true)] { return trace }
      for (index, move) in system.moves.enumerated()
      where value([move.enabled], in: state) == [Term(true)] {
        let next = value(move.next, in: state)
        if seen.insert(next).inserted { queue.append((next, trace + [index])) }
      }
    }
    return nil
  }
}

extension Reachability {
  var witness: Witness? { if case .reached(let witness) = self { witness } else { nil } }
  var certificate: Certificate? { if case .unreachable(let proof) = self { proof } else { nil } }
  var reason: String? { if case .unknown(let reason) = self { reason } else { nil } }
}
