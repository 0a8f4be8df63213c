import SwiftSyntax

/// Where the values of a type are made.
extension SourceProgram {
  /// The places that make a value of this type or of a subtype. One that `isReference` may make
  /// one, from arguments that cannot be traced.
  func constructions(of type: String) -> [Call] {
    allConstructions.answer(for: type) {
      family(of: type).flatMap(initializerCalls(of:)).filter { !$0.delegates }
    }
  }

  func initializerCalls(of type: String) -> [Call] {
    if let known: [Call] = knownConstructions[type] { return known }
    let name: String = simpleName(type)
    let names: [String] = family(of: type).map(simpleName) + [name]
    let naming: [FileIndex] = names.flatMap {
      indexes(with: .call($0))
        + indexes(with: .type($0)) { $0.mentions("init") || $0.mentions("Self") }
        + indexes(with: .whole($0), and: .dottedInitializer)
    }
    let required: [String] = storedProperties(of: type).filter(\.needsArgument).map(\.name)
    let signatures: [[String]] =
      initializers(of: type).map(\.requiredLabels)
      + (kind(of: type) == .structDecl ? [required] : [])
    // `.init(label:)` can stand in a file that never names the type.
    let labelling: [FileIndex] = labels(of: type).flatMap { label in
      indexes(with: .implicitInitializer(label)) { file in
        signatures.contains { $0.allSatisfy(file.mentions) }
      }
    }
    var seen: Set<SyntaxIdentifier> = []
    let calls: [Call] =
      (naming.flatMap { index in [name, "init", "Self"].flatMap { index.calls[$0] ?? [] } }
      + labelling.flatMap { $0.calls["init"] ?? [] }.filter {
        $0.arguments.first?.label != nil && fits($0, type)
      })
      .filter { seen.insert($0.node.id).inserted }
    // The labels rule most out, and the type that a context gives takes many files to find.
    let certain: [Call] = calls.filter {
      (!$0.isImplicitMember || $0.arguments.isEmpty || fits($0, type))
        && constructedType(of: $0) == type
    }
    // With no arguments it makes nothing that a plain `Type()` does not.
    let hasPlain: Bool = certain.contains { $0.arguments.isEmpty && !$0.delegates }
    let untyped: [ExprSyntax] = calls.filter {
      $0.isImplicitMember && fits($0, type) && constructedType(of: $0) == nil
        && !(hasPlain && $0.arguments.isEmpty)
    }.compactMap(\.callee)
    let passedOn: [ExprSyntax] = naming.flatMap { $0.references["init"] ?? [] }.filter {
      $0.base.flatMap(self.type(of:))?.name == type && seen.insert($0.id).inserted
    }
    let found: [Call] = certain + (untyped + passedOn).map(Call.init(reading:))
    knownConstructions[type] = found
    return found
  }

  func storedProperties(of type: String) -> [Declaration] {
    originals(of: type).filter { $0.node.kind == .structDecl }.flatMap(\.members).filter {
      $0.isStored && !$0.isStatic
    }
  }

  private func initializers(of type: String) -> [Declaration] {
    members(named: "init", inLineageOf: type).filter { $0.kind == .initializer }
  }

  private func labels(of type: String) -> [String] {
    storedProperties(of: type).map(\.name)
      + initializers(of: type).flatMap(\.parameters).map(\.firstName.name).filter { $0 != "_" }
  }

  /// Whether a type has an initialiser with a call's labels, its own or one that the compiler
  /// writes.
  private func fits(_ call: Call, _ type: String) -> Bool {
    let written: [Declaration] = initializers(of: type)
    if written.contains(where: { $0.arguments(of: call) != nil }) { return true }
    guard kind(of: type) == .structDecl else { return written.isEmpty && call.arguments.isEmpty }
    let properties: [Declaration] = storedProperties(of: type)
    return call.arguments.allSatisfy { argument in
      argument.isTrailing || properties.contains { $0.name == argument.label }
    }
      && (call.arguments.last?.isTrailing == true
        || properties.allSatisfy { call[$0.name] != nil || !$0.needsArgument })
  }

