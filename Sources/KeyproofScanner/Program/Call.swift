import SwiftSyntax

/// A call, a subscript or a property wrapper's attribute.
struct Call {
  struct Argument {
    var label: String?
    var value: ExprSyntax
    var isTrailing: Bool = false
  }

  var node: Syntax
  /// `save` in `store.save(x)`; `Store` in `Store<T>()`; `subscript` in `store[x]`.
  var name: String
  var base: ExprSyntax?
  /// What is called, where that is an expression.
  var callee: ExprSyntax?
  var arguments: [Argument]
  var genericArguments: [String] = []
  /// It calls a variable that holds the function, so its base and labels are not the function's.
  var isIndirect: Bool = false

  init?(_ syntax: some SyntaxProtocol) {
    node = Syntax(syntax)
    var list: LabeledExprListSyntax?
    var closures: [ClosureExprSyntax] = []
    if let call: FunctionCallExprSyntax = node.as(FunctionCallExprSyntax.self) {
      var called: ExprSyntax = call.calledExpression.bare
      if let generic: GenericSpecializationExprSyntax = called.as(
        GenericSpecializationExprSyntax.self)
      {
        genericArguments = generic.genericArgumentClause.arguments.map(
          \.argument.trimmedDescription)
        called = generic.expression
      }
      (name, base, callee, list) = (called.lastName ?? "", called.base, called, call.arguments)
      closures =
        [call.trailingClosure].compactMap { $0 } + call.additionalTrailingClosures.map(\.closure)
    } else if let access: SubscriptCallExprSyntax = node.as(SubscriptCallExprSyntax.self) {
      (name, base, list) = ("subscript", access.calledExpression.bare, access.arguments)
    } else if let attribute: AttributeSyntax = node.as(AttributeSyntax.self) {
      name = String(attribute.attributeName.trimmedDescription.prefix { $0 != "<" })
      list = attribute.arguments?.as(LabeledExprListSyntax.self)
    } else {
      return nil
    }
    arguments =
      (list?.map { Argument(label: $0.label?.name, value: $0.expression) } ?? [])
      + closures.map { Argument(value: ExprSyntax($0), isTrailing: true) }
  }

  /// A name that is used but not called: a property, or a function that is passed on.
  init(reading property: ExprSyntax) {
    (node, name, base, arguments) = (Syntax(property), property.lastName ?? "", property.base, [])
  }

  var isReference: Bool { node.kind == .declReferenceExpr || node.kind == .memberAccessExpr }

  /// `.make(x)`, whose type the context gives.
  var isImplicitMember: Bool { base == nil && callee?.kind == .memberAccessExpr }

  /// What is assigned, if this subscript or property is on the left of an `=`.
  var assignedValue: ExprSyntax? {
    guard let infix: InfixOperatorExprSyntax = node.parent?.as(InfixOperatorExprSyntax.self),
      infix.operator.kind == .assignmentExpr, infix.leftOperand.id == node.id
    else { return nil }
    return infix.rightOperand
  }

  /// `_:forKey:`.
  var labels: String { arguments.map { ($0.label ?? "_") + ":" }.joined() }

  subscript(label: String) -> ExprSyntax? { arguments.first { $0.label == label }?.value }

  subscript(index: Int) -> ExprSyntax? { index < arguments.count ? arguments[index].value : nil }
}

/// An expression that may change a variable or property.
struct Mutation {
  enum Change {
    case assign(ExprSyntax)
    /// `+=` and its like.
    case combine(String, ExprSyntax)
    /// Sets a dictionary's key, or with nil removes it.
    case key(ExprSyntax, ExprSyntax?)
    case member(String, ExprSyntax)
    case method(Call)
    /// Passed as `&name`.
    case lend(Call?)
    /// Something further inside it is changed.
    case deep
  }

  var node: Syntax
  /// The `name` or `base.name` that is changed.
  var target: ExprSyntax
  var change: Change
}
