import KeyproofLanguage
import SwiftSyntax

/// Whether the conditions along a route let it run on a phone that is locked.
final class RouteCheck {
  enum Phase {
    /// Only some items are refused, and the app may be in any state.
    case locked
    /// Every item is refused, and every default reads as unset.
    case beforeFirstUnlock
  }

  private let program: SourceProgram
  private let flow: ReadFlow
  private let defaults: UnsetDefaults
  /// For each access, whether an ordinary lock refuses it.
  private let isRefused: [Bool]
  private let changes: ChangeIndex

  init(
    flow: ReadFlow, changes: ChangeIndex, defaults: UnsetDefaults, in program: SourceProgram,
    isRefused: [Bool]
  ) {
    (self.flow, self.changes, self.defaults) = (flow, changes, defaults)
    (self.program, self.isRefused) = (program, isRefused)
  }

  /// A call on the route that cannot be made then, or that cannot lead to the one after it.
  func obstacle(on route: Route, in phase: Phase, isWrite: Bool) -> Syntax? {
    let calls: [Syntax] = route.nodes.filter { Declaration($0) == nil }
    for (index, node) in calls.enumerated() {
      let isReached: Bool = flow.reaches(node, in: "\(phase)") { source in
        phase == .beforeFirstUnlock
          || source.keptChain == nil && source.accesses.allSatisfy { self.isRefused[$0] }
      }
      if !isReached || isWrite && followsFailedWrite(node, in: phase) { return node }
      for condition in conditions(before: node) {
        if phase == .beforeFirstUnlock,
          defaults.answer(to: condition.test)?.answer == !condition.answer
        {
          return node
        }
        if index + 1 < calls.count,
          answer(to: condition.test, given: calls[index + 1]) == !condition.answer
        {
          return calls[index + 1]
        }
      }
    }
    return nil
  }

  /// A condition or a loop that is not understood, and that may keep the code from these calls.
  func openCondition(before nodes: some Sequence<Syntax>) -> Syntax? {
    for node in nodes where Declaration(node) == nil {
      let open: Precondition? = conditions(before: node).first { condition in
        defaults.answer(to: condition.test) == nil && !Self.isFormality(condition.test)
          && program.answer(to: condition.test) { _, _, _ in nil } == nil
      }
      let boundary: SyntaxIdentifier? = program.definition(around: node)?.node.id
      let loop: Syntax? = node.ancestors.prefix { $0.id != boundary }.first { scope in
        scope.as(ForStmtSyntax.self).map {
          $0.body.encloses(node) && $0.sequence.kind != .arrayExpr
            && $0.sequence.lastName != "allCases"
        } == true
      }
      if let found: Syntax = open?.test ?? loop { return found }
    }
    return nil
  }

  private func conditions(before node: Syntax) -> [Precondition] {
    Precondition.all(before: node, inside: program.definition(around: node)?.node).filter(
      \.isNecessary)
  }

  /// A cast, `guard let self`, or a flag that keeps set-up from running twice.
  private static func isFormality(_ test: Syntax) -> Bool {
    let named: Set<String> = Set(words(of: test.trimmedDescription))
    return named == ["let", "self"]
      || test.as(ConditionElementSyntax.self)?.condition.kind == .availabilityCondition
      || !named.isDisjoint(with: [
        "scene", "window", "configured", "initialized", "started", "setup", "test", "tests",
        "testing", "preview",
      ])
  }

  /// Nil unless the call gives a literal for a parameter that the test uses, and that decides it.
  private func answer(to test: Syntax, given caller: Syntax) -> Bool? {
    guard let call: Call = Call(caller), let routine: Declaration = program.routine(around: test),
      program.targets(of: call)?.contains(where: { $0.node.id == routine.node.id }) == true,
      let given: [ExprSyntax?] = routine.arguments(of: call),
      zip(given, routine.parameters).contains(where: { argument, parameter in
        let value: ExprSyntax? = argument ?? parameter.defaultValue?.value
        return [.booleanLiteralExpr, .nilLiteralExpr].contains(value?.kind)
          || value?.kind == .memberAccessExpr && value?.base == nil
      })
    else { return nil }
    return program.answer(to: test, calledBy: call) { _, _, _ in nil }
  }

  /// Whether an earlier `try` in its block throws, since the write that it leads to is refused. That
  /// write may not always run, so it stands only for later writes.
  private func followsFailedWrite(_ node: Syntax, in phase: Phase) -> Bool {
    let tries: [TryExprSyntax] = program.statements(before: node).compactMap {
      $0.as(TryExprSyntax.self)
    }
    return tries.contains { attempt in
      let writes: [ChangeIndex.Change] = (changes.changes[attempt.expression.bare.id] ?? []).filter
      { $0.operation == .write }
      return attempt.questionOrExclamationMark == nil && !writes.isEmpty
        && writes.allSatisfy { phase == .beforeFirstUnlock || isRefused[$0.access] }
    }
  }
}
