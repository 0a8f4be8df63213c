import SwiftSyntax

/// The names through which code can come by a value of a library's type: the type, its aliases and
/// protocols, and what is declared with one of those. A file that has none cannot use the library.
struct Carriers {
  /// Those that other files can use.
  var shared: Set<String> = []
  var filePrivate: Set<String> = []

  func contains(_ name: String) -> Bool { shared.contains(name) || filePrivate.contains(name) }

  /// Whether code spells one of them, other than as a label.
  func areNamed(in node: some SyntaxProtocol) -> Bool {
    node.all(DeclReferenceExprSyntax.self).contains { contains($0.baseName.name) }
      || node.all(IdentifierTypeSyntax.self).contains { contains($0.name.name) }
      || node.all(MemberTypeSyntax.self).contains { contains($0.name.name) }
  }
}

extension SourceProgram {
  func carriers(of libraries: [LibraryType]) -> Carriers {
    let types: [String] = libraries.map(\.name)
    var found: Carriers = Carriers(
      shared: Set(
        types + types.flatMap(lineage(of:)).filter { kind(of: $0) == .protocolDecl }.map(simpleName)
      ))
    var count: Int = 0
    while count < found.shared.count + found.filePrivate.count {
      count = found.shared.count + found.filePrivate.count
      for index in indexes(mentioningAnyOf: found.shared) {
        for (path, type) in index.aliases where found.areNamed(in: type) {
          found.shared.insert(simpleName(path))
        }
        for type in index.types where type.inherited.contains(where: found.areNamed(in:)) {
          found.shared.insert(simpleName(type.path))
        }
        for declaration in index.types.flatMap(\.members) + index.globals.values.joined()
        where yields(declaration, oneOf: found) {
          // Neither is called by its own name.
          let isNameless: Bool = ["init", "subscript"].contains(declaration.name)
          let name: String = isNameless ? simpleName(declaration.owner ?? "") : declaration.name
          if declaration.isPrivate {
            found.filePrivate.insert(name)
          } else {
            found.shared.insert(name)
          }
        }
      }
    }
    return found
  }

  /// Whether using a declaration can give a carrier, as its value or to a closure.
  private func yields(_ declaration: Declaration, oneOf carriers: Carriers) -> Bool {
    if declaration.kind == .enumCase { return carriers.areNamed(in: declaration.node) }
    let callbacks: [FunctionTypeSyntax] = declaration.parameters.flatMap {
      $0.type.all(FunctionTypeSyntax.self)
    }
    if callbacks.contains(where: { carriers.areNamed(in: $0.parameters) }) { return true }
    if let type: TypeSyntax = declaration.type { return carriers.areNamed(in: type) }
    guard let written: Syntax = declaration.statement, carriers.areNamed(in: written) else {
      return false
    }
    // One of the app's own types gives a carrier only through its members.
    guard let type: String = type(of: declaration)?.name, kind(of: type) != nil else { return true }
    return carriers.contains(simpleName(type))
      || declarations(of: type).contains {
        $0.node.asProtocol((any WithGenericParametersSyntax).self)?.genericParameterClause != nil
      }
  }

  /// Whether code, or the definition of a variable in it, names a carrier.
  func derives(_ node: Syntax, from carriers: Carriers, depth: Int = 4) -> Bool {
    if node.all(IdentifierTypeSyntax.self).contains(where: carriers.areNamed(in:)) { return true }
    return node.all(DeclReferenceExprSyntax.self).contains { use in
      let sources: [Syntax] = definitions(of: use)
      guard !sources.isEmpty else { return carriers.contains(use.baseName.name) }
      return depth > 0 && sources.contains { derives($0, from: carriers, depth: depth - 1) }
    }
  }

  /// The code that gives a variable its type; none if the name is not known to be a variable's.
  private func definitions(of use: DeclReferenceExprSyntax) -> [Syntax] {
    guard use.parent?.kind != .keyPathPropertyComponent else { return [] }
    var whole: ExprSyntax = ExprSyntax(use)
    if let access: MemberAccessExprSyntax = use.parent?.as(MemberAccessExprSyntax.self),
      access.declName.id == use.id
    {
      guard access.base != nil else { return [] }
      whole = ExprSyntax(access)
    } else {
      switch binding(of: use.baseName.name, at: Syntax(use)) {
      case .unwrapped(let condition):
        if let value: ExprSyntax = condition.initializer?.value { return [Syntax(value)] }
      case .payload(let pattern, let subject): return [Syntax(pattern), Syntax(subject)]
      case .element(_, let sequence): return [Syntax(sequence)]
      case .parameter(let index, let function): return [Syntax(function.parameters[index].type)]
      case .input(let closure, let type):
        let callee: ExprSyntax? = closure.ancestors.lazy.compactMap { Call($0) }.first?.callee
        return [type.map(Syntax.init) ?? callee.map(Syntax.init)].compactMap { $0 }
      case .local, .obscure, .outer: break
      }
    }
    return (variables(namedBy: whole) ?? []).compactMap { $0.type.map(Syntax.init) ?? $0.statement }
  }
}
