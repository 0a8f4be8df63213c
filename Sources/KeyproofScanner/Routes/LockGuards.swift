import SwiftSyntax

/// The app's own checks that the phone is unlocked, or that it is in front.
struct LockGuards {
  enum Guard {
    case certain(EntryPoint)
    /// The code asks about the lock, in a way that could not be followed.
    case possible
  }

  /// UIKit's question, and Valet's.
  private static let questions: Set<String> = ["isProtectedDataAvailable", "canAccessKeychain"]
  private static let protectedDataNames: Set<String> = questions.union([
    "protectedDataDidBecomeAvailableNotification"
  ])
  private static let activityNames: Set<String> = [
    "applicationState", "activationState", "scenePhase",
  ]

  private static let requestNames: Set<String> = [
    "urlContexts", "userActivities", "shortcutItem", "notificationResponse", "arguments",
  ]

  private let program: SourceProgram
  /// The system's names for the lock, and the app's functions and properties that pass them on.
  let names: Set<String>
  /// The labels and properties that are given a closure which is only that question.
  private let handedChecks: Set<String>

  init(in program: SourceProgram) {
    self.program = program
    var names: Set<String> = Self.protectedDataNames.union(Self.activityNames)
    var fresh: Set<String> = names
    for _ in 0..<2 {
      let uses: [Syntax] = fresh.flatMap { name in
        program.indexes(mentioning: name).flatMap {
          ($0.references[name] ?? []).map(Syntax.init) + ($0.calls[name] ?? []).map(\.node)
        }
      }
      fresh = Set(
        uses.compactMap(program.definition(around:)).filter { Self.isAboutTheLock($0, in: program) }
          .map(\.name)
      )
      .subtracting(names)
      names.formUnion(fresh)
    }
    handedChecks = Set(
      program.indexes(mentioning: "isProtectedDataAvailable").flatMap {
        $0.references["isProtectedDataAvailable"] ?? []
      }
      .compactMap(Self.nameOfClosure))
    self.names = names.union(handedChecks)
  }

  private static func nameOfClosure(thatIs question: ExprSyntax) -> String? {
    guard let closure = question.parent?.parent?.parent?.as(ClosureExprSyntax.self),
      closure.statements.count == 1
    else { return nil }
    let holder: Syntax? = closure.parent?.parent
    return closure.parent?.as(LabeledExprSyntax.self)?.label?.name
      ?? holder?.as(FunctionParameterSyntax.self).map { ($0.secondName ?? $0.firstName).name }
      ?? holder?.as(PatternBindingSyntax.self)?.pattern.trimmedDescription
  }

  /// A function that merely looks at the lock on its way is no check of it.
  private static func isAboutTheLock(_ routine: Declaration, in program: SourceProgram) -> Bool {
    let named: Set<String> = Set(words(of: routine.name))
    if routine.type?.trimmedDescription == "Bool", routine.body?.count == 1,
      routine.parameters.isEmpty
    {
      return true
    }
    // An async function that loops until the phone is unlocked.
    if routine.node.as(FunctionDeclSyntax.self)?.signature.effectSpecifiers?.asyncSpecifier != nil,
      routine.body?.count ?? 0 <= 2, let loop: Syntax = routine.body?.live.last, loop.isLoop,
      loop.all(DeclReferenceExprSyntax.self, outside: { $0.kind == .codeBlock }).contains(where: {
        protectedDataNames.contains($0.baseName.text)
      })
    {
      return true
    }
    return routine.kind != .initializer && EntryPoint(routine, in: program) == nil
      && !named.isDisjoint(with: [
        "protected", "unlock", "unlocked", "locked", "available", "active", "foreground",
        "background", "backgrounded", "state",
      ]) && named.count > 1
  }

  /// The guard that stands between the start of `boundary` and `node`, if there is one.
  func find(before node: Syntax, inside boundary: Syntax?) -> Guard? {
    // A closure also stands behind the guards of the function that runs it.
    let closures: [ExprSyntax] = node.ancestors.prefix { $0.id != boundary?.id }.filter {
      $0.kind == .closureExpr
    }.compactMap { $0.as(ExprSyntax.self) }
    for closure in closures {
      let guards: [Guard?] = program.runs(of: closure).calls.map {
        findOwn(before: $0.node, inside: program.definition(around: $0.node)?.node)
      }
      if let first: Guard? = guards.first,
        guards.allSatisfy({ if case .certain = $0 { true } else { false } })
      {
        return first
      }
    }
    return findOwn(before: node, inside: boundary)
  }

  private func findOwn(before node: Syntax, inside boundary: Syntax?) -> Guard? {
    if isAskedFor(node, inside: boundary) { return .certain(.foreground) }
    guard names.contains(where: program.file(of: node).mentions) else { return nil }
    var found: Guard?
    for condition in Precondition.all(before: node, inside: boundary)
    where condition.isNecessary && namesLockState(condition.test) {
      var entry: EntryPoint = .foreground
      let answer: Bool? = program.answer(to: condition.test) { _, expression, _ in
        let name: String = Call(expression)?.name ?? expression.lastName ?? ""
        guard Self.questions.contains(name) || self.handedChecks.contains(name) else {
          return Self.activityNames.contains(name)
            ? .option("background", type: nil, payload: []) : nil
        }
        entry = .protectedData
        return .bool(false)
      }
      if answer == !condition.answer { return .certain(entry) }
      if answer == nil { found = .possible }
    }
    let waits: Bool = program.statements(before: node).contains { statement in
      statement.all(AwaitExprSyntax.self, outside: \.isDeferred).contains {
        namesLockState(Syntax($0))
      }
    }
    let listens: Bool =
      (program.statements(before: node)
      + node.ancestors.prefix { $0.id != boundary?.id }.filter { $0.kind == .forStmt }).contains {
        part in
        part.all(ForStmtSyntax.self, outside: \.isDeferred).contains {
          $0.awaitKeyword != nil && namesLockState(Syntax($0.sequence))
        }
      }
    if waits || listens { return .certain(.protectedData) }
    let isSwitched: Bool = node.ancestors.prefix { $0.id != boundary?.id }.contains {
      $0.as(SwitchExprSyntax.self).map { namesLockState(Syntax($0.subject)) } == true
    }
    return isSwitched ? .possible : found
  }

  /// Whether it runs only for a link, a shortcut or an argument that the app was opened with.
  private func isAskedFor(_ node: Syntax, inside boundary: Syntax?) -> Bool {
    Self.requestNames.contains(where: program.file(of: node).mentions)
      && Precondition.all(before: node, inside: boundary).contains { condition in
        condition.isNecessary && condition.answer
          && !condition.test.trimmedDescription.contains("isEmpty")
          && condition.test.all(MemberAccessExprSyntax.self).contains {
            Self.requestNames.contains($0.declName.baseName.text)
          }
      }
  }

  private func namesLockState(_ node: Syntax) -> Bool {
    node.all(DeclReferenceExprSyntax.self).contains { use in
      if names.contains(use.baseName.name) { return true }
      guard use.parent?.as(MemberAccessExprSyntax.self)?.declName.id != use.id,
        case .local(let variable) = program.binding(of: use.baseName.name, at: Syntax(use))
      else { return false }
      return variable.initial?.all(DeclReferenceExprSyntax.self)
        .contains { names.contains($0.baseName.name) } == true
    }
  }
}
