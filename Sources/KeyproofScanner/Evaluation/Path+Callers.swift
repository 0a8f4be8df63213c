import SwiftSyntax

extension Path {
  private enum Origin {
    case call(Link)
    case neverCalled
    case outOfReach
  }

  private static let longestChain: Int = 8

  /// Chooses who called a frame, if that is still open.
  private func origin(of frame: Frame, limit: Int) throws -> Origin {
    if let known: Link = frame.caller { return .call(known) }
    guard let routine: Declaration = frame.routine else { return .neverCalled }
    let all: [Call] = program.callers(of: routine).filter { program.runs(frame.accessor, $0) }
    // A function that only calls itself is called from outside the source.
    guard all.contains(where: { !routine.node.encloses($0.node) }) else { return .neverCalled }
    guard frame.depth < limit else { return .outOfReach }
    let call: Call = try choose(
      program.liveCallers(of: routine).filter {
        !frame.trail.contains($0.node.id) && program.runs(frame.accessor, $0)
      }, .caller,
      about: Key(scope: frame.id, detail: "caller"))
    let link: Link = Link(call: call, frame: self.frame(around: call.node, reachedFrom: frame))
    frame.caller = link
    try checkDispatch(of: link, to: frame)
    return .call(link)
  }

  /// A variable that a nested function captures belongs to the run that calls that function.
  func chooseCaller(ofNested frame: Frame, capturing variable: Syntax) throws {
    guard frame.inner == nil, let routine: Declaration = frame.routine, routine.kind == .function,
      !routine.node.isMember, !routine.node.encloses(variable),
      program.routine(around: variable) != nil
    else { return }
    _ = try origin(of: frame, limit: callerLimit)
  }

  var callerLimit: Int {
    switch goal {
    case .settings: Self.longestChain
    case .names: reach
    case .conditions: min(reach, 2)
    }
  }

  /// Where a call can run several functions that store items, its arguments belong to only one.
  private func checkDispatch(of link: Link, to frame: Frame) throws {
    guard let routine: Declaration = frame.routine, !link.call.isReference, !link.call.isIndirect
    else { return }
    guard let targets: [Declaration] = program.targets(of: link.call) else {
      // A receiver of no known type may have a method of its own by this name.
      let isNamedAlike: Bool = !Set(words(of: link.call.base?.lastName ?? "")).isDisjoint(
        with: words(of: routine.owner ?? ""))
      let value: Value? = try attempt { try receiver(passedBy: link, to: routine) }
      frame.isMisattributable = value?.isKnown != true && !isNamedAlike && link.call.base != nil
      return
    }
    let rivals: [Declaration] = targets.filter {
      $0.node.id != routine.node.id && program.mayStore($0)
    }
    let isOverload: Bool = rivals.contains { $0.owner == routine.owner }
    if isOverload, !([routine] + rivals).contains(where: \.callsOwnName) {
      frame.isMisattributable = true
    } else if !isOverload, !rivals.isEmpty {
      let value: Value? = try attempt { try receiver(passedBy: link, to: routine) }
      frame.isMisattributable = value?.isKnown != true
    }
  }

  func parameter(_ index: Int, of frame: Frame) throws -> Value {
    guard let routine: Declaration = frame.routine, index < routine.parameters.count else {
      return .opaque
    }
    if let inputs: [Thunk] = frame.inputs, index < inputs.count { return try inputs[index].value }
    let parameter: FunctionParameterSyntax = routine.parameters[index]
    let hint: String? = program.name(of: parameter.type)
    switch try origin(of: frame, limit: callerLimit) {
    case .outOfReach: return .opaque
    case .call(let link) where !link.call.isReference:
      guard parameter.ellipsis == nil else { return .opaque }
      if let argument: ExprSyntax = routine.arguments(of: link.call)?[index] {
        return try evaluate(argument, in: link.frame, as: hint)
      }
      return try program.defaultValue(index, of: routine, in: link.call).map {
        try evaluate($0, in: frame, as: hint)
      }
        ?? .opaque
    default: return .unknown("\(frame.id):parameter \(index)")
    }
  }

