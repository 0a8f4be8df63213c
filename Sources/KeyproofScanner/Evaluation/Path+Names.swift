import SwiftSyntax

/// What a plain name stands for.
extension Path {
  func value(ofName name: String, at use: Syntax, in frame: Frame) throws -> Value {
    if name == "self" { return try receiver(of: frame) }
    let binding: Binding = program.binding(of: name, at: use)
    if case .outer = binding { return try outerValue(name, at: use, in: frame) }
    guard let origin: Syntax = binding.origin else { return .opaque }
    try chooseCaller(ofNested: frame, capturing: origin)
    let home: Frame = home(of: origin, from: frame)
    let first: Thunk = Thunk { try self.firstValue(name, binding, in: home) }
    let hint: String? = program.type(ofName: name, at: use)?.name
    return try track(local: name, from: origin, first: first, to: use, in: home, as: hint)
  }

  /// The frame that holds a variable which a nested function has captured.
  func home(of origin: Syntax, from frame: Frame) -> Frame {
    if let inner: (scope: Syntax, outer: Frame) = frame.inner {
      return inner.scope.encloses(origin) ? frame : home(of: origin, from: inner.outer)
    }
    guard let routine: Declaration = frame.routine, routine.kind == .function,
      !routine.node.isMember, !routine.node.encloses(origin)
    else { return frame }
    let outer: Frame = frame.caller?.frame ?? self.frame(around: routine.node, reachedFrom: frame)
    return home(of: origin, from: outer)
  }

  private func firstValue(_ name: String, _ binding: Binding, in frame: Frame) throws -> Value {
    switch binding {
    case .local(let variable):
      let hint: String? = variable.type.flatMap(program.name(of:))
      guard variable.kind == .variable, !variable.isWrapped else { return .opaque }
      if let body: CodeBlockItemListSyntax = variable.body {
        return try result(of: program.live(body), in: frame, as: hint)
      }
      return try variable.initial.map { try evaluate($0, in: frame, as: hint) } ?? .null
    case .unwrapped(let condition):
      let value: Value = try subject(of: condition, in: frame)
      if value.isNull { throw Halt.unreachable }
      return value
    case .payload(let pattern, let subject):
      return try payload(name, of: pattern, in: evaluate(subject, in: frame))
    case .element(let loop, let sequence):
      let pattern: PatternSyntax? = loop.as(ForStmtSyntax.self)?.pattern
      let isPlain: Bool = [nil, .identifierPattern].contains(pattern?.kind)
      if frame.inner?.scope.id == loop.id, let element: Value = try frame.inputs?.first?.value {
        return try isPlain
          ? element : pattern.map { try payload(name, of: $0, in: element) } ?? .opaque
      }
      guard isPlain else { return .opaque }
      switch try evaluate(sequence, in: frame) {
      case .list(let elements):
        if loop.as(ForStmtSyntax.self)?.whereClause != nil { return .opaque }
        return try choose(elements, .enumCase, about: Key(scope: frame.id, node: loop.id)).value
      case .unknown(let key): return .unknown(key + "[]")
      default: return .opaque
      }
    case .parameter(let index, _): return try parameter(index, of: frame)
    case .input(let node, _):
      if let closure: ClosureExprSyntax = node.as(ClosureExprSyntax.self) {
        if frame.inner?.scope.id == node.id, let inputs: [Thunk] = frame.inputs,
          let index: Int = closure.parameterNames.firstIndex(of: name), index < inputs.count
        {
          return try inputs[index].value
        }
        if let value: Value = try parameter(name, of: closure, in: frame)
          ?? parameter(name, ofCallback: closure, in: frame)
        {
          return value
        }
      }
      return .unknown("\(frame.id):\(node.position.utf8Offset):\(name)")
    case .obscure, .outer: return .opaque
    }
  }

  func subject(of condition: OptionalBindingConditionSyntax, in frame: Frame) throws -> Value {
    if let written: ExprSyntax = condition.initializer?.value {
      return try evaluate(written, in: frame)
    }
    return try value(
      ofName: condition.pattern.boundNames.first ?? "", at: Syntax(condition), in: frame)
  }

  private func outerValue(_ name: String, at use: Syntax, in frame: Frame) throws -> Value {
    if let owner: String = program.typeDeclaring(name, fitting: nil, around: use) {
      let isStatic: Bool = program.outerVariables(name, at: use).first?.isStatic ?? false
      let receiver: Thunk =
        owner == program.enclosingType(of: use)
        ? Thunk { try self.receiver(of: frame) } : Thunk(known: .type(owner))
      return try member(
        name, of: receiver, typed: StaticType(name: owner, isMeta: isStatic), call: nil, at: use,
        in: frame)
    }
    let globals: [Declaration] = program.outerVariables(name, at: use)
    if !globals.isEmpty {
      return try read(oneOf: globals, of: Thunk(known: .null), call: nil, at: use, in: frame)
    }
    if name.hasPrefix("kSec") { return .constant(name) }
    if name.hasPrefix("kCFBoolean") { return .bool(name == "kCFBooleanTrue") }
    if ["TARGET_OS_SIMULATOR", "TARGET_IPHONE_SIMULATOR"].contains(name) { return .number(0) }
    if name == "Self" {
      if case .object(let instance) = try receiver(of: frame) { return .type(instance.type) }
      return program.enclosingType(of: use).map(Value.type) ?? .opaque
    }
    if name == "rawValue" {
      return try member(
        name, of: Thunk { try self.receiver(of: frame) },
        typed: program.enclosingType(of: use).map { StaticType(name: $0) }, call: nil, at: use,
        in: frame)
    }
    if let index: Int = program.genericParameterIndex(name, at: use) {
      guard
        frame.routine?.node.asProtocol((any WithGenericParametersSyntax).self)?
          .genericParameterClause == nil,
        case .object(let instance) = try receiver(of: frame),
        let call: Call = instance.construction?.call, index < call.genericArguments.count
      else { return .opaque }
      return program.resolve(typeName: call.genericArguments[index], at: call.node).map(Value.type)
        ?? .opaque
    }
    if name.first?.isUppercase == true {
      return program.resolve(typeName: name, at: use).map(Value.type) ?? .opaque
    }
    return unknown(use, in: frame)
  }
}