  /// The type that the surroundings give to `.init(...)`.
  func contextualType(of node: Syntax) -> String? {
    contextualTypes.answer(for: node.id) { findContextualType(of: node) }
  }

  private func findContextualType(of node: Syntax) -> String? {
    if let whole: Syntax = chain(from: node) { return contextualType(of: whole) }
    if let infix: InfixOperatorExprSyntax = node.ancestors.first(where: {
      ![.tryExpr, .awaitExpr].contains($0.kind)
    })?.as(InfixOperatorExprSyntax.self),
      infix.operator.kind == .assignmentExpr
    {
      return type(of: infix.leftOperand)?.name
    }
    return expectedType(of: node).flatMap(name(of:))
  }

  /// The type of the `.first` of `.first.second()`, which is that of the whole.
  func typeOfChain(from node: Syntax) -> String? {
    chain(from: node).flatMap(contextualType(of:))
  }

  private func chain(from node: Syntax) -> Syntax? {
    guard let access: MemberAccessExprSyntax = node.parent?.as(MemberAccessExprSyntax.self) else {
      return nil
    }
    return access.parent?.kind == .functionCallExpr ? access.parent : Syntax(access)
  }

  private func expectedType(of node: Syntax) -> TypeSyntax? {
    guard let parent: Syntax = node.parent else { return nil }
    switch parent.as(SyntaxEnum.self) {
    case .tryExpr, .awaitExpr, .ternaryExpr: return expectedType(of: parent)
    case .infixOperatorExpr(let infix) where infix.symbol == "??": return expectedType(of: parent)
    case .asExpr(let cast): return cast.type
    case .initializerClause:
      return parent.parent?.as(PatternBindingSyntax.self)?.typeAnnotation?.type
        ?? parent.parent?.as(FunctionParameterSyntax.self)?.type
    case .arrayElement:
      return parent.parent?.parent.flatMap(expectedType(of:))?.unwrapped.as(ArrayTypeSyntax.self)?
        .element
    case .dictionaryElement(let pair):
      let whole: DictionaryTypeSyntax? = parent.parent?.parent.flatMap(expectedType(of:))?.unwrapped
        .as(DictionaryTypeSyntax.self)
      return pair.key.id == node.id ? whole?.key : whole?.value
    case .returnStmt, .codeBlockItem:
      guard
        let closure: ClosureExprSyntax = node.ancestors.first(where: \.isDeferred)?.as(
          ClosureExprSyntax.self)
      else {
        return routine(around: node)?.type
      }
      let call: Call? = closure.parent.flatMap { Call($0) }
      return closure.signature?.returnClause?.type
        ?? call.flatMap { $0.callee?.id == closure.id ? expectedType(of: $0.node) : nil }
    case .labeledExpr(let argument):
      guard let call: Call = parent.parent?.parent.flatMap({ Call($0) }) else { return nil }
      guard let callee: Declaration = targets(of: call)?.first else {
        return constructedType(of: call).flatMap {
          storedProperties(of: $0).first { $0.name == argument.label?.name }?.type
        }
      }
      return callee.arguments(of: call)?.firstIndex { $0?.id == node.id }.map {
        callee.parameters[$0].type
      }
    default: return nil
    }
  }
}

extension Declaration {
  /// A property that the memberwise initialiser has no default for, and that no trailing closure
  /// gives.
  fileprivate var needsArgument: Bool {
    initial == nil && !isWrapped && type?.kind != .optionalType
      && type?.kind != .implicitlyUnwrappedOptionalType
      && type?.all(FunctionTypeSyntax.self).isEmpty == true
  }
}

extension TypeSyntax {
  fileprivate var unwrapped: TypeSyntax { self.as(OptionalTypeSyntax.self)?.wrappedType ?? self }
}
