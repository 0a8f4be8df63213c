import SwiftSyntax

/// Writes `if let token` out as `if let token = token`, so that the use of `token` has a node.
final class ShorthandUnwraps: SyntaxRewriter {
  override func visit(_ node: OptionalBindingConditionSyntax) -> OptionalBindingConditionSyntax {
    guard node.initializer == nil,
      let name: TokenSyntax = node.pattern.as(IdentifierPatternSyntax.self)?.identifier,
      name.text != "self"
    else { return super.visit(node) }
    let use: DeclReferenceExprSyntax = DeclReferenceExprSyntax(
      baseName: .identifier(name.text, leadingTrivia: .space, trailingTrivia: .space))
    return node.with(\.initializer, InitializerClauseSyntax(value: use))
  }
}
