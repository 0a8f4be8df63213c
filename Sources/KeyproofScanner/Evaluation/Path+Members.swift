import SwiftSyntax

extension Path {
  func member(_ access: MemberAccessExprSyntax, in frame: Frame, as hint: String?) throws -> Value {
    let name: String = access.declName.baseName.name
    guard let base: ExprSyntax = access.base?.bare else {
      return try implicitMember(
        name, call: nil, of: hint ?? program.typeOfChain(from: Syntax(access)), at: Syntax(access),
        in: frame)
    }
    if name == "self" { return try evaluate(base, in: frame) }
    return try member(name, of: base, call: nil, at: Syntax(access), in: frame)
  }

  func result(of call: Call, in frame: Frame, as hint: String?) throws -> Value {
    if let closure: ClosureExprSyntax = call.callee?.as(ClosureExprSyntax.self) {
      guard call.arguments.isEmpty else { return .opaque }
      return try result(of: closure.statements.live, in: frame, as: hint)
    }
    if let type: String = program.constructedType(of: call) ?? (call.name == "init" ? hint : nil) {
      return try construct(type, by: call, in: frame)
    }
    if let factory: Declaration = program.factory(calledBy: call) {
      return try product(of: factory, from: frame) ?? .opaque
    }
    if let value: Value = try product(resolvedBy: call, from: frame) { return value }
    if let value: Value = try result(ofConstantClosure: call, in: frame) { return value }
    if let base: ExprSyntax = call.base {
      return try member(call.name, of: base, call: call, at: call.node, in: frame)
    }
    if call.isImplicitMember {
      return try implicitMember(
        call.name, call: call, of: hint ?? program.typeOfChain(from: call.node), at: call.node,
        in: frame)
    }
    let own: Thunk = Thunk { try self.receiver(of: frame) }
    let targets: [Declaration] = program.targets(of: call) ?? []
    if Set(targets.map(\.owner)).count > 1, let owner: String = targets[0].owner {
      let type: StaticType = StaticType(
        name: program.enclosingType(of: call.node) ?? owner, isMeta: targets[0].isStatic)
      return try member(call.name, of: own, typed: type, call: call, at: call.node, in: frame)
    }
    if !targets.isEmpty {
      return try read(oneOf: targets, of: own, call: call, at: call.node, in: frame)
    }
    if let owner: String = program.enclosingType(of: call.node), program.kind(of: owner) == nil,
      program.libraryType(named: owner) != nil || ["merging", "union"].contains(call.name)
    {
      return try member(call.name, of: own, typed: nil, call: call, at: call.node, in: frame)
    }
    return try foreignFunction(call, in: frame)
  }

  private func implicitMember(
    _ name: String, call: Call?, of hint: String?, at use: Syntax, in frame: Frame
  ) throws -> Value {
    if let type: String = hint {
      let found: [Declaration] = program.members(
        name, of: type, fitting: call, isStatic: true, seenFrom: use)
      if !found.isEmpty {
        return try read(oneOf: found, of: Thunk(known: .type(type)), call: call, at: use, in: frame)
      }
      if let library: LibraryType = program.libraryType(named: type),
        let value: Value = member(name, of: library, call: call, in: frame)
      {
        return value
      }
    }
    if name == "none" { return .null }
    let payload: [Thunk] = call?.arguments.map { later($0.value, in: frame) } ?? []
    if name == "some", let only: Thunk = payload.first { return try only.value }
    return name == "init" ? .opaque : .option(name, type: nil, payload: payload)
  }

  private func member(
    _ name: String, of base: ExprSyntax, call: Call?, at use: Syntax, in frame: Frame
  )
    throws -> Value
  {
    let type: StaticType? = program.type(of: base)
    let receiver: Thunk = later(base, in: frame)
    if base.isOptionallyChained, try isNull(receiver.value, at: Syntax(base), in: frame) {
      return .null
    }
    if let type: StaticType = type, program.isExact(base) {
      let found: [Declaration] = program.members(
        name, of: type.name, fitting: call, isStatic: type.isMeta ? true : nil, seenFrom: use)
      if !found.isEmpty {
        return try read(oneOf: found, of: receiver, call: call, at: use, in: frame)
      }
    }
    return try member(name, of: receiver, typed: type, call: call, at: use, in: frame)
  }

  /// Works out the receiver only if the declarations leave more than one meaning.
  func member(
    _ name: String, of receiver: Thunk, typed type: StaticType?, call: Call?, at use: Syntax,
    in frame: Frame
  ) throws -> Value {
    var found: [Declaration] =
      type.map { program.implementations(name, of: $0, fitting: call, at: use) } ?? []
    if found.count == 1 {
      return try read(oneOf: found, of: receiver, call: call, at: use, in: frame)
    }
    var value: Value = try narrow(receiver.value, to: type?.isMeta == false ? type?.name : nil)
    if !value.isKnown, !found.isEmpty, let type: StaticType = type, !type.isMeta {
      value = try anyInstance(of: type.name, .doubt, for: frame, having: nil)
    }
    switch value {
    case .object(let instance):
      found = program.members(
        name, of: instance.type, fitting: call, isStatic: type?.isMeta ?? false, seenFrom: use)
    case .option(_, let owner?, _):
      found = program.members(name, of: owner, fitting: call, isStatic: false, seenFrom: use)
    case .type(let owner):
      if let nested: String = program.nestedType(name, in: owner) { return .type(nested) }
      found = program.members(name, of: owner, fitting: call, isStatic: true, seenFrom: use)
    case .dictionary where found.isEmpty:
      found = program.members(name, of: "Dictionary", fitting: call, isStatic: false, seenFrom: use)
    case .list where found.isEmpty:
      found = ["Array", "Collection", "Sequence"].flatMap {
        program.members(name, of: $0, fitting: call, isStatic: false, seenFrom: use)
      }
    default: break
    }
    guard found.isEmpty else {
      return try read(oneOf: found, of: Thunk(known: value), call: call, at: use, in: frame)
    }
    return try foreignMember(name, of: value, call: call, at: use, in: frame)
  }

