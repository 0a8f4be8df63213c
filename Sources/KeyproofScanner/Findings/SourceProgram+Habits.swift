import SwiftSyntax

/// What an app does around a Keychain call, judged from the order of its statements.
extension SourceProgram {
  /// Whether a call is of `name`, or of a function that calls it within `depth` levels.
  func leads(_ call: Call, to name: String, depth: Int) -> Bool {
    call.name == name
      || depth > 0
        && (targets(of: call) ?? []).contains { target in
          target.body.map { contains(name, in: Syntax($0), depth: depth - 1) } ?? false
        }
  }

  private func contains(_ name: String, in node: Syntax, depth: Int) -> Bool {
    node.all(FunctionCallExprSyntax.self).compactMap { Call($0) }.contains {
      leads($0, to: name, depth: depth)
    }
  }

  /// The statements of its function that always run before `node`.
  func statements(before node: Syntax) -> [Syntax] {
    node.ancestors.prefix { $0.kind != .functionDecl && $0.kind != .memberBlock }
      .compactMap { $0.as(CodeBlockItemListSyntax.self) }.flatMap(\.live).filter {
        $0.precedes(node)
      }
  }
}
