import SwiftSyntax

/// The ways in which a known value turns into nil: `try?`, `as?` and weak references.
extension Path {
  /// A value that may be nil instead, for a reason that is not followed.
  func orNull(_ value: Value, at node: Syntax, in frame: Frame) throws -> Value {
    guard value.isKnown, !value.isNull else { return value }
    return try choose(
      [value, .null], .doubt, about: Key(scope: frame.id, node: node.id, detail: "nil"))
  }

  /// Whether declared types show that an expression is not nil. Working out its value instead
  /// would follow every caller, for a name that may not matter.
  func isPresent(_ expression: ExprSyntax, in frame: Frame) -> Bool {
    if expression.kind == .stringLiteralExpr { return true }
    guard expression.kind == .declReferenceExpr, let name: String = expression.lastName else {
      return false
    }
    return isPresent(name, at: Syntax(expression), in: frame)
  }

  func isPresent(_ name: String, at use: Syntax, in frame: Frame) -> Bool {
    guard case .parameter(let index, let function) = program.binding(of: name, at: use) else {
      return false
    }
    let type: TypeSyntax = function.parameters[index].type
    if let plain: IdentifierTypeSyntax = type.as(IdentifierTypeSyntax.self) {
      return ["String", "Data"].contains(plain.name.text)
    }
    guard type.kind == .optionalType, let link: Link = frame.caller, !link.call.isReference,
      frame.routine?.node.id == function.node.id,
      let argument: ExprSyntax = function.arguments(of: link.call)?[index]
    else { return false }
    return isPresent(argument, in: link.frame)
  }

  /// The result of `as?`.
  func result(of cast: AsExprSyntax, on value: Value, in frame: Frame) throws -> Value {
    let wanted: String = program.name(of: cast.type) ?? ""
    switch value {
    // Casts of one value to two types need not agree.
    case .unknown(let key): return .unknown("\(key) as \(cast.type.trimmedDescription)")
    case .object(let instance) where program.lineage(of: instance.type).contains(wanted):
      return value
    case .object where program.kind(of: wanted) != nil: return .null
    case .constant where ["String", "CFString"].contains(wanted), .bool where wanted == "Bool",
      .number where wanted == "Int":
      return value
    case .dictionary
    where ["CFDictionary", "NSDictionary"].contains(wanted)
      || cast.type.as(DictionaryTypeSyntax.self)?.value.trimmedDescription == "Any":
      return value
    // Text is no proof of a `String`, since it also stands for the `Data` that is made from one.
    default: return try orNull(value, at: Syntax(cast), in: frame)
    }
  }
}
