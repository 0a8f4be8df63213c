import SwiftSyntax

/// Closures and functions that are kept in a variable or property, and called through it.
extension SourceProgram {
  private enum Holder {
    case variable(Declaration)
    /// A parameter, or the name of an `if let`.
    case local(String, origin: Syntax)
    /// A property of a receiver of no known type.
    case property(String)
  }

  /// How many times a value is followed from one name to another.
  private static let handovers: Int = 5

  /// The calls of the variables and properties that a closure is kept in; nil if it is not kept.
  func invocations(of closure: ClosureExprSyntax) -> [Call]? {
    invocations(ofValue: ExprSyntax(closure))
  }

  /// The same for any function value, such as a function's name.
  func invocations(ofValue value: ExprSyntax) -> [Call]? {
    let found: (calls: [Call], isKept: Bool) = runs(of: value)
    return found.isKept ? found.calls : nil
  }

  /// Every call of a function value that the source shows, also through a parameter.
  func runs(of value: ExprSyntax) -> (calls: [Call], isKept: Bool) {
    knownInvocations.answer(for: value.id) { findRuns(of: value) }
  }

  private func findRuns(of value: ExprSyntax) -> (calls: [Call], isKept: Bool) {
    var seen: Set<SyntaxIdentifier> = []
    let all: [Holder] = holders(of: Syntax(value), depth: Self.handovers, seen: &seen)
    let isKept: Bool = all.contains { if case .local = $0 { false } else { true } }
    var found: [Call] = all.flatMap(calls(of:)).filter { seen.insert($0.node.id).inserted }
    for index in found.indices { found[index].isIndirect = true }
    return (found, isKept)
  }

  /// The innermost closure around a node that the source keeps and calls.
  func keptClosure(around node: Syntax) -> ClosureExprSyntax? {
    keptClosures.answer(for: node.id) {
      node.ancestors.prefix { $0.kind != .functionDecl }.lazy
        .compactMap { $0.as(ClosureExprSyntax.self) }
        .first { self.invocations(of: $0)?.isEmpty == false }
    }
  }

  /// The calls of one of Security's functions, also through a variable that holds it.
  func calls(ofSystemFunction name: String) -> [Call] {
    calls(named: name)
      + indexes(with: .uncalled(name)).flatMap { $0.references[name] ?? [] }.flatMap {
        runs(of: $0).calls
      }
  }

  private func holders(of value: Syntax, depth: Int, seen: inout Set<SyntaxIdentifier>) -> [Holder]
  {
    guard depth > 0, seen.insert(value.id).inserted else { return [] }
    var found: [Holder] = receivers(of: value)
    for use in found.flatMap(references(to:)) {
      found += holders(of: Syntax(use), depth: depth - 1, seen: &seen)
    }
    return found
  }

  /// The names that an expression is given to where it stands.
  private func receivers(of value: Syntax) -> [Holder] {
    guard let parent: Syntax = value.parent else { return [] }
    switch parent.as(SyntaxEnum.self) {
    case .asExpr, .forceUnwrapExpr, .tryExpr: return receivers(of: parent)
    case .ternaryExpr(let choice) where choice.condition.id != value.id:
      return receivers(of: parent)
    case .infixOperatorExpr(let infix) where infix.symbol == "??": return receivers(of: parent)
    case .infixOperatorExpr(let infix)
    where infix.operator.kind == .assignmentExpr && infix.rightOperand.id == value.id:
      let target: ExprSyntax = infix.leftOperand.bare
      guard let name: String = target.lastName else { return [] }
      return variables(namedBy: target)?.map(Holder.variable) ?? [.property(name)]
    case .initializerClause:
      if let parameter: FunctionParameterSyntax = parent.parent?.as(FunctionParameterSyntax.self) {
        return [Self.holder(parameter)]
      }
      if let unwrap = parent.parent?.as(OptionalBindingConditionSyntax.self) {
        return unwrap.pattern.boundNames.map { .local($0, origin: Syntax(unwrap)) }
      }
      return parent.parent.flatMap { Declaration($0) }.map { [.variable($0)] } ?? []
    case .returnStmt, .codeBlockItem:
      guard value.ancestors.first(where: \.isDeferred)?.kind == .accessorBlock,
        let property: Declaration = routine(around: value), property.kind == .variable
      else { return [] }
      return [.variable(property)]
    case .labeledExpr:
      guard let list: Syntax = parent.parent?.parent else { return [] }
      if list.as(TupleExprSyntax.self)?.elements.count == 1 { return receivers(of: list) }
      return Call(list).map { receivers(of: value, passedTo: $0) } ?? []
    case .functionCallExpr: return Call(parent).map { receivers(of: value, passedTo: $0) } ?? []
    case .multipleTrailingClosureElement:
      return parent.parent?.parent.flatMap { Call($0) }.map { receivers(of: value, passedTo: $0) }
        ?? []
    default: return []
    }
  }

