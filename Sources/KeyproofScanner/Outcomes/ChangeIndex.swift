import SwiftSyntax

/// For each call or assignment near the Keychain, the writes and deletes that it leads to when reads
/// are refused.
struct ChangeIndex {
  struct Change {
    /// A position among the accesses.
    var access: Int
    /// From the site out to the node.
    var chain: [Syntax]
    /// A library's subscript deletes if it is handed nil, whatever its access says.
    var operation: Access.Operation
  }

  /// A way to a change, with what is known of the value that is handed along it.
  private struct Way {
    var change: Change
    var needsNil: Handed
    var deletesForNil: Bool
  }

  /// Whether a helper gets this far only if it is handed nil, or only if it is handed a value.
  private typealias Handed = Bool?

  /// A change that lies more callers than this beyond those that name its row is distant.
  private static let nearCallers: Int = 5

  private(set) var changes: [SyntaxIdentifier: [Change]] = [:]
  /// Too many conditions stand before these to take them for what the node does.
  private(set) var distantChanges: [SyntaxIdentifier: [Change]] = [:]
  /// The writes and deletes from which the search stopped at one of `RouteFinder`'s limits.
  private(set) var cutShort: [Syntax] = []
  /// The nodes that have changes, nearest to the Keychain first.
  private(set) var nodes: [Syntax] = []
  /// Calls of a function that would change the Keychain, but stops at a refused read.
  private(set) var stopped: Set<SyntaxIdentifier> = []

  /// `isReached` says whether a node's function gets there when its reads are refused.
  init(of accesses: [Access], in graph: CallGraph, isReached: (Syntax) -> Bool) {
    for (number, access) in accesses.enumerated() where access.operation != .read {
      let call: Call = access.site.call
      var ways: [Way] = [
        Way(
          change: Change(access: number, chain: [call.node], operation: access.operation),
          needsNil: nil,
          deletesForNil: call.assignedValue.map(graph.program.isInput) == true)
      ]
      var seen: Set<SyntaxIdentifier> = []
      var next: Int = 0
      while next < ways.count, let node = ways[next].change.chain.last {
        let way: Way = ways[next]
        let callers: Int = way.change.chain.count - access.reading.chain.count
        next += 1
        guard callers <= RouteFinder.longestRoute, next <= RouteFinder.mostVisits else {
          cutShort.append(call.node)
          break
        }
        if changes[node.id] == nil, distantChanges[node.id] == nil { nodes.append(node) }
        if callers > Self.nearCallers {
          distantChanges[node.id, default: []].append(way.change)
        } else {
          changes[node.id, default: []].append(way.change)
        }
        guard isReached(node) else {
          if callers < Self.nearCallers {
            stopped.formUnion(graph.step(from: node).callers.map(\.node.id))
          }
          continue
        }
        ways += Self.ways(onwardFrom: way, at: node, to: access, in: graph).filter {
          seen.insert($0.change.chain[$0.change.chain.count - 1].id).inserted
        }
      }
    }
  }

  /// The near changes or, if there are none, the distant ones.
  func nearest(to node: Syntax) -> [Change] { changes[node.id] ?? distantChanges[node.id] ?? [] }

  func isDistant(_ change: Change) -> Bool { change.chain.last.flatMap { changes[$0.id] } == nil }

  private static func ways(
    onwardFrom way: Way, at node: Syntax, to access: Access, in graph: CallGraph
  ) -> [Way] {
    let step: CallGraph.Step = graph.step(from: node)
    let needsNil: Handed = needsNil(node, in: graph.program) ?? way.needsNil
    return step.callers.compactMap { caller in
      var change: Change = way.change
      change.chain.append(caller.node)
      guard step.doubt == nil, caller.doubt == nil, caller.candidates <= 2,
        access.agrees(with: change.chain, in: graph.program)
      else { return nil }
      let handsNil: Bool = caller.node.handedValues.contains { $0.kind == .nilLiteralExpr }
      let handsOn: Bool =
        !handsNil
        && caller.node.handedValues.contains {
          graph.program.isInput($0) && graph.program.takesNil(for: $0, in: caller.node)
        }
      let fits: Bool =
        needsNil == true
        ? handsNil || handsOn : needsNil == nil || !(handsNil && caller.node.isAssigned)
      if way.deletesForNil, handsNil { change.operation = .delete }
      return fits
        ? Way(
          change: change, needsNil: handsOn ? needsNil : nil,
          deletesForNil: way.deletesForNil && handsOn) : nil
    }
  }

  /// A setter often deletes for nil and writes for anything else.
  private static func needsNil(_ node: Syntax, in program: SourceProgram) -> Handed {
    if node.isAssigned, node.handedValues.allSatisfy(program.isInput) { return nil }
    let boundary: Syntax? = program.definition(around: node)?.node
    for condition in Precondition.all(before: node, inside: boundary) {
      if let unwrap = condition.test.as(ConditionElementSyntax.self)?.condition.as(
        OptionalBindingConditionSyntax.self)
      {
        let inputs: [ExprSyntax] =
          unwrap.initializer?.value.all(DeclReferenceExprSyntax.self).map(ExprSyntax.init) ?? []
        if inputs.contains(where: { program.isInput($0) && program.mayBeNil($0) }) {
          return !condition.answer
        }
      } else if let test = condition.test.as(InfixOperatorExprSyntax.self),
        test.rightOperand.kind == .nilLiteralExpr, program.isInput(test.leftOperand)
      {
        return condition.answer == (test.symbol == "==")
      }
    }
    return nil
  }
}

extension Syntax {
  /// The arguments of a call, or the right side of an assignment to this.
  fileprivate var handedValues: [ExprSyntax] {
    guard isAssigned else { return Call(self)?.arguments.map(\.value) ?? [] }
    return [parent?.as(InfixOperatorExprSyntax.self)?.rightOperand].compactMap { $0 }
  }
}

extension Binding {
  fileprivate var isInput: Bool {
    switch self {
    case .parameter, .input: true
    default: false
    }
  }
}

extension SourceProgram {
  /// A parameter, or a setter's new value.
  fileprivate func isInput(_ value: ExprSyntax) -> Bool {
    value.kind == .declReferenceExpr && binding(of: value.lastName ?? "", at: Syntax(value)).isInput
  }

  /// False for an argument such as a key, whose parameter is not optional.
  fileprivate func takesNil(for argument: ExprSyntax, in node: Syntax) -> Bool {
    guard !node.isAssigned, let call: Call = Call(node) else { return true }
    return targets(of: call)?.first?.parameter(taking: argument, in: call)?.type.mayHoldNil ?? true
  }

  fileprivate func mayBeNil(_ input: ExprSyntax) -> Bool {
    guard
      case .parameter(let index, let function) = binding(
        of: input.lastName ?? "", at: Syntax(input))
    else { return true }
    return function.parameters[index].type.kind == .optionalType
  }
}
