import SwiftSyntax

/// One variable, followed through statements. Those that do not change it are not evaluated.
struct VariableFlow {
  var changes: [Mutation]
  /// Where its value is wanted; nil for the end of the function.
  var use: Syntax?
  var frame: Frame
  var hint: String?

  func changes(in node: Syntax) -> [Mutation] { changes.filter { node.encloses($0.node) } }
}

extension Path {
  /// The value of a local variable or parameter at `use`, or with nil when its function ends.
  func track(
    local name: String, from origin: Syntax, first: Thunk, to use: Syntax?, in frame: Frame,
    as hint: String?
  ) throws -> Value {
    let changes: [Mutation] = program.mutations(ofLocal: name, declaredBy: origin)
    var value: Value
    if changes.isEmpty {
      value = try first.value
    } else {
      guard let block: CodeBlockItemListSyntax = scope(of: origin) else { return .opaque }
      let statements: [Syntax] = program.live(block).filter { origin.position < $0.endPosition }
      let trace: VariableFlow = VariableFlow(changes: changes, use: use, frame: frame, hint: hint)
      value = try follow(statements, from: first, trace).state.value
      value = try blur(
        value, by: changes.filter { $0.node.mayRunLate(in: block, before: use) }, in: frame)
    }
    if case .dictionary(let table) = value, table.isShared, escapes(name, from: origin, before: use)
    {
      value = .opaque
    }
    return value
  }

  /// The statements in which a name declared by `origin` can be used.
  private func scope(of origin: Syntax) -> CodeBlockItemListSyntax? {
    if let closure: ClosureExprSyntax = origin.as(ClosureExprSyntax.self) {
      return closure.statements
    }
    if let loop: ForStmtSyntax = origin.as(ForStmtSyntax.self) { return loop.body.statements }
    for ancestor in origin.ancestors {
      if origin.kind == .functionParameter, let function: Declaration = Declaration(ancestor) {
        return function.body
      }
      if let choice: IfExprSyntax = ancestor.as(IfExprSyntax.self) { return choice.body.statements }
      if let block: CodeBlockItemListSyntax = ancestor.as(CodeBlockItemListSyntax.self),
        block.parent?.as(IfConfigClauseSyntax.self)?.parent?.parent?.as(IfConfigDeclSyntax.self)?
          .possibleClauses.isCertain != true
      {
        return block
      }
    }
    return nil
  }

  /// Whether a reference is handed to other code, which may change what it refers to.
  private func escapes(_ name: String, from origin: Syntax, before use: Syntax?) -> Bool {
    (scope(of: origin)?.all(DeclReferenceExprSyntax.self) ?? []).contains { reference in
      guard reference.baseName.name == name, use.map(reference.precedes) ?? true,
        let holder: Syntax = reference.ancestors.first(where: { $0.kind != .asExpr })
      else { return false }
      if holder.kind == .labeledExpr {
        guard let call: Call = holder.parent?.parent.flatMap({ Call($0) }) else { return true }
        return !call.name.hasPrefix("Sec")
          && !["SecItemAdd", "SecItemUpdate", "SecItemDelete", "SecItemCopyMatching"]
            .flatMap(program.calls(ofSystemFunction:)).contains { $0.node.id == call.node.id }
      }
      return holder.kind == .initializerClause
        || holder.as(InfixOperatorExprSyntax.self)?.rightOperand.encloses(reference) == true
    }
  }

  func follow(_ statements: [Syntax], from start: Thunk, _ trace: VariableFlow) throws
    -> (state: Thunk, hasEnded: Bool)
  {
    var state: Thunk = start
    for statement in statements {
      try step()
      if let use: Syntax = trace.use, statement.encloses(use) {
        return (try descend(into: statement, to: use, from: state, trace), true)
      }
      let changes: [Mutation] = trace.changes(in: statement)
      if trace.use == nil, statement.kind != .returnStmt, program.returns(statement),
        trace.changes.contains(where: { statement.position < $0.node.endPosition })
      {
        guard let taken: [Syntax] = try route(through: statement, in: trace.frame) else {
          return (Thunk(known: .opaque), true)
        }
        let after: (state: Thunk, hasEnded: Bool) = try follow(taken, from: state, trace)
        if after.hasEnded { return after }
        state = after.state
        continue
      }
      if !changes.isEmpty { state = apply(changes, of: statement, to: state, trace) }
      // An initialiser that returns nil has made nothing.
      if let exit: ReturnStmtSyntax = statement.as(ReturnStmtSyntax.self), trace.use == nil,
        exit.expression == nil || trace.frame.routine?.kind != .initializer
      {
        return (state, true)
      }
      if statement.leavesBlock { throw Halt.unreachable }
    }
    return (state, false)
  }

