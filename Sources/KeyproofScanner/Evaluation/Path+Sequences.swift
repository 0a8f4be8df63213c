import SwiftSyntax

/// Loops and closures whose inputs are known, such as those over a list of options.
extension Path {
  private static let longestList: Int = 40

  /// A frame for each turn of a `for` or `forEach` that runs its body; nil for any other statement,
  /// or if that is not known.
  func turns(of statement: Syntax, in frame: Frame) throws -> (body: [Syntax], frames: [Frame])? {
    let loop: ForStmtSyntax? = statement.as(ForStmtSyntax.self)
    let call: Call? = statement.as(ExprSyntax.self).flatMap { Call($0.bare) }
    let closure: ClosureExprSyntax? =
      call?.name == "forEach" ? call?[0]?.as(ClosureExprSyntax.self) : nil
    guard let body: CodeBlockItemListSyntax = loop?.body.statements ?? closure?.statements,
      body.all(ContinueStmtSyntax.self).isEmpty, closure == nil || !body.returns,
      body.all(BreakStmtSyntax.self, outside: { $0.kind == .switchExpr }).isEmpty,
      let sequence: ExprSyntax = loop?.sequence ?? call?.base,
      case .list(let elements) = try evaluate(sequence, in: frame),
      elements.count <= Self.longestList
    else { return nil }
    var frames: [Frame] = []
    for (number, element) in elements.enumerated() {
      let turn: Frame = self.frame(
        for: closure.map(Syntax.init) ?? statement, number, given: [element], in: frame)
      if let loop: ForStmtSyntax, loop.caseKeyword != nil {
        let written: ExprSyntax? = loop.pattern.all(ExpressionPatternSyntax.self).first?.expression
        guard case .option(let name, _, _) = try element.value,
          let wanted: String = written.flatMap({ Call($0)?.name ?? $0.lastName })
        else { return nil }
        if name != wanted { continue }
      }
      if try loop?.whereClause.map({ try holds($0.condition, in: turn) }) ?? true {
        frames.append(turn)
      }
    }
    return (program.live(body), frames)
  }

  /// The result of `map` and its like; nil for any other member.
  func member(_ name: String, ofList elements: [Thunk], call: Call?, in frame: Frame) throws
    -> Value?
  {
    guard let call: Call = call else {
      return name == "first" ? try elements.first?.value ?? .null : nil
    }
    guard call.arguments.count == 1, elements.count <= Self.longestList,
      let closure: ClosureExprSyntax = call[0]?.as(ClosureExprSyntax.self)
    else { return nil }
    let results: [Thunk] = elements.enumerated().map { number, element in
      let run: Frame = self.frame(for: Syntax(closure), number, given: [element], in: frame)
      return Thunk { try self.result(of: closure.statements.live, in: run, as: nil) }
    }
    let passes: (Int) throws -> Bool = { number in
      try self.isTrue(
        results[number].value, at: Syntax(closure),
        in: self.frame(for: Syntax(closure), number, given: [elements[number]], in: frame))
    }
    switch name {
    case "map": return .list(results)
    case "compactMap":
      guard try results.allSatisfy({ try $0.value.isKnown }) else { return nil }
      return .list(try results.filter { try !$0.value.isNull })
    case "filter": return .list(try elements.indices.filter(passes).map { elements[$0] })
    case "first":
      return try elements.indices.first(where: passes).map { try elements[$0].value } ?? .null
    case "contains": return .bool(try elements.indices.contains(where: passes))
    default: return nil
    }
  }

  /// The result of calling a `let` that is given a closure; nil for any other call.
  func result(ofConstantClosure call: Call, in frame: Frame) throws -> Value? {
    guard program.targets(of: call)?.isEmpty == true,
      let holders: [Declaration] = call.callee.flatMap(program.variables(namedBy:)),
      holders.count == 1, !holders[0].isMutable,
      let closure: ClosureExprSyntax = holders[0].initial?.as(ClosureExprSyntax.self),
      frame.trail.count < 40, !closure.encloses(call.node)
    else { return nil }
    let isLocal: Bool = frame.routine?.node.encloses(closure) == true
    guard
      let outer: Frame = isLocal
        ? frame : enter(holders[0], of: nil, call: nil, at: call.node, from: frame)
    else { return nil }
    let run: Frame = self.frame(
      for: Syntax(closure), call.node.position.utf8Offset,
      given: call.arguments.map { later($0.value, in: frame) }, in: outer)
    return try result(of: program.live(closure.statements), in: run, as: nil)
  }

  private func frame(for scope: Syntax, _ number: Int, given inputs: [Thunk], in outer: Frame)
    -> Frame
  {
    let made: Frame = frame(
      Key(scope: outer.id, node: scope.id, detail: "turn \(number)"), running: outer.routine,
      depth: outer.depth, trail: outer.trail)
    (made.inner, made.inputs) = ((scope, outer), inputs)
    return made
  }
}
