import SwiftSyntax

/// What the parameters of a closure are given.
extension Path {
  /// A parameter of a closure that is kept in a variable; nil for any other closure.
  func parameter(_ name: String, of closure: ClosureExprSyntax, in frame: Frame) throws -> Value? {
    let calls: [Call] = (program.invocations(of: closure) ?? []).filter {
      !closure.encloses($0.node) && !frame.trail.contains($0.node.id)
    }
    guard !calls.isEmpty, let index: Int = closure.parameterNames.firstIndex(of: name) else {
      return nil
    }
    guard frame.invokers[closure.id] != nil || frame.depth < callerLimit else { return .opaque }
    let call: Call = try choose(
      calls, .caller, about: Key(scope: frame.id, node: closure.id, detail: "invoker"))
    let isLocal: Bool = program.routine(around: call.node)?.node == frame.routine?.node
    let link: Link = Link(
      call: call, frame: isLocal ? frame : self.frame(around: call.node, reachedFrom: frame))
    frame.invokers[closure.id] = link
    let types: [TupleTypeElementSyntax] = Array(
      call.callee.flatMap(program.variables(namedBy:))?.first?.type?.all(FunctionTypeSyntax.self)
        .first?.parameters ?? [])
    let hint: String? = index < types.count ? program.name(of: types[index].type) : nil
    return try call[index].map { try evaluate($0, in: link.frame, as: hint) } ?? .opaque
  }

  /// A parameter of a closure that is handed to one of the app's functions, which calls it in one
  /// place with a query or a library's store. Other callbacks are given run-time results.
  func parameter(_ name: String, ofCallback closure: ClosureExprSyntax, in frame: Frame) throws
    -> Value?
  {
    guard goal == .settings, let index: Int = closure.parameterNames.firstIndex(of: name),
      let call: Call = closure.ancestors.lazy.compactMap({ Call($0) }).first,
      let targets: [Declaration] = program.targets(of: call), targets.count == 1,
      let position: Int = targets[0].arguments(of: call)?.firstIndex(where: { $0?.id == closure.id }
      ),
      let inputs = targets[0].parameters[position].type.all(FunctionTypeSyntax.self).first?
        .parameters,
      let type: String = inputs.dropFirst(index).first.flatMap({ program.name(of: $0.type) }),
      type.hasSuffix("Dictionary") || program.libraryType(named: type) != nil,
      case let runs = program.runs(of: ExprSyntax(closure)).calls, runs.count == 1,
      targets[0].node.encloses(runs[0].node), let argument: ExprSyntax = runs[0][index],
      argument.kind != .inOutExpr
    else { return nil }
    let own: Thunk =
      call.base.map { later($0, in: frame) } ?? Thunk { try self.receiver(of: frame) }
    return try enter(targets[0], of: own, call: call, at: call.node, from: frame).map {
      try evaluate(argument, in: $0)
    }
  }

  /// The call that leads to a node, if one has been chosen. Code in a kept closure is run by the
  /// closure's callers, and not by those of the function that makes it.
  func link(to node: Syntax, in frame: Frame) -> Link? {
    guard frame.caller != nil || !frame.invokers.isEmpty,
      let closure: ClosureExprSyntax = program.keptClosure(around: node)
    else { return frame.caller }
    let isLocal: Bool = (program.invocations(of: closure) ?? []).allSatisfy {
      frame.routine?.node.encloses($0.node) == true
    }
    return frame.invokers[closure.id] ?? (isLocal ? frame.caller : nil)
  }
}