  /// Goes into the block of `statement` that holds `use`.
  private func descend(
    into statement: Syntax, to use: Syntax, from start: Thunk, _ trace: VariableFlow
  )
    throws -> Thunk
  {
    let way: [Syntax] = Array(use.ancestors.prefix { $0.id != statement.parent?.id }).reversed()
    let depth: Int = way.firstIndex { $0.kind == .codeBlockItemList } ?? way.count
    let inner: CodeBlockItemListSyntax? = way.dropFirst(depth).first?.as(
      CodeBlockItemListSyntax.self)
    let isExclusive: Bool =
      [.ifExpr, .switchExpr, .ifConfigDecl].contains(statement.kind)
      && !program.fallsThrough(statement)
    // Changes that may or may not have happened on entering: from an earlier turn of a loop,
    // before a closure is called, or before an error is caught.
    let uncertain: [Mutation] = trace.changes.filter { change in
      if way[..<depth].contains(where: \.isDeferred) {
        return statement.position <= change.node.position
      }
      guard statement.encloses(change.node) else { return false }
      if statement.isLoop { return true }
      let isInBlock: Bool = change.node.ancestors.prefix { $0.id != statement.id }.contains {
        $0.kind == .codeBlockItemList
      }
      return change.node.precedes(inner.map(Syntax.init) ?? use) && !(isExclusive && isInBlock)
    }
    let state: Thunk =
      uncertain.isEmpty
      ? start : Thunk { try self.blur(start.value, by: uncertain, in: trace.frame) }
    return try inner.map { try follow($0.live, from: state, trace).state } ?? state
  }

  /// The statements that run for an `if`, `switch`, `guard` or `do`; nil for anything else.
  private func route(through statement: Syntax, in frame: Frame) throws -> [Syntax]? {
    if let check: GuardStmtSyntax = statement.as(GuardStmtSyntax.self) {
      return try hold(check.conditions, in: frame) ? [] : program.live(check.body.statements)
    }
    guard let block: DoStmtSyntax = statement.as(DoStmtSyntax.self) else {
      return try branch(of: statement, in: frame)
    }
    let handlers: [[Syntax]] = block.catchClauses.map(\.body.statements.live)
      .filter { $0.last?.kind != .throwStmt && $0.last?.traps != true }
    return try choose(
      [program.live(block.body.statements)] + handlers, .doubt,
      about: Key(scope: frame.id, node: statement.id, detail: "catch"))
  }

  private func apply(
    _ changes: [Mutation], of statement: Syntax, to state: Thunk, _ trace: VariableFlow
  )
    -> Thunk
  {
    let frame: Frame = trace.frame
    if changes.count == 1, let change: Mutation = changes.first {
      if statement.alwaysRuns(change.node) { return apply(change, to: state, trace) }
      if let source: ExprSyntax = statement.dictionaryCopied(by: change) {
        return Thunk {
          try self.merge(state.value, self.evaluate(source, in: frame), keepsNew: true)
        }
      }
    }
    let whole: Thunk = Thunk {
      guard statement.kind != .guardStmt else {
        return try self.blur(
          state.value,
          by: changes.filter { change in
            statement.as(GuardStmtSyntax.self)?.conditions.encloses(change.node) == true
          }, in: frame)
      }
      if !self.program.returns(statement),
        let (body, frames) = try self.turns(of: statement, in: frame)
      {
        return try frames.reduce(state) { before, turn in
          var inside: VariableFlow = trace
          inside.frame = turn
          return try self.follow(body, from: before, inside).state
        }.value
      }
      let inConditions: Bool = changes.contains { change in
        change.node.ancestors.prefix { $0.id != statement.id }.allSatisfy {
          $0.kind != .codeBlockItemList
        }
      }
      guard !inConditions, let taken: [Syntax] = try self.route(through: statement, in: frame)
      else {
        return try self.blur(state.value, by: changes, in: frame)
      }
      return try self.follow(taken, from: state, trace).state.value
    }
    // A branch is decided only when one of the keys that it sets is wanted.
    return Thunk {
      guard let keys: [String] = try self.keys(setBy: changes, in: frame),
        case .dictionary(var table) = try state.value
      else { return try whole.value }
      for key in keys {
        table.entries[key] = Thunk {
          if case .dictionary(let after) = try whole.value { try after.value(key) } else { .opaque }
        }
      }
      return .dictionary(table)
    }
  }

