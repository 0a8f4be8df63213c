import SwiftSyntax

/// A function, initialiser, subscript, property, global or enum case.
struct Declaration {
  enum Kind { case function, initializer, variable, enumCase }

  var node: Syntax
  var kind: Kind
  var name: String
  var owner: String?
  var parameters: [FunctionParameterSyntax] = []
  /// A function's statements, or a computed property's getter.
  var body: CodeBlockItemListSyntax?
  /// Of a variable, or of a function's result.
  var type: TypeSyntax?
  /// A variable's first value, or a case's raw value.
  var initial: ExprSyntax?
  var isMutable: Bool = false
  /// A property wrapper supplies its value.
  var isWrapped: Bool = false
  private var modifiers: [String] = []

  private static let inertAttributes: Set<String> = [
    "objc", "nonobjc", "available", "MainActor", "usableFromInline", "inlinable",
    "ObservationIgnored",
  ]

  init?(_ node: Syntax) {
    self.node = node
    var written: DeclModifierListSyntax?
    switch node.as(SyntaxEnum.self) {
    case .functionDecl(let function):
      (kind, name, written) = (.function, function.name.name, function.modifiers)
      parameters = Array(function.signature.parameterClause.parameters)
      (body, type) = (function.body?.statements, function.signature.returnClause?.type)
    case .initializerDecl(let initializer):
      (kind, name, written) = (.initializer, "init", initializer.modifiers)
      parameters = Array(initializer.signature.parameterClause.parameters)
      body = initializer.body?.statements
    case .subscriptDecl(let access):
      (kind, name, written) = (.function, "subscript", access.modifiers)
      parameters = Array(access.parameterClause.parameters)
      (body, type) = (access.accessorBlock?.getter, access.returnClause.type)
    case .enumCaseElement(let element):
      (kind, name, initial) = (.enumCase, element.name.name, element.rawValue?.value)
    case .patternBinding(let binding):
      guard let variable: VariableDeclSyntax = binding.parent?.parent?.as(VariableDeclSyntax.self),
        let pattern: IdentifierPatternSyntax = binding.pattern.as(IdentifierPatternSyntax.self)
      else { return nil }
      (kind, name, written) = (.variable, pattern.identifier.name, variable.modifiers)
      (body, type) = (binding.accessorBlock?.getter, binding.typeAnnotation?.type)
      initial = binding.initializer?.value
      isMutable = variable.bindingSpecifier.text == "var"
      isWrapped = variable.attributes.contains {
        !Self.inertAttributes.contains(Call($0)?.name ?? "")
      }
    default: return nil
    }
    modifiers = written?.filter { $0.detail == nil }.map(\.name.text) ?? []
    owner = node.enclosingType
  }

  /// The function or property whose code `node` is part of; nil in top-level code.
  init?(around node: some SyntaxProtocol) {
    for ancestor in node.ancestors {
      // A wrapper's attribute stands before the binding, not inside it.
      let candidate: Syntax =
        ancestor.as(VariableDeclSyntax.self)?.bindings.first.map(Syntax.init) ?? ancestor
      if let found: Declaration = Declaration(candidate),
        found.kind != .variable || candidate.isMember
      {
        self = found
        return
      }
    }
    return nil
  }

  var isStatic: Bool {
    kind == .enumCase || modifiers.contains("static") || modifiers.contains("class")
  }
  var isPrivate: Bool { modifiers.contains("private") || modifiers.contains("fileprivate") }
  var isPublic: Bool {
    modifiers.contains("public") || modifiers.contains("open")
      || !isPrivate
        && node.ancestors.lazy.compactMap { $0.as(ExtensionDeclSyntax.self) }.first?.modifiers
          .contains { $0.name.text == "public" } == true
  }
  /// `private(set)` and its like.
  var hasNarrowerSetter: Bool {
    statement?.as(VariableDeclSyntax.self)?.modifiers.contains { $0.detail != nil } == true
  }
  var isMutating: Bool { modifiers.contains("mutating") }
  var isOverride: Bool { modifiers.contains("override") }
  var isWeak: Bool { modifiers.contains("weak") }
  /// A variable's whole `let` or `var`, with its attributes.
  var statement: Syntax? { kind == .variable ? node.parent?.parent : nil }
  var isObserved: Bool { isStored && node.as(PatternBindingSyntax.self)?.accessorBlock != nil }
  var isStored: Bool { kind == .variable && body == nil }

