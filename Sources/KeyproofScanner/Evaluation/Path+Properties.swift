import SwiftSyntax

extension Path {
  /// A stored property or a global. Its first value is followed exactly. Later assignments are not
  /// put in order: each is a value that it may have.
  func stored(_ variable: Declaration, of receiver: Thunk, at use: Syntax, in frame: Frame) throws
    -> Value
  {
    let runTime: Value = .unknown(variable.title)
    if variable.isWrapped {
      return try program.provider(of: variable).flatMap { try product(of: $0, from: frame) }
        ?? runTime
    }
    if goal == .conditions, variable.isMutable, !variable.isPrivate,
      program.files(with: .assigned(variable.name)).count > 8
    {
      return runTime
    }
    let changes: [Mutation] = mutations(of: variable)
    let afterBirth: [Mutation] = changes.filter { !isPartOfBirth($0, of: variable) }
    var instance: Instance?
    var isUnchanged: Bool = false
    if variable.owner != nil, !variable.isStatic,
      variable.initial == nil || variable.isMutable || afterBirth.count < changes.count
    {
      // A decoded value that has come a long way is data, not a name in the source.
      if goal != .settings, frame.depth > 1, frame.caller == nil,
        variable.owner.map(program.isDecoded) == true
      {
        return .unknown("\(frame.id):\(use.position.utf8Offset):\(variable.title)")
      }
      var value: Value = try receiver.value
      // A change through the name of a struct is followed with that name's value.
      isUnchanged =
        goal == .conditions && value.isKnown
        && variable.owner.flatMap(program.kind(of:)) == .structDecl
        && afterBirth.allSatisfy { $0.target.base?.isSelf == false }
      if !value.isKnown, let owner: String = variable.owner {
        value = try anyInstance(of: owner, .doubt, for: frame, having: variable)
      }
      if case .text = value { value = object(spelled: value, having: variable, at: use, in: frame) }
      guard case .object(let object) = value else {
        if case .unknown(let key) = value { return .unknown("\(key).\(variable.name)") }
        return value.isNull ? .null : .opaque
      }
      if let assigned: Thunk = object.assigned[variable.name],
        afterBirth.allSatisfy({ $0.target.base?.isSelf == false }),
        program.kind(of: object.type) == .structDecl
          || afterBirth.allSatisfy({ isUnshared($0, among: afterBirth) })
      {
        return try assigned.value
      }
      instance = object
    }
    let first: Thunk = Thunk { try self.firstValue(of: variable, in: instance, from: frame) }
    if variable.isMutable, case let isFlag = program.type(of: variable)?.name == "Bool",
      isFlag || goal == .conditions,
      isFlag && !afterBirth.isEmpty && !isUnchanged || program.isSetByClients(variable)
        || program.isSetOutOfSight(variable)
    {
      return runTime
    }
    if afterBirth.isEmpty || isUnchanged { return try first.value }
    var options: [Thunk] = [first]
    for change in afterBirth {
      guard case .assign(let value) = change.change else { continue }
      let there: Frame = self.frame(around: change.node, reachedFrom: frame)
      let isEndless: Bool = frame.trail.contains(change.node.id)
      options.append(
        isEndless
          ? Thunk(known: .opaque) : later(value, in: there, as: program.type(of: variable)?.name))
    }
    // An implicitly unwrapped property cannot be used before it is set.
    if variable.type?.kind == .implicitlyUnwrappedOptionalType, options.count > 1,
      try first.value.isNull
    {
      options.removeFirst()
    }
    let key: Key = Key(scope: instance?.id ?? 0, node: variable.node.id, detail: "assignment")
    return try afterBirth.reduce(choose(options, .doubt, about: key).value) { value, change in
      if case .assign = change.change { return value }
      return try blur(value, by: [change], in: self.frame(around: change.node, reachedFrom: frame))
    }
  }

  /// Settings are worth a search of every file for changes, and a name is not.
  private func mutations(of variable: Declaration) -> [Mutation] {
    goal == .names ? program.likelyMutations(of: variable) : program.mutations(of: variable)
  }

  /// What a container's factory makes; nil for any other declaration.
  func product(of factory: Declaration, from frame: Frame) throws -> Value? {
    let closures: [ClosureExprSyntax] = factory.node.all(ClosureExprSyntax.self) {
      $0.kind == .closureExpr
    }
    guard factory.factoryProduct != nil, closures.count == 1,
      let maker: Frame = enter(factory, of: nil, call: nil, at: factory.node, from: frame)
    else { return nil }
    return try result(
      of: closures[0].statements.live, in: maker, as: program.product(of: factory)?.name)
  }

  /// What a container makes for `resolve(Service.self)`, if the source registers that type once.
  func product(resolvedBy call: Call, from frame: Frame) throws -> Value? {
    guard let maker: ClosureExprSyntax = program.registration(resolvedBy: call),
      !frame.trail.contains(maker.id)
    else { return nil }
    return try result(
      of: maker.statements.live, in: self.frame(around: Syntax(maker), reachedFrom: frame),
      as: call[0]?.base?.lastName)
  }

