import SwiftSyntax

/// Whether code runs only after `evaluatePolicy` has succeeded. What is not proved is no gate.
extension SourceProgram {
  /// How many definitions are followed from a condition to the evaluation.
  private static let gateDepth: Int = 6

  /// Whether every way to the first of these calls passes a successful `evaluatePolicy`.
  func isGated(_ chain: [Syntax], depth: Int = 3) -> Bool {
    if chain.contains(where: { followsEvaluation($0, depth: Self.gateDepth) }) { return true }
    guard depth > 0, let function: Declaration = chain.last.flatMap({ Declaration(around: $0) })
    else {
      return false
    }
    let calls: [Call] = callers(of: function)
    return !calls.isEmpty && calls.allSatisfy { isGated([$0.node], depth: depth - 1) }
  }

  private func followsEvaluation(_ node: Syntax, depth: Int) -> Bool {
    let earlier: [Syntax] = statements(before: node)
    let passed: [ExprSyntax] =
      (earlier.compactMap { $0.as(GuardStmtSyntax.self)?.conditions }
      + node.ancestors.compactMap { $0.as(IfExprSyntax.self) }.filter { $0.body.encloses(node) }
      .map(\.conditions))
      .flatMap { $0.compactMap { $0.condition.as(ExprSyntax.self) } }
    return earlier.contains(where: \.awaitsEvaluation)
      || passed.contains { proves($0, depth: depth) }
  }

  /// Whether an expression is true only if an evaluation has succeeded.
  private func proves(_ expression: ExprSyntax, depth: Int) -> Bool {
    guard depth > 0 else { return false }
    let condition: ExprSyntax = expression.bare
    let holds: (ExprSyntax) -> Bool = { self.proves($0, depth: depth) }
    switch condition.as(ExprSyntaxEnum.self) {
    case .infixOperatorExpr(let infix):
      let (left, right): (ExprSyntax, ExprSyntax) = (infix.leftOperand, infix.rightOperand)
      switch infix.symbol {
      case "&&": return holds(left) || holds(right)
      case "||", "??": return holds(left) && (right.isFalse || holds(right))
      case "==": return right.trimmedDescription == "true" && holds(left)
      default: return false
      }
    case .functionCallExpr:
      return Call(condition).map { provesByResult($0, depth: depth - 1) } ?? false
    case .declReferenceExpr(let use):
      switch binding(of: use.baseName.name, at: Syntax(use)) {
      case .local(let variable):
        return !variable.isMutable && variable.initial.map { proves($0, depth: depth - 1) } == true
      case .input(let closure, _):
        return closure.as(ClosureExprSyntax.self)?.parameterNames.first == use.baseName.name
          && isReply(closure, depth: depth - 1)
      default: return false
      }
    default: return false
    }
  }

  /// Whether a helper may give this as its answer.
  private func isHonest(_ answer: ExprSyntax?, depth: Int) -> Bool {
    guard let answer: ExprSyntax = answer else { return false }
    return answer.isFalse || proves(answer, depth: depth)
      || followsEvaluation(Syntax(answer), depth: depth)
  }

  private func provesByResult(_ call: Call, depth: Int) -> Bool {
    if call.name == "evaluatePolicy" { return true }
    if call.name.hasSuffix("Continuation"),
      let closure: ClosureExprSyntax = call[0]?.as(ClosureExprSyntax.self)
    {
      return uses(of: closure.parameterNames.first, in: closure.statements).allSatisfy { use in
        guard let resume: Call = use.parent?.parent.flatMap({ Call($0) }), resume.name == "resume"
        else { return false }
        return resume["throwing"] != nil || isHonest(resume["returning"], depth: depth)
      }
    }
    return leads(call, to: "evaluatePolicy", depth: 2)
      && (targets(of: call) ?? []).allSatisfy { target in
        guard let body: CodeBlockItemListSyntax = target.body else { return false }
        let exits: [ReturnStmtSyntax] = body.all(ReturnStmtSyntax.self, outside: \.isDeferred)
        let answers: [ExprSyntax?] =
          exits.isEmpty ? [body.live.last?.as(ExprSyntax.self)] : exits.map(\.expression)
        return answers.allSatisfy { isHonest($0, depth: depth) }
      }
  }

  /// Whether a closure that is passed to a call is told true only after a successful evaluation.
  private func isReply(_ closure: Syntax, depth: Int) -> Bool {
    guard depth > 0, let call: Call = closure.ancestors.lazy.compactMap({ Call($0) }).first,
      call.arguments.contains(where: { $0.value.id == closure.id })
    else { return false }
    if call.name == "evaluatePolicy" { return true }
    return leads(call, to: "evaluatePolicy", depth: 2)
      && (targets(of: call) ?? []).allSatisfy { target in
        guard let body: CodeBlockItemListSyntax = target.body,
          let index: Int = target.arguments(of: call)?.firstIndex(where: { $0?.id == closure.id })
        else { return false }
        let parameter: FunctionParameterSyntax = target.parameters[index]
        return uses(of: (parameter.secondName ?? parameter.firstName).name, in: body).allSatisfy {
          use in
          guard let reply: Call = use.ancestors.lazy.compactMap({ Call($0) }).first,
            reply.callee?.id == use.id
          else {
            return isReply(Syntax(use), depth: depth - 1)
          }
          return isHonest(reply[0], depth: depth)
        }
      }
  }

  private func uses(of name: String?, in body: CodeBlockItemListSyntax) -> [DeclReferenceExprSyntax]
  {
    body.all(DeclReferenceExprSyntax.self).filter {
      $0.baseName.name == name && $0.parent?.as(MemberAccessExprSyntax.self)?.declName.id != $0.id
    }
  }
}

extension ExprSyntax {
  fileprivate var isFalse: Bool { bare.as(BooleanLiteralExprSyntax.self)?.literal.text == "false" }
}

extension Syntax {
  /// Whether control passes this statement only through the async form, which throws when the user
  /// fails.
  fileprivate var awaitsEvaluation: Bool {
    if let block: DoStmtSyntax = self.as(DoStmtSyntax.self) {
      return block.body.statements.live.contains(where: \.awaitsEvaluation)
        && block.catchClauses.allSatisfy { $0.body.statements.live.last?.leavesBlock == true }
    }
    let maySkip: (Syntax) -> Bool = { node in
      [.codeBlockItemList, .ternaryExpr].contains(node.kind)
        || node.parent?.as(InfixOperatorExprSyntax.self).map {
          ["&&", "||", "??"].contains($0.symbol) && $0.rightOperand.id == node.id
        } == true
        || node.parent?.as(ConditionElementListSyntax.self).map { $0.first?.id != node.id } == true
        || node.as(IfExprSyntax.self) != nil && node.id != id
    }
    return all(TryExprSyntax.self, outside: maySkip).contains { attempt in
      guard !maySkip(Syntax(attempt)), attempt.questionOrExclamationMark?.text != "?",
        let call: Call = Call(ExprSyntax(attempt).bare), call.name == "evaluatePolicy"
      else { return false }
      return call.base?.isOptionallyChained != true
    }
  }
}
