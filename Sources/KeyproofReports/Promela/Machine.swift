import KeyproofLanguage
import KeyproofProver
import KeyproofReference
import KeyproofRules

/// One of the explorer's searches, taken from the rules. No code of the reference runs here.
struct Machine {
  struct Variable {
    let name: String
    let term: Term
    let initial: Bool
  }

  struct Goal {
    var premise: Term
    var target: Term
    let isPossibility: Bool
  }

  private(set) var variables: [Variable] = []
  /// Each move has a next value for each of `variables`.
  var moves: [TransitionSystem.Move] = []
  /// One for each of the search's claims.
  private(set) var goals: [Goal] = []
  /// One for each of `Unknown.allCases`: a variable if it is open, else its answer.
  let unknowns: [Term]
  let setting: KeychainModel.Setting
  /// The first of `variables` stand for these.
  let facts: [Fact]
  private let positions: [Fact: Int]
  private let circuit: Circuit

  init(_ task: SearchTask) {
    let obligations: [Obligation] = task.claims.map { claim in
      Obligation(
        Problem(
          catalog: task.setting.catalog, claim: claim, owner: task.setting.owner,
          circumstances: task.circumstances), scope: task.setting.scope, alongside: task.claims)
    }
    let circuit: Circuit = Circuit()
    self.circuit = circuit
    setting = task.setting
    facts = obligations[0].specification.facts
    positions = Dictionary(uniqueKeysWithValues: zip(facts, 0...))
    unknowns = obligations[0].specification.unknowns.map {
      $0.constant == nil ? circuit.variable("") : $0
    }
    variables = zip(facts, obligations[0].system.initial).map { fact, initial in
      Variable(
        name: fact.description.identifier, term: circuit.variable(""),
        initial: initial.constant == true)
    }
    let erasures: [Int] = obligations.indices.filter { obligations[$0].scriptMove != nil }
    variables += erasures.map {
      Variable(name: "watching_\($0)", term: circuit.variable(""), initial: false)
    }
    for (index, obligation) in obligations.enumerated() {
      add(
        obligation, withEveryMove: index == 0,
        watch: erasures.firstIndex(of: index).map { facts.count + $0 },
        isPossibility: task.claims[index].isPossibility)
    }
    foldVariablesThatNeverChange()
    simplify()
    mergeStatesThatPackAlike()
    simplify()
    foldVariablesThatNeverChange()
    moves.removeAll { $0.enabled.constant == false || $0.next == variables.map(\.term) }
  }

  /// False for a fact that this machine does not have.
  func value(of fact: Fact, in state: [Term]) -> Term {
    positions[fact].map { state[$0] } ?? false
  }

  private mutating func add(
    _ obligation: Obligation, withEveryMove: Bool, watch: Int?, isPossibility: Bool
  ) {
    let system: TransitionSystem = obligation.system
    let state: [Term] = variables.map(\.term)
    let rewrite: Rewriter = Rewriter(
      Array(zip(system.variables, state)) + Array(zip(obligation.specification.unknowns, unknowns)))
    for (index, move) in system.moves.enumerated() {
      let isScript: Bool = index == obligation.scriptMove
      guard isScript || withEveryMove else { continue }
      var next: [Term] = zip(facts, move.next).map { isKept($0) ? rewrite($1) : false }
      next += state[facts.count...]
      var enabled: Term = rewrite(move.enabled)
      if isScript, let watch: Int {
        next[watch] = true
      } else {
        enabled = enabled && isWorthTaking(obligation.moves[index], in: state)
        if case .steal(let thief) = obligation.moves[index][0].step {
          for position: Int in facts.indices where facts[position].isOutOfReach(of: thief) {
            next[position] = false
          }
        }
      }
      moves.append(TransitionSystem.Move(name: move.name, enabled: enabled, next: next))
    }
    // With every milestone reached, all that is left of `admissible` is the claim's `given`.
    let isSelected: Term = rewrite(Rewriter(system.constants.map { ($0, true) })(system.admissible))
    goals.append(
      Goal(
        premise: isSelected && rewrite(obligation.premise),
        target: isSelected && rewrite(obligation.target) && (watch.map { state[$0] } ?? true),
        isPossibility: isPossibility))
  }

  private mutating func simplify() {
    let simplifier: Simplifier = Simplifier()
    let before: [TransitionSystem.Move] = moves
    replaceTerms { simplifier($0) }
    // Terms that are each shorter can be longer together, if they no longer share their gates.
    for index: Int in moves.indices
    where readCounts(in: before[index].next).count < readCounts(in: moves[index].next).count {
      moves[index].next = zip(before[index].next, moves[index].next).map {
        $1.isShorter(than: 8) ? $1 : $0
      }
    }
  }

  private mutating func replaceTerms(by image: (Term) -> Term) {
    moves = moves.map {
      TransitionSystem.Move(name: $0.name, enabled: image($0.enabled), next: $0.next.map(image))
    }
    for index: Int in goals.indices {
      goals[index].premise = image(goals[index].premise)
      goals[index].target = image(goals[index].target)
    }
  }

  /// Supposes that no variable changes, and takes that back for each one that a move could change.
  private mutating func foldVariablesThatNeverChange() {
    var still: [Int] = Array(variables.indices)
    while true {
      let rewrite: Rewriter = Rewriter(
        still.map { (variables[$0].term, Term(variables[$0].initial)) })
      let enabled: [TransitionSystem.Move] = moves.filter { rewrite($0.enabled).constant != false }
      let remaining: [Int] = still.filter { index in
        enabled.allSatisfy { rewrite($0.next[index]).constant == variables[index].initial }
      }
      if remaining.count == still.count { return fold(still, by: rewrite, keeping: enabled) }
      still = remaining
    }
  }

  private mutating func fold(
    _ still: [Int], by rewrite: Rewriter, keeping enabled: [TransitionSystem.Move]
  ) {
    moves = enabled
    replaceTerms { rewrite($0) }
    for index: Int in still {
      let old: Variable = variables[index]
      variables[index] = Variable(name: old.name, term: Term(old.initial), initial: old.initial)
    }
  }
}

extension String {
  /// A Promela name, from a fact's or an assumption's.
  var identifier: String {
    split { !$0.isASCII || !($0.isLetter || $0.isNumber) }.joined(separator: "_")
  }
}