  /// The value of one of the app's types that a string literal stands for.
  private func object(
    spelled text: Value, having property: Declaration, at use: Syntax, in frame: Frame
  )
    -> Value
  {
    guard let type: String = property.owner,
      let initializer: Declaration = program.lineage(of: type).flatMap(program.declarations(of:))
        .flatMap(\.members).first(where: {
          $0.kind == .initializer && $0.parameters.map(\.firstName.text) == ["stringLiteral"]
        })
    else { return .opaque }
    let birth: Frame = self.frame(
      Key(scope: frame.id, node: use.id, detail: "literal"), running: initializer,
      depth: frame.depth, trail: frame.trail)
    let made: Value = .object(Instance(id: birth.id, type: type, initializer: birth))
    (birth.inputs, birth.receiver) = ([Thunk(known: text)], Thunk(known: made))
    return made
  }

  /// Whether a change is made through the constant that a new object was given to, and no other
  /// name for the object has kept an earlier value.
  private func isUnshared(_ change: Mutation, among changes: [Mutation]) -> Bool {
    let holder: (ExprSyntax?) -> Declaration? = { use in
      guard let use: ExprSyntax = use, use.kind == .declReferenceExpr,
        let name: String = use.lastName,
        case .local(let variable) = self.program.binding(of: name, at: Syntax(use))
      else { return nil }
      return variable
    }
    guard let local: Declaration = holder(change.target.base), !local.isMutable,
      local.initial.flatMap({ Call($0.bare) }).flatMap(program.constructedType(of:)) != nil
    else { return false }
    let first: Mutation? = changes.first { holder($0.target.base)?.node.id == local.node.id }
    return first?.node.id == change.node.id
      || !(program.index(of: local.node).references[local.name] ?? []).contains { use in
        use.precedes(change.node) && use.parent?.kind != .memberAccessExpr
          && holder(use)?.node.id == local.node.id
      }
  }

  /// A change that an initialiser makes to its own object.
  private func isPartOfBirth(_ change: Mutation, of variable: Declaration) -> Bool {
    !variable.isStatic && variable.owner != nil && (change.target.base?.isSelf ?? true)
      && program.births.answer(for: change.node.id) {
        change.node.ancestors.first(where: \.isDeferred)?.kind == .initializerDecl
      }
  }

  private func firstValue(of variable: Declaration, in instance: Instance?, from frame: Frame)
    throws
    -> Value
  {
    let hint: String? = variable.type.flatMap(program.name(of:))
    // A `lazy var` can use `self`, so it is worked out for each object.
    let own: Frame = self.frame(
      Key(scope: instance?.id ?? 0, node: variable.node.id, detail: "initial"), running: variable,
      depth: frame.depth, trail: frame.trail)
    if let instance: Instance = instance { own.receiver = Thunk(known: .object(instance)) }
    let isOptional: Bool = [.optionalType, .implicitlyUnwrappedOptionalType].contains(
      variable.type?.kind)
    let written: Thunk =
      variable.initial.map { later($0, in: own, as: hint) }
      ?? Thunk(known: isOptional && variable.isMutable ? .null : .opaque)
    guard let instance: Instance = instance else { return try written.value }
    if let initializer: Frame = instance.initializer {
      return try value(of: variable, first: written, after: initializer, on: instance).value
    }
    guard let link: Link = instance.construction else {
      return try variable.initial == nil
        ? .unknown("\(instance.id).\(variable.name)") : written.value
    }
    let isMemberwise: Bool = program.kind(of: instance.type) == .structDecl
    return try (isMemberwise ? link.call[variable.name] : nil).map {
      try evaluate($0, in: link.frame, as: hint ?? program.type(of: variable)?.name)
    } ?? written.value
  }

  /// What an initialiser, and those that it calls, leave in a property.
  private func value(
    of variable: Declaration, first: Thunk, after frame: Frame, on instance: Instance
  )
    throws -> Thunk
  {
    guard let routine: Declaration = frame.routine,
      let body: CodeBlockItemListSyntax = routine.body,
      program.index(of: routine.node).mutations["self"]?.contains(where: { change in
        if case .assign = change.change { body.encloses(change.node) } else { false }
      }) != true
    else { return Thunk(known: .opaque) }
    let delegations: [Call] = program.delegations(in: body)
    guard delegations.count < 2 else { return Thunk(known: .opaque) }
    let changes: [Mutation] = mutations(of: variable).filter {
      body.encloses($0.node) && isPartOfBirth($0, of: variable)
    }
    var start: Thunk = first
    // A type's own properties are set before `super.init`, which cannot see them.
    if let call: Call = delegations.first,
      call.base?.isSelf == true || routine.owner != variable.owner
    {
      guard let targets: [Declaration] = program.targets(of: call) else {
        return Thunk(known: .opaque)
      }
      if targets.isEmpty, let argument: ExprSyntax = call[variable.name] {
        start = later(argument, in: frame, as: program.type(of: variable)?.name)
      } else if !targets.isEmpty {
        guard targets.count == 1,
          let next: Frame = enter(
            targets[0], of: Thunk(known: .object(instance)), call: call, at: call.node, from: frame)
        else { return Thunk(known: .opaque) }
        start = try value(of: variable, first: first, after: next, on: instance)
      }
    } else if delegations.isEmpty, routine.owner != variable.owner,
      mutations(of: variable).contains(where: {
        !body.encloses($0.node) && isPartOfBirth($0, of: variable)
      })
    {
      start = Thunk(known: .opaque)  // Set by an implicit `super.init()`.
    }
    let trace: VariableFlow = VariableFlow(
      changes: changes, frame: frame, hint: program.type(of: variable)?.name)
    return try follow(program.live(body), from: start, trace).state
  }
}
