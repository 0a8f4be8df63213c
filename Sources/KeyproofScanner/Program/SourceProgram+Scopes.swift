import SwiftSyntax

/// What a name means where it is used.
enum Binding {
  case local(Declaration)
  /// `if let` and `guard let`.
  case unwrapped(OptionalBindingConditionSyntax)
  /// Bound by a `case` pattern on this subject.
  case payload(PatternSyntax, subject: ExprSyntax)
  /// A loop's variable.
  case element(Syntax, of: ExprSyntax)
  case parameter(Int, of: Declaration)
  /// Supplied at run time: a closure's parameter, `newValue`, a caught error.
  case input(Syntax, TypeSyntax?)
  /// Declared in a way that the scanner does not follow.
  case obscure
  /// A member, a global, a type, or a name from outside the source.
  case outer

  /// The node that declares it.
  var origin: Syntax? {
    switch self {
    case .local(let declaration): declaration.node
    case .unwrapped(let condition): Syntax(condition)
    case .payload(let pattern, _): Syntax(pattern)
    case .parameter(let index, let function): Syntax(function.parameters[index])
    case .element(let node, _), .input(let node, _): node
    case .obscure, .outer: nil
    }
  }
}

extension SourceProgram {
  /// Looks outwards from `use` for a local meaning of `name`.
  func binding(of name: String, at use: Syntax) -> Binding {
    if let known: Binding = bindings[use.id] { return known }
    var found: Binding?
    var child: Syntax = use
    var isInDeclaration: Bool = false
    for scope in use.ancestors {
      // A function sees the file's variables as globals; only top-level code runs through them.
      if isInDeclaration, scope.parent?.kind == .sourceFile { break }
      found = binding(of: name, in: scope, enteredFrom: child)
      if found != nil { break }
      isInDeclaration =
        isInDeclaration || [.functionDecl, .memberBlock, .accessorBlock].contains(scope.kind)
      child = scope
    }
    bindings[use.id] = found ?? .outer
    return found ?? .outer
  }

  private func binding(of name: String, in scope: Syntax, enteredFrom child: Syntax) -> Binding? {
    switch scope.as(SyntaxEnum.self) {
    case .codeBlockItemList(let block):
      return binding(of: name, in: block, before: child)
    case .conditionElementList(let conditions):
      return binding(of: name, in: Array(conditions).filter { $0.precedes(child) })
    case .ifExpr(let branch) where child.id == branch.body.id:
      return binding(of: name, in: branch.conditions)
    case .whileStmt(let loop) where child.id == loop.body.id:
      return binding(of: name, in: loop.conditions)
    case .forStmt(let loop) where child.id != loop.sequence.id:
      guard loop.pattern.boundNames.contains(name) else { return nil }
      return loop.pattern.kind == .identifierPattern || loop.caseKeyword != nil
        ? .element(scope, of: loop.sequence) : .obscure
    case .switchCase(let arm):
      guard case .case(let label) = arm.label, label.boundNames.contains(name) else { return nil }
      guard label.caseItems.count == 1, let pattern: PatternSyntax = label.caseItems.first?.pattern,
        let subject: ExprSyntax = arm.parent?.parent?.as(SwitchExprSyntax.self)?.subject
      else { return .obscure }
      return .payload(pattern, subject: subject)
    case .catchClause(let clause):
      return name == "error" || clause.catchItems.boundNames.contains(name)
        ? .input(scope, nil) : nil
    case .closureExpr(let closure) where child.id == closure.statements.id:
      return binding(of: name, in: closure)
    case .accessorDecl(let accessor):
      let names: [String] = accessor.parameters.map { [$0.name.name] } ?? ["newValue", "oldValue"]
      return names.contains(name) ? .input(scope, Declaration(around: scope)?.type) : nil
    case .functionDecl, .initializerDecl, .subscriptDecl:
      guard child.kind == .codeBlock || child.kind == .accessorBlock,
        let function: Declaration = Declaration(scope)
      else { return nil }
      return function.parameters.firstIndex { ($0.secondName ?? $0.firstName).name == name }
        .map { .parameter($0, of: function) }
    default: return nil
    }
  }

  private func binding(of name: String, in block: CodeBlockItemListSyntax, before use: Syntax)
    -> Binding?
  {
    for statement in live(block).reversed() {
      if statement.as(FunctionDeclSyntax.self)?.name.name == name,
        block.parent?.kind != .sourceFile
      {
        return Declaration(statement).map(Binding.local)
      }
      guard statement.precedes(use) else { continue }
      if let variables: VariableDeclSyntax = statement.as(VariableDeclSyntax.self),
        let match: PatternBindingSyntax = variables.bindings.first(where: {
          $0.pattern.boundNames.contains(name)
        })
      {
        if match.pattern.kind == .tuplePattern, let value: ExprSyntax = match.initializer?.value {
          return .payload(match.pattern, subject: value)
        }
        return Declaration(Syntax(match)).map(Binding.local) ?? .obscure
      }
      if let check: GuardStmtSyntax = statement.as(GuardStmtSyntax.self),
        let found: Binding = binding(of: name, in: check.conditions)
      {
        return found
      }
      if statement.kind == .ifConfigDecl, statement.boundNames.contains(name) { return .obscure }
    }
    return nil
  }

  private func binding(of name: String, in conditions: some Sequence<ConditionElementSyntax>)
    -> Binding?
  {
    for element in conditions.reversed() {
      switch element.condition {
      case .optionalBinding(let unwrap) where unwrap.pattern.boundNames.contains(name):
        return unwrap.pattern.kind == .identifierPattern ? .unwrapped(unwrap) : .obscure
      case .matchingPattern(let match) where match.pattern.boundNames.contains(name):
        return .payload(match.pattern, subject: match.initializer.value)
      default: continue
      }
    }
    return nil
  }

