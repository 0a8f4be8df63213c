import SwiftSyntax

/// The places where the app opens a database, and stops if that fails. Before first unlock it does
/// fail, unless the file is unprotected, so the rest of the launch may never run.
final class DatabaseOpenings {
  /// Of GRDB, SQLite.swift, Realm and SwiftData.
  private static let types: [String] = [
    "DatabaseQueue", "DatabasePool", "Connection", "Realm", "ModelContainer",
  ]

  private let routes: RouteFinder
  private let openings: [Syntax]

  private var program: SourceProgram { routes.graph.program }

  init(routes: RouteFinder) {
    self.routes = routes
    let program: SourceProgram = routes.graph.program
    let made: [Call] = Self.types.filter { program.kind(of: $0) == nil }
      .flatMap { program.calls(named: $0) }.filter { $0.node.parent?.kind == .tryExpr }
    let loaded: [Call] = program.calls(named: "loadPersistentStores").filter {
      Self.traps(in: $0.node)
    }
    openings = (made + loaded).map(\.node)
  }

  /// One that the same launch comes to earlier.
  func opening(before route: Route) -> Syntax? {
    guard route.entry == .launch, let start: Syntax = route.nodes.last else { return nil }
    let earlier: RouteFinder.Filter = .init(name: "before \(route.nodes.map(\.id.hashValue))") {
      [self] node in
      !isSurvived(node, on: route) && !follows(node, route)
    }
    return openings.first { opening in
      isInjected(opening)
        || routes.routes(to: [opening], through: nil, passing: earlier).contains {
          $0.entry == .launch && $0.nodes.last.map(stage) ?? 0 <= stage(of: start)
        }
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