  private func receivers(of value: Syntax, passedTo call: Call) -> [Holder] {
    guard let argument: Call.Argument = call.arguments.first(where: { $0.value.id == value.id }),
      let callees: [Declaration] = targets(of: call)
    else { return [] }
    guard callees.isEmpty else {
      return callees.compactMap { $0.parameter(taking: value, in: call) }.map(Self.holder)
    }
    guard let made: String = constructedType(of: call) else { return [] }
    let label: String? =
      argument.label ?? value.parent?.as(MultipleTrailingClosureElementSyntax.self)?.label.name
    let property: Declaration? = storedProperties(of: made).first { property in
      isOwner(of: property, meantAt: call.node)
        && (label.map { $0 == property.name }
          ?? (call[property.name] == nil
            && property.type?.all(FunctionTypeSyntax.self).isEmpty == false))
    }
    return property.map { [.variable($0)] } ?? []
  }

  private static func holder(_ parameter: FunctionParameterSyntax) -> Holder {
    .local((parameter.secondName ?? parameter.firstName).name, origin: Syntax(parameter))
  }

  private func references(to holder: Holder) -> [ExprSyntax] {
    switch holder {
    case .property: []
    case .local(let name, let origin):
      (index(of: origin).references[name] ?? []).filter { isBound($0, by: origin) }
    case .variable(let variable):
      indexes(seeing: variable, with: .uncalled(variable.name))
        .flatMap { $0.references[variable.name] ?? [] }.filter { use in
          variables(namedBy: use)?.contains { $0.node.id == variable.node.id } == true
        }
    }
  }

  private func calls(of holder: Holder) -> [Call] {
    switch holder {
    case .local(let name, let origin):
      return (index(of: origin).calls[name] ?? []).filter { call in
        call.callee.map { isBound($0, by: origin) } ?? false
      }
    case .property(let name):
      return calls(named: name).filter { call in
        call.callee.flatMap(variables(namedBy:))?.contains { $0.owner != nil && $0.node.isMember }
          == true && targets(of: call)?.isEmpty != false
      }
    case .variable(let variable):
      return indexes(seeing: variable, with: .call(variable.name))
        .flatMap { $0.calls[variable.name] ?? [] }.filter { isCall($0, of: variable) }
        + injectedNames(of: variable).flatMap { calls(of: .variable($0)) }
    }
  }

  /// The properties that a wrapper fills with this one, as `@Dependency(\.client.load)` does.
  private func injectedNames(of variable: Declaration) -> [Declaration] {
    guard variable.node.isMember, !variable.isWrapped else { return [] }
    return indexes(with: .inKeyPath(variable.name)).flatMap { $0.references[variable.name] ?? [] }
      .compactMap {
        $0.ancestors.first { $0.kind == .attribute }?.parent?.parent?.as(VariableDeclSyntax.self)?
          .bindings.first
      }
      .compactMap { Declaration(Syntax($0)) }.filter { provider(of: $0)?.node == variable.node }
  }

  private func isCall(_ call: Call, of variable: Declaration) -> Bool {
    guard let callee: ExprSyntax = call.callee, !call.isImplicitMember else { return false }
    if let known: [Declaration] = variables(namedBy: callee) {
      return known.contains { $0.node.id == variable.node.id }
        && (targets(of: call)?.isEmpty != false || !variable.node.isMember)
    }
    // With no type to go by, a short name such as `add` needs a receiver that is named alike.
    let isNamedAlike: Bool = !Set(words(of: call.base?.lastName ?? "")).isDisjoint(
      with: words(of: variable.owner ?? ""))
    let count: Int? = variable.type?.all(FunctionTypeSyntax.self).first?.parameters.count
    return variable.node.isMember && !variable.isStatic && mayName(variable, at: call.node)
      && call.arguments.allSatisfy { $0.label == nil }
      && [nil, call.arguments.count].contains(count)
      && (isNamedAlike || words(of: variable.name).count > 1)
  }

  private func isBound(_ use: ExprSyntax, by origin: Syntax) -> Bool {
    guard use.kind == .declReferenceExpr, let name: String = use.lastName else { return false }
    return binding(of: name, at: Syntax(use)).origin?.id == origin.id
  }

  private func indexes(seeing variable: Declaration, with clue: Clue) -> [FileIndex] {
    let isLocal: Bool = !variable.node.isMember && routine(around: variable.node) != nil
    return variable.isPrivate || isLocal ? [index(of: variable.node)] : indexes(with: clue)
  }
}
