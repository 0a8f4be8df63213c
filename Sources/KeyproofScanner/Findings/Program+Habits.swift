import SwiftSyntax

/// What an app does around a Keychain call, judged from the order of its statements.
extension Program {
  /// Whether a call is of `name`, or of a function that calls it within `depth` levels.
  private func leads(_ call: Call, to name: String, depth: Int) -> Bool {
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
  private func statements(before node: Syntax) -> [Syntax] {
    node.ancestors.prefix { $0.kind != .functionDecl && $0.kind != .memberBlock }
      .compactMap { $0.as(CodeBlockItemListSyntax.self) }.flatMap(\.live).filter {
        $0.precedes(node)
      }
  }

  /// Whether a plain statement deletes an item ahead of this add, or of the call that leads to it.
  func deletesFirst(_ chain: [Syntax]) -> Bool {
    chain.prefix(2).flatMap(statements(before:)).contains {
      $0.all(CodeBlockItemListSyntax.self).isEmpty && contains("SecItemDelete", in: $0, depth: 2)
    }
  }

  /// Whether every way to the first of these calls passes a successful `evaluatePolicy`.
  func isGated(_ chain: [Syntax], depth: Int = 3) -> Bool {
    if chain.contains(where: followsEvaluation) { return true }
    guard depth > 0, let function: Declaration = chain.last.flatMap({ Declaration(around: $0) })
    else {
      return false
    }
    let calls: [Call] = callers(of: function)
    return !calls.isEmpty && calls.allSatisfy { isGated([$0.node], depth: depth - 1) }
  }

  private func followsEvaluation(_ node: Syntax) -> Bool {
    let earlier: [Syntax] = statements(before: node)
    // The async form throws when the user fails.
    let isAwaited: Bool = earlier.contains { statement in
      statement.all(TryExprSyntax.self, outside: { $0.kind == .codeBlockItemList }).contains {
        $0.questionOrExclamationMark?.text != "?"
          && Call(ExprSyntax($0).bare)?.name == "evaluatePolicy"
      }
    }
    let passed: [ExprSyntax] =
      (earlier.compactMap { $0.as(GuardStmtSyntax.self)?.conditions }
      + node.ancestors.compactMap { $0.as(IfExprSyntax.self) }.filter { $0.body.encloses(node) }
      .map(\.conditions))
      .flatMap { $0.compactMap { $0.condition.as(ExprSyntax.self)?.bare } }
    return isAwaited || passed.contains(where: isEvaluationResult)
  }

  /// The call itself, a variable that holds its result, or the first parameter of its reply.
  private func isEvaluationResult(_ condition: ExprSyntax) -> Bool {
    if let call: Call = Call(condition) { return leads(call, to: "evaluatePolicy", depth: 2) }
    guard condition.kind == .declReferenceExpr, let name: String = condition.lastName else {
      return false
    }
    switch binding(of: name, at: Syntax(condition)) {
    case .local(let variable):
      return !variable.isMutable && variable.initial.map { isEvaluationResult($0.bare) } == true
    case .input(let closure, _):
      return closure.as(ClosureExprSyntax.self)?.parameterNames.first == name
        && closure.ancestors.lazy.compactMap { Call($0) }.first.map {
          leads($0, to: "evaluatePolicy", depth: 2)
        } == true
    default: return false
    }
  }
}