  private func binding(of name: String, in closure: ClosureExprSyntax) -> Binding? {
    if closure.signature?.capture?.items.contains(where: {
      $0.name.name == name && $0.initializer != nil
    }) == true {
      return .obscure
    }
    guard let position: Int = closure.parameterNames.firstIndex(of: name) else { return nil }
    if let call: Call = closure.parent.flatMap({ Call($0) }), call.name == "forEach",
      let sequence: ExprSyntax = call.base, position == 0
    {
      return .element(Syntax(closure), of: sequence)
    }
    let typed: [ClosureParameterSyntax] =
      closure.signature?.parameterClause?.all(ClosureParameterSyntax.self) ?? []
    return .input(Syntax(closure), position < typed.count ? typed[position].type : nil)
  }

  /// The enclosing type, innermost first, that has a member of this name.
  func typeDeclaring(_ name: String, fitting call: Call?, around use: Syntax) -> String? {
    if let known: String? = declaringTypes[use.id] { return known }
    let found: String? = use.ancestors.lazy.filter { $0.kind == .memberBlock }.compactMap(
      \.enclosingType
    ).first {
      !members(name, of: $0, fitting: call, isStatic: nil, seenFrom: use, declared: true).isEmpty
    }
    declaringTypes[use.id] = found
    return found
  }

  /// The changes to a local variable or parameter.
  func mutations(ofLocal name: String, declaredBy origin: Syntax) -> [Mutation] {
    localMutations.answer(for: LocalName(name: name, scope: origin.id)) {
      (index(of: origin).mutations[name] ?? []).filter {
        $0.target.kind == .declReferenceExpr && origin.position <= $0.target.position
          && binding(of: name, at: Syntax($0.target)).origin?.id == origin.id && mayChange($0)
      }
    }
  }

  /// The changes, anywhere, that may be to this property or global.
  func mutations(of variable: Declaration) -> [Mutation] {
    knownMutations.answer(for: variable.node.id) { mutations(of: variable) { _ in true } }
  }

  /// Leaves out the changes in functions that nothing calls and, if many files change something
  /// of this name, those in files that do not name the property's type.
  func likelyMutations(of variable: Declaration) -> [Mutation] {
    nearMutations.answer(for: variable.node.id) {
      let isCommon: Bool = files(with: .changed(variable.name)).count > 8
      let owners: [String] = variable.owner.map { ([$0] + family(of: $0)).map(simpleName) } ?? []
      let all: [Mutation] = mutations(of: variable) {
        !isCommon || owners.isEmpty || owners.contains(where: $0.mentions)
      }
      return all.count > 3
        ? all : all.filter { routine(around: $0.node).map(isUnused) != true }
    }
  }

  private func mutations(of variable: Declaration, inFilesWhere matters: (SourceFile) -> Bool)
    -> [Mutation]
  {
    let clue: Clue = holdsObject(variable) ? .assigned(variable.name) : .changed(variable.name)
    let files: [FileIndex] =
      variable.isPrivate || isSealed(variable)
      ? [index(of: variable.node)]
      : isConstant(variable)
        ? variable.owner.map { indexes(declaring: $0) } ?? [] : indexes(with: clue, where: matters)
    return files.flatMap { $0.mutations[variable.name] ?? [] }.filter {
      guard mayChange($0) else { return false }
      return variables(namedBy: $0.target)?.contains { $0.node.id == variable.node.id }
        ?? (variable.owner != nil && mayName(variable, at: $0.node))
    }
  }

  /// A constant that is given text or one of the app's own values where it is declared. Other code
  /// can change only that value's properties, which answer for their own changes.
  private func isSealed(_ variable: Declaration) -> Bool {
    guard !variable.isMutable, variable.initial != nil, let type: String = type(of: variable)?.name
    else { return false }
    return type == "String" || ![nil, .protocolDecl].contains(kind(of: type))
  }

  /// A constant that only its own type's initialisers can give a value, and that holds nothing
  /// which is changed in place.
  private func isConstant(_ variable: Declaration) -> Bool {
    guard !variable.isMutable, let type: String = type(of: variable)?.name else { return false }
    return type != StaticType.foreign.name && type != "NSMutableDictionary"
      && !(lineage(of: type) + (kind(of: type) == .protocolDecl ? family(of: type) : [])).contains {
        libraryType(named: $0) != nil
      }
  }

  /// A variable that only an assignment can change.
  private func holdsObject(_ variable: Declaration) -> Bool {
    guard let type: String = type(of: variable)?.name else { return false }
    if kind(of: type) == .classDecl {
      return !lineage(of: type).contains { libraryType(named: $0) != nil }
    }
    return kind(of: type) == .protocolDecl
      && (variable.isWeak || lineage(of: type).contains("AnyObject"))
      && !family(of: type).contains { libraryType(named: $0) != nil }
  }

  private static let mutators: Set<String> = [
    "merge", "removeAll", "removeAllObjects", "removeObjects", "addEntries", "setDictionary",
    "setValuesForKeys", "insert", "update", "remove", "formUnion", "formIntersection",
    "formSymmetricDifference", "subtract", "append", "removeFirst", "removeLast", "popFirst",
    "popLast", "removeSubrange", "replaceSubrange", "replace", "toggle", "sort", "reverse",
  ]

  func mayChange(_ mutation: Mutation) -> Bool {
    guard case .method(let call) = mutation.change else { return true }
    return Self.mutators.contains(call.name)
      || indexes(with: .value(call.name), and: .word("mutating")).contains {
        $0.mutatingMethods.contains(call.name)
      }
      || declarations(of: "NSMutableDictionary").contains {
        $0.members.contains { $0.name == call.name }
      }
  }
}