  // MARK: Results

  /// What a function's or closure's statements return.
  func result(of statements: [Syntax], in frame: Frame, as hint: String?) throws -> Value {
    try returned(by: statements, isExpression: statements.count == 1, in: frame, as: hint)
      ?? .opaque
  }

  /// Nil if control passes the end.
  private func returned(
    by statements: [Syntax], isExpression: Bool, in frame: Frame, as hint: String?
  )
    throws -> Value?
  {
    for statement in statements {
      try step()
      if let exit: ReturnStmtSyntax = statement.as(ReturnStmtSyntax.self) {
        return try exit.expression.map { try evaluate($0, in: frame, as: hint) } ?? .null
      }
      if statement.leavesBlock { throw Halt.unreachable }
      let isBranch: Bool = [.ifExpr, .switchExpr].contains(statement.kind)
      if isExpression, !isBranch, let only: ExprSyntax = statement.as(ExprSyntax.self) {
        return try evaluate(only, in: frame, as: hint)
      }
      guard program.returns(statement) || isExpression && isBranch else { continue }
      if let (body, frames) = try turns(of: statement, in: frame) {
        for turn in frames {
          if let value: Value = try returned(by: body, isExpression: false, in: turn, as: hint) {
            return value
          }
        }
        continue
      }
      guard let taken: [Syntax] = try route(through: statement, in: frame) else { return .opaque }
      let isValue: Bool =
        isExpression && isBranch && taken.count == 1 && !program.returns(statement)
      if let value: Value = try returned(by: taken, isExpression: isValue, in: frame, as: hint) {
        return value
      }
    }
    return nil
  }
}

extension Syntax {
  /// Whether this is in a closure, nested function or `defer` that can run just before `use`, after
  /// the statements that follow it in `block`.
  fileprivate func mayRunLate(in block: CodeBlockItemListSyntax, before use: Syntax?) -> Bool {
    ancestors.prefix { $0.id != block.id }.contains { scope in
      guard scope.isDeferred, use.map(scope.encloses) != true else { return false }
      let isEarlier: Bool = use.map(scope.precedes) ?? true
      switch scope.kind {
      case .closureExpr:
        let call: Call? = scope.parent.flatMap { Call($0) }
        return isEarlier && call?.name != "forEach" && call?.callee?.id != scope.id
      case .deferStmt: return isEarlier && use.map { scope.parent?.parent?.encloses($0) } != true
      default: return true
      }
    }
  }

  /// Whether running this statement runs `inner` exactly once.
  fileprivate func alwaysRuns(_ inner: Syntax) -> Bool {
    inner.id == id
      || !isLoop && !isDeferred
        && inner.ancestors.prefix { $0.id != parent?.id }.allSatisfy {
          ![.codeBlockItemList, .ternaryExpr, .conditionElementList].contains($0.kind)
        }
  }

  /// `source` of `for (key, value) in source { target[key] = value }`, and of the same by
  /// `forEach`.
  fileprivate func dictionaryCopied(by change: Mutation) -> ExprSyntax? {
    guard case .key(let key, let value?) = change.change else { return nil }
    let (source, names, body): (ExprSyntax?, [String], CodeBlockItemListSyntax)
    if let loop: ForStmtSyntax = self.as(ForStmtSyntax.self), loop.whereClause == nil {
      (source, names, body) = (loop.sequence, loop.pattern.boundNames, loop.body.statements)
    } else if let call: Call = Call(self), call.name == "forEach",
      let closure: ClosureExprSyntax = call[0]?.as(ClosureExprSyntax.self)
    {
      (source, names, body) = (call.base, closure.parameterNames, closure.statements)
    } else {
      return nil
    }
    let pair: [String] = [key, value].map {
      ($0.as(AsExprSyntax.self)?.expression ?? $0).trimmedDescription
    }
    let isCopy: Bool = pair == names || pair == [".key", ".value"].map { (names.first ?? "") + $0 }
    return isCopy && body.live.count == 1 && body.live[0].alwaysRuns(change.node) ? source : nil
  }
}
