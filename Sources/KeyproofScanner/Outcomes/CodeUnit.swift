import SwiftSyntax

/// Code that is run as a whole: a function, an accessor, an initial value or a kept closure.
struct CodeUnit {
  /// Its statements, or its one expression.
  var code: Syntax
  var routine: Declaration?
  /// The calls that run it, if it is a closure.
  var invocations: [Call]?

  init(around node: Syntax, in program: SourceProgram) {
    routine = program.definition(around: node)
    let scopes: [Syntax] = Array(node.ancestors.prefix { [routine] in $0.id != routine?.node.id })
    for closure in scopes.compactMap({ $0.as(ClosureExprSyntax.self) }) {
      guard let calls: [Call] = program.invocations(of: closure) else { continue }
      (code, invocations) = (Syntax(closure.statements), calls)
      return
    }
    let initial: Syntax? = routine?.initial.map(Syntax.init)
    code =
      initial?.encloses(node) == true
      ? initial ?? node : scopes.last { $0.kind == .codeBlockItemList } ?? node
  }

  /// Whether what it returns can be nil, as far as its declaration tells.
  var mayReturnNil: Bool {
    guard invocations == nil, let type: TypeSyntax = routine?.type else { return true }
    return type.mayHoldNil
  }
}

extension TypeSyntax {
  /// False for a plain name, unless it is one that generic parameters usually have.
  var mayHoldNil: Bool {
    kind != .identifierType && kind != .memberType
      || ["T", "V", "Value"].contains(trimmedDescription)
  }
}
