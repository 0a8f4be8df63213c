import SwiftSyntax

/// The places where a launch on a locked phone throws or traps, so that the rest of it may never run.
final class EarlierStops {
  /// Of GRDB, SQLite.swift, Realm and SwiftData.
  private static let types: [String] = [
    "DatabaseQueue", "DatabasePool", "Connection", "Realm", "ModelContainer",
  ]

  private let routes: RouteFinder
  /// Where it opens a database. Before first unlock that fails, unless the file is unprotected.
  private lazy var openings: [Syntax] = findOpenings()
  /// Where it gives up because protected data is not available.
  private lazy var refusals: [Syntax] = findRefusals()

  private var program: SourceProgram { routes.graph.program }

  init(routes: RouteFinder) { self.routes = routes }

  private func findOpenings() -> [Syntax] {
    let made: [Call] = Self.types.filter { program.kind(of: $0) == nil }
      .flatMap { program.calls(named: $0) }.filter { $0.node.parent?.kind == .tryExpr }
    let loaded: [Call] = program.calls(named: "loadPersistentStores").filter {
      Self.traps(in: $0.node)
    }
    return (made + loaded).map(\.node)
  }

  private func findRefusals() -> [Syntax] {
    let question: String = "isProtectedDataAvailable"
    let uses: [ExprSyntax] = program.indexes(mentioning: question).flatMap {
      $0.references[question] ?? []
    }
    return uses.map(Syntax.init).filter { use in
      let choice: Syntax? = use.ancestors.first { [.ifExpr, .guardStmt].contains($0.kind) }
      return choice.map { Self.traps(in: $0) || !$0.all(ThrowStmtSyntax.self).isEmpty } == true
    }
  }

  func opening(before route: Route) -> Syntax? {
    route.entry == .launch ? openings.first { isInjected($0) || comes($0, before: route) } : nil
  }

  func refusal(before route: Route) -> Syntax? {
    route.entry == .launch ? refusals.first { comes($0, before: route) } : nil
  }

  private func comes(_ stop: Syntax, before route: Route) -> Bool {
    guard let start: Syntax = route.nodes.last else { return false }
    let earlier: RouteFinder.Filter = .init(name: "before \(route.nodes.map(\.id.hashValue))") {
      [self] node in
      !isSurvived(node, on: route) && !follows(node, route)
    }
    return routes.routes(to: [stop], through: nil, passing: earlier).contains {
      $0.entry == .launch && $0.nodes.last.map(stage) ?? 0 <= stage(of: start)
    }
  }

  /// What a container makes is asked for by type, so its first use is not known. Most are early.
  private func isInjected(_ opening: Syntax) -> Bool {
    let way: [Syntax] = routes.routes(to: [opening], through: nil, passing: .init()).flatMap(
      \.nodes)
    return ([opening] + way).contains { node in
      node.ancestors.contains { $0.kind == .closureExpr && $0.receivingCall?.name == "register" }
    }
  }

  /// Whether the route leaves the node's function by an earlier call.
  private func follows(_ node: Syntax, _ route: Route) -> Bool {
    let function: SyntaxIdentifier? = program.definition(around: node)?.node.id
    return route.nodes.contains {
      Declaration($0) == nil && program.definition(around: $0)?.node.id == function
        && $0.precedes(node)
    }
  }

  /// Whether an error of this call is caught, and the route goes on all the same.
  private func isSurvived(_ node: Syntax, on route: Route) -> Bool {
    guard let attempt = node.parent?.as(TryExprSyntax.self) else { return false }
    if let mark: TokenSyntax = attempt.questionOrExclamationMark { return mark.text == "?" }
    guard let block = node.ancestors.lazy.compactMap({ $0.as(DoStmtSyntax.self) }).first else {
      return false
    }
    return !Self.traps(in: Syntax(block.catchClauses))
      && !route.nodes.contains { block.body.encloses($0) }
  }

  /// The order in which the system runs the parts of a launch.
  private func stage(of start: Syntax) -> Int {
    let signature: String = Declaration(start)?.signature ?? ""
    return ["willFinish", "idFinish", "willConnect"].firstIndex(where: signature.contains) ?? -1
  }

  private static func traps(in node: Syntax) -> Bool {
    node.all(FunctionCallExprSyntax.self).contains { Syntax($0).traps }
  }
}