  /// The value of a member or global, or the result of calling it.
  func read(
    oneOf candidates: [Declaration], of receiver: Thunk, call: Call?, at use: Syntax,
    in frame: Frame
  ) throws -> Value {
    let member: Declaration = try choose(
      candidates, .doubt, about: Key(scope: frame.id, node: use.id, detail: "member"))
    if member.kind == .enumCase {
      let types: [TypeSyntax] =
        member.node.as(EnumCaseElementSyntax.self)?.parameterClause?.parameters.map(\.type) ?? []
      guard types.count == call?.arguments.count ?? 0 else {
        return .option(
          member.name, type: member.owner, payload: types.map { _ in Thunk(known: .opaque) })
      }
      let payload: [Thunk] = zip(call?.arguments ?? [], types).map {
        later($0.value, in: frame, as: program.name(of: $1))
      }
      return .option(member.name, type: member.owner, payload: payload)
    }
    if member.isStored {
      let value: Value = try stored(member, of: receiver, at: use, in: frame)
      return try member.isWeak ? orNull(value, at: use, in: frame) : value
    }
    guard let body: CodeBlockItemListSyntax = member.body,
      let callee: Frame = enter(member, of: receiver, call: call, at: use, from: frame)
    else { return .opaque }
    let value: Value = try result(
      of: program.live(body), in: callee, as: member.type.flatMap(program.name(of:)))
    // A tuple's labels can be in its type alone.
    guard case .tuple(let parts) = value,
      let types: TupleTypeElementListSyntax = member.type?.as(TupleTypeSyntax.self)?.elements
    else { return value }
    return .tuple(zip(types, parts).map { ($0.firstName?.name ?? $1.label, $1.value) })
  }

  /// The frame of a call that is followed forwards; nil if it recurses.
  func enter(
    _ routine: Declaration, of receiver: Thunk?, call: Call?, at use: Syntax, from frame: Frame
  )
    -> Frame?
  {
    guard frame.trail.count(where: { $0 == use.id }) < 2, frame.trail.count < 40 else { return nil }
    let callee: Frame = self.frame(
      Key(scope: frame.id, node: use.id, detail: "call"), running: routine, depth: frame.depth,
      trail: frame.trail + [use.id])
    callee.caller = call.map { Link(call: $0, frame: frame) }
    callee.receiver = receiver
    return callee
  }

  private func construct(_ type: String, by call: Call, in frame: Frame) throws -> Value {
    if let library: LibraryType = program.libraryType(named: type) {
      return try construct(library, by: call, in: frame)
    }
    guard let kind: SyntaxKind = program.kind(of: type) else {
      return try foreignInitializer(of: type, call, in: frame)
    }
    let initializers: [Declaration] = program.members(
      "init", of: type, fitting: call, isStatic: nil, seenFrom: call.node)
    if kind == .enumDecl {
      return try initializers.isEmpty ? enumCase(of: type, call, in: frame) : .opaque
    }
    let initializer: Declaration? =
      try initializers.isEmpty
      ? nil
      : choose(
        initializers, .doubt,
        about: Key(scope: frame.id, node: call.node.id, detail: "init"))
    let birth: Frame = self.frame(
      Key(scope: frame.id, node: call.node.id, detail: "new"), running: initializer,
      depth: frame.depth, trail: frame.trail + [call.node.id])
    let link: Link = Link(call: call, frame: frame)
    let made: Value = .object(
      Instance(
        id: birth.id, type: type, construction: link, initializer: initializer.map { _ in birth }))
    (birth.caller, birth.receiver) = (link, Thunk(known: made))
    return frame.trail.count < 40 ? made : .opaque
  }

  /// `Kind(rawValue:)`.
  private func enumCase(of type: String, _ call: Call, in frame: Frame) throws -> Value {
    let raw: Value = try call["rawValue"].map { try evaluate($0, in: frame) } ?? .opaque
    if case .unknown(let key) = raw { return .unknown("\(type)(\(key))") }
    for option in program.cases(of: type) where raw.identity != nil {
      if try rawValue(of: option.name, in: type, frame: frame).identity == raw.identity {
        return .option(option.name, type: type, payload: [])
      }
    }
    return .opaque
  }

  func rawValue(of name: String, in type: String, frame: Frame) throws -> Value {
    if let written: ExprSyntax = program.cases(of: type).first(where: { $0.name == name })?.initial
    {
      return try evaluate(written, in: frame)
    }
    return program.lineage(of: type).contains("String") ? .text(name) : .opaque
  }
}
