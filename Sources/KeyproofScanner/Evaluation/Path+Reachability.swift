import SwiftSyntax

extension Path {
  /// False if a condition on the way to `node` is known not to let it run.
  func canReach(_ node: Syntax, in frame: Frame) throws -> Bool {
    var child: Syntax = node
    for scope in node.ancestors.prefix(while: { $0.id != frame.routine?.node.id }) {
      if try !canEnter(child, of: scope, in: frame) { return false }
      child = scope
    }
    return true
  }

  private func canEnter(_ child: Syntax, of scope: Syntax, in frame: Frame) throws -> Bool {
    switch scope.as(SyntaxEnum.self) {
    case .ifExpr(let choice) where child.id != choice.conditions.id:
      return try test(Syntax(choice.conditions), in: frame) {
        try can(choice.conditions, be: child.id == choice.body.id, in: frame)
      }
    case .guardStmt(let check) where child.id == check.body.id:
      return try can(check.conditions, be: false, in: frame)
    case .ternaryExpr(let ternary) where child.id != ternary.condition.id:
      return try attempt { try holds(ternary.condition, in: frame) }
        != (child.id == ternary.elseExpression.id)
    case .infixOperatorExpr(let infix)
    where child.id == infix.rightOperand.id && ["&&", "||"].contains(infix.symbol):
      return try attempt { try holds(infix.leftOperand, in: frame) } != (infix.symbol == "||")
    case .switchCaseList:
      guard let choice: SwitchExprSyntax = scope.parent?.as(SwitchExprSyntax.self) else {
        return true
      }
      return try test(Syntax(choice.subject), in: frame) {
        try (attempt { try arm(of: choice, in: frame) } ?? nil).map { $0.id == child.id } ?? true
      }
    case .codeBlockItemList(let block):
      return try program.live(block).filter { $0.precedes(child) }.allSatisfy { statement in
        if let check: GuardStmtSyntax = statement.as(GuardStmtSyntax.self) {
          return try can(check.conditions, be: true, in: frame)
        }
        guard
          let subject: Syntax = statement.as(IfExprSyntax.self).map({ Syntax($0.conditions) })
            ?? statement.as(SwitchExprSyntax.self).map({ Syntax($0.subject) }),
          program.hasExit(statement)
        else { return true }
        return try test(subject, in: frame) {
          try (attempt { try branch(of: statement, in: frame) } ?? nil)?.last?.leavesBlock != true
        }
      }
    default: return true
    }
  }

  /// Notes the names that a branch tests, if `body` cannot tell which way it goes for them.
  private func test(_ condition: Syntax, in frame: Frame, _ body: () throws -> Bool) throws -> Bool
  {
    let before: Int = refusedDoubts
    let result: Bool = try body()
    guard refusedDoubts > before else { return result }
    for use in nameParameters(in: condition) {
      if let value: Value = try attempt({ try evaluate(use, in: frame) }), value.identity != nil {
        doubtedNames.append(value.pattern.lowercased())
      }
    }
    return result
  }

  private func can(_ conditions: ConditionElementListSyntax, be wanted: Bool, in frame: Frame)
    throws
    -> Bool
  {
    let truths: [Bool?] = try conditions.map { element in
      try attempt { try holds(element, in: frame) }
    }
    return wanted ? !truths.contains(false) : !truths.allSatisfy { $0 == true }
  }
}