  /// What `self` is.
  func receiver(of frame: Frame) throws -> Value {
    if let known: Thunk = frame.receiver { return try known.value }
    if let outer: Frame = frame.inner?.outer { return try receiver(of: outer) }
    guard let routine: Declaration = frame.routine, let owner: String = routine.owner else {
      return .opaque
    }
    guard routine.node.isMember else {
      return try receiver(of: home(of: routine.node.root, from: frame))
    }
    let family: [String] = program.family(of: owner)
    if routine.isStatic, family.count == 1 { return .type(family[0]) }
    if routine.kind == .initializer { return try newborn(in: frame, owner: owner) }
    // With one place that makes such values, the caller matters only if that place has inputs.
    if !routine.isStatic, case let making = program.soleConstruction(of: owner), making.isSole,
      frame.caller == nil || making.isFixed
    {
      return try anyInstance(of: owner, .caller, for: frame, having: routine)
    }
    var fork: Fork = .doubt
    switch try origin(of: frame, limit: min(reach, callerLimit)) {
    case .call(let link) where link.call.isIndirect: break
    case .call(let link):
      let value: Value =
        try program.soleConstruction(of: owner).isSole
        ? attempt { try receiver(passedBy: link, to: routine) } ?? .opaque
        : receiver(passedBy: link, to: routine)
      if value.isKnown || program.kind(of: owner) == .enumDecl { return value }
    case .neverCalled: fork = .caller
    case .outOfReach: if program.kind(of: owner) == .enumDecl { return .opaque }
    }
    if routine.isStatic {
      return .type(try choose(family, .doubt, about: Key(scope: frame.id, detail: "Self")))
    }
    return try anyInstance(of: owner, fork, for: frame, having: routine)
  }

  private func receiver(passedBy link: Link, to routine: Declaration) throws -> Value {
    let value: Value =
      try link.call.base.map { try evaluate($0, in: link.frame) } ?? receiver(of: link.frame)
    if value.isNull { throw Halt.otherCallee }
    if link.call.base?.kind != .superExpr, !runs(routine, on: value, call: link.call) {
      throw Halt.otherCallee
    }
    return value
  }

  private func runs(_ routine: Declaration, on receiver: Value, call: Call) -> Bool {
    let type: String
    switch receiver {
    case .object(let instance): type = instance.type
    case .type(let name), .option(_, let name?, _): type = name
    default: return true
    }
    if call.isReference, routine.kind == .function { return true }
    if let owner: String = routine.owner, program.kind(of: owner) == .protocolDecl,
      let declared: String = call.base.map({ program.type(of: $0)?.name })
        ?? program.enclosingType(of: call.node),
      program.kind(of: declared) == .protocolDecl,
      !program.isRequirement(
        routine.name, of: declared, fitting: routine.kind == .variable ? nil : call)
    {
      return true
    }
    return program.members(
      routine.name, of: type, fitting: routine.kind == .variable ? nil : call, isStatic: nil,
      seenFrom: call.node
    )
    .contains { $0.node.id == routine.node.id }
  }

  /// `self` in an initialiser whose caller is open.
  private func newborn(in frame: Frame, owner: String) throws -> Value {
    guard case .call(let link) = try origin(of: frame, limit: callerLimit) else {
      return .object(Instance(id: frame.id, type: owner, initializer: frame))
    }
    if link.call.delegates { return try receiver(of: link.frame) }
    let type: String = program.constructedType(of: link.call) ?? owner
    return .object(Instance(id: frame.id, type: type, construction: link, initializer: frame))
  }

  /// A value of a type, made at any of the places that make one.
  func anyInstance(
    of type: String, _ fork: Fork, for frame: Frame, having member: Declaration?
  ) throws -> Value {
    let key: Key = Key(scope: frame.id, detail: "any " + type)
    guard ![nil, .enumDecl].contains(program.kind(of: type)), !program.isDecoded(type) else {
      return fork == .doubt && program.kind(of: type) == nil
        ? .opaque : .unknown("\(frame.id):\(type)")
    }
    // Many files make one, so there is a doubt, and no need to parse them to know it.
    if goal != .settings, fork == .doubt, member?.isStored == true,
      program.files(with: .call(simpleName(type))).count > 4
    {
      throw Halt.undecided
    }
    let constructions: [Call] = program.constructions(of: type, having: member).filter { call in
      frame.routine.map { !program.areApart(call.node, $0.node) } ?? true
    }
    guard constructions.isEmpty else {
      let call: Call = try choose(constructions, fork, about: key)
      guard frame.depth < 2 * Self.longestChain, !call.isReference else { return .opaque }
      return try result(of: call, in: self.frame(around: call.node, reachedFrom: frame), as: nil)
    }
    // Made by a framework, or by a client of this source.
    let made: String = try choose(program.family(of: type), fork, about: key)
    let initializers: [Declaration?] = program.declarations(of: made).flatMap(\.members)
      .filter { $0.kind == .initializer && $0.body?.live.first?.traps != true }
    let initializer: Declaration? = try choose(
      initializers.isEmpty ? [nil] : initializers, fork,
      about: Key(scope: frame.id, detail: "init " + made))
    let birth: Frame = self.frame(
      key, running: initializer, depth: frame.depth + 1, trail: frame.trail)
    return .object(Instance(id: birth.id, type: made, initializer: initializer.map { _ in birth }))
  }
}