  var title: String {
    [owner, kind == .variable ? name : name + "()"].compactMap { $0 }.joined(separator: ".")
  }

  /// The labels that every call spells. The last parameter may be a trailing closure, which has
  /// none.
  var requiredLabels: [String] {
    parameters.dropLast().filter {
      $0.defaultValue == nil && $0.ellipsis == nil && $0.type.all(FunctionTypeSyntax.self).isEmpty
    }.map(\.firstName.name).filter { $0 != "_" && $0 != "wrappedValue" && name != "subscript" }
  }

  /// What a call can open with, as `Clue.call(_:opening:)` spells it.
  var firstLabels: [String] {
    let isOptional: (FunctionParameterSyntax) -> Bool = {
      $0.defaultValue != nil || $0.ellipsis != nil
    }
    let skippable: Int = parameters.prefix(while: isOptional).count
    return parameters.prefix(skippable + 1).map(\.firstName.name)
      + (skippable == parameters.count ? [""] : []) + [Clue.unknownLabel]
  }

  /// The parameter that one of a call's arguments is given to.
  func parameter(taking argument: some SyntaxProtocol, in call: Call) -> FunctionParameterSyntax? {
    arguments(of: call)?.firstIndex { $0?.id == argument.id }.map { parameters[$0] }
  }

  /// The argument for each parameter, nil where the default serves; nil if the labels do not fit.
  func arguments(of call: Call) -> [ExprSyntax?]? {
    if call.isIndirect { return parameters.indices.map { call[$0] } }
    var rest: ArraySlice<Call.Argument> = call.arguments[...]
    var result: [ExprSyntax?] = []
    for parameter in parameters {
      let isUnlabelled: Bool =
        parameter.firstName.text == "_" || name == "subscript" && parameter.secondName == nil
      let label: String? = isUnlabelled ? nil : parameter.firstName.name
      if let next: Call.Argument = rest.first,
        next.isTrailing
          ? parameter.defaultValue == nil || !parameter.type.all(FunctionTypeSyntax.self).isEmpty
          : next.label == label
      {
        result.append(rest.removeFirst().value)
        if parameter.ellipsis != nil { rest = rest.drop { $0.label == nil && !$0.isTrailing } }
      } else if parameter.defaultValue != nil || parameter.ellipsis != nil
        || label == "wrappedValue" && call.node.kind == .attribute
      {
        result.append(nil)
      } else {
        return nil
      }
    }
    return rest.isEmpty ? result : nil
  }
}

extension Syntax {
  /// Declared directly in a type, not in a block of code.
  var isMember: Bool {
    ancestors.first { $0.kind == .memberBlockItem || $0.kind == .codeBlockItem }?.kind
      == .memberBlockItem
  }
}

extension AccessorBlockSyntax {
  fileprivate var getter: CodeBlockItemListSyntax? {
    switch accessors {
    case .getter(let statements): statements
    case .accessors(let list): list.first { $0.accessorSpecifier.text == "get" }?.body?.statements
    @unknown default: nil
    }
  }
}

/// A type's declaration, or an extension of it.
struct TypeDeclaration {
  var node: Syntax
  /// Dotted, for a nested type.
  var path: String
  var inherited: [TypeSyntax]
  var members: [Declaration] = []
}

/// The part of a property's or subscript's code that a node is in. Observers count as setters.
enum Accessor {
  case getter, setter

  init?(around node: Syntax, in routine: Declaration?) {
    guard let routine: Declaration, routine.kind == .variable || routine.name == "subscript",
      routine.initial?.encloses(node) != true
    else { return nil }
    self = routine.body?.encloses(node) == true ? .getter : .setter
  }
}
