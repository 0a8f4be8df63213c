import SwiftSyntax

extension Path {
  /// The value after a change that is certain to happen.
  func apply(_ mutation: Mutation, to state: Thunk, _ trace: VariableFlow) -> Thunk {
    let frame: Frame = trace.frame
    if case .assign(let value) = mutation.change { return later(value, in: frame, as: trace.hint) }
    return Thunk {
      let old: Value = try state.value
      switch (mutation.change, old) {
      case (.combine("+", let value), _): return try self.sum(state, self.later(value, in: frame))
      case (.key(let key, let value), .dictionary(var table)):
        guard let name: String = try self.evaluate(key, in: frame).identity else { return .opaque }
        table.entries[name] = value.map { self.later($0, in: frame) }
        return .dictionary(table)
      case (.member(let name, let value), .object(var instance)):
        let hint: String? = mutation.node.as(InfixOperatorExprSyntax.self)
          .flatMap { self.program.type(of: $0.leftOperand)?.name }
        instance.assigned[name] = self.later(value, in: frame, as: hint)
        return .object(instance)
      case (.member(let name, let value), .store(var store)):
        store.set(property: name, to: self.later(value, in: frame))
        return .store(store)
      case (.method(let call), _):
        return try self.value(after: call, on: old, in: frame)
          ?? self.dictionary(old, changedBy: call, in: frame)
          ?? self.blur(old, by: [mutation], in: frame)
      case (.lend(let call?), _):
        return try self.value(of: state, lentBy: mutation, to: call, in: frame)
      default: return try self.blur(old, by: [mutation], in: frame)
      }
    }
  }

  /// Nil for a method that is not followed.
  private func value(after call: Call, on old: Value, in frame: Frame) throws -> Value? {
    guard let argument: Thunk = call[0].map({ later($0, in: frame) }) else { return nil }
    switch (call.name, old) {
    case ("merge", .dictionary):
      return try merge(old, argument.value, keepsNew: call.keepsNewValues)
    case ("addEntries", .dictionary): return try merge(old, argument.value, keepsNew: true)
    case ("insert", .list), ("insert", .option), ("formUnion", .list), ("formUnion", .option):
      return call.arguments.count == 1 ? .list([Thunk(known: old), argument]) : nil
    case ("append", .text(let text)): return .text(text + (try pattern(of: argument)))
    default: return nil
    }
  }

  /// What a `mutating` method that the app adds to dictionaries leaves in one.
  private func dictionary(_ old: Value, changedBy call: Call, in frame: Frame) throws -> Value? {
    let methods: [Declaration] = program.members(
      call.name, of: "Dictionary", fitting: call, isStatic: false, seenFrom: call.node)
    guard case .dictionary = old, methods.count == 1, let body = methods[0].body,
      let callee: Frame = enter(
        methods[0], of: Thunk(known: old), call: call, at: call.node, from: frame)
    else { return nil }
    let changes: [Mutation] = (program.index(of: body).mutations["self"] ?? []).filter {
      body.encloses($0.node) && program.mayChange($0)
    }
    // A method that is called without `self` would be a change that is not recorded.
    guard
      body.all(FunctionCallExprSyntax.self).compactMap({ Call($0) }).allSatisfy({
        $0.base != nil || $0.isImplicitMember || $0.name.first?.isUppercase == true
      })
    else { return nil }
    let trace: VariableFlow = VariableFlow(changes: changes, frame: callee)
    return try follow(program.live(body), from: Thunk(known: old), trace).state.value
  }

  /// What a function leaves in its `inout` parameter.
  private func value(of state: Thunk, lentBy loan: Mutation, to call: Call, in frame: Frame) throws
    -> Value
  {
    let targets: [Declaration] = program.targets(of: call) ?? []
    // An out-parameter of a system function, such as an error.
    if targets.isEmpty, try state.value.isNull { return unknown(loan.target, in: frame) }
    let receiver: Thunk =
      call.base.map { later($0, in: frame) } ?? Thunk { try self.receiver(of: frame) }
    guard targets.count == 1, let function: Declaration = targets.first,
      let index: Int = function.arguments(of: call)?.firstIndex(where: {
        $0?.encloses(loan.target) == true
      }),
      let callee: Frame = enter(function, of: receiver, call: call, at: call.node, from: frame)
    else { return .opaque }
    let parameter: FunctionParameterSyntax = function.parameters[index]
    return try track(
      local: (parameter.secondName ?? parameter.firstName).name, from: Syntax(parameter),
      first: state, to: nil, in: callee, as: program.name(of: parameter.type))
  }

  /// The value after changes that may or may not happen: what they touch is no longer known.
  func blur(_ value: Value, by changes: [Mutation], in frame: Frame) throws -> Value {
    var result: Value = value
    for mutation in changes {
      switch (mutation.change, result) {
      case (.assign, .bool), (.method, .bool), (.lend, .null):
        result = unknown(mutation.target, in: frame)
      case (.assign, _), (.combine, _), (.lend, _): return .opaque
      case (.member(let name, _), .store(var store)):
        store.set(property: name, to: Thunk(known: .opaque))
        result = .store(store)
      case (.member(let name, _), .object(var instance)):
        instance.assigned[name] = nil
        result = .object(instance)
      // An object's properties answer for their own changes.
      case (_, .object), (_, .store), (_, .unknown), (_, .null): break
      case (.key, .dictionary(var table)):
        guard let key: String = try keys(setBy: [mutation], in: frame)?.first else {
          return .opaque
        }
        table.entries[key] = Thunk(known: .opaque)
        result = .dictionary(table)
      default: return .opaque
      }
    }
    return result
  }

  /// Nil unless every change sets a key that is known.
  func keys(setBy changes: [Mutation], in frame: Frame) throws -> [String]? {
    var keys: [String] = []
    for mutation in changes {
      // A key that is itself a local variable may differ from one turn of a loop to the next.
      guard case .key(let key, _) = mutation.change,
        key.all(DeclReferenceExprSyntax.self).allSatisfy({
          if case .outer = program.binding(of: $0.baseName.name, at: Syntax($0)) {
            true
          } else {
            false
          }
        }),
        let name: String = try evaluate(key, in: frame).identity
      else { return nil }
      keys.append(name)
    }
    return keys
  }

  /// `keepsNew` is nil if it is not known which side wins.
  func merge(_ old: Value, _ new: Value, keepsNew: Bool?) throws -> Value {
    if new.isNull { return old }
    guard case .dictionary(var table) = old, case .dictionary(let added) = new else {
      return .opaque
    }
    table.entries.merge(added.entries) { first, second in
      Thunk {
        let (winner, loser): (Thunk, Thunk) = keepsNew == false ? (first, second) : (second, first)
        if try winner.value.isNull { return try loser.value }
        return try keepsNew != nil || loser.value.isNull ? winner.value : .opaque
      }
    }
    return .dictionary(table)
  }
}

extension Call {
  /// Which side the closure of `merge` or `merging` returns.
  var keepsNewValues: Bool? {
    guard let closure: ClosureExprSyntax = self[1]?.as(ClosureExprSyntax.self),
      closure.statements.count == 1, let only: Syntax = closure.statements.live.first,
      let result: ExprSyntax = only.as(ReturnStmtSyntax.self)?.expression
        ?? only.as(ExprSyntax.self)
    else { return nil }
    return closure.parameterNames.firstIndex(of: result.trimmedDescription).map { $0 == 1 }
  }
}
