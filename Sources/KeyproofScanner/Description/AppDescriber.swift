import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import SwiftSyntax

/// Writes down what an app's code relies on, as promises for the verifier. There is an extension for
/// each family of rules.
final class AppDescriber {
  let survey: Survey
  let scan: Scan
  let accesses: [Access]
  let graph: CallGraph
  let routes: RouteFinder
  let flow: ReadFlow
  let changes: ChangeIndex
  let defaults: UnsetDefaults
  let check: RouteCheck
  let stops: EarlierStops
  var policy: PolicyDraft
  lazy var waivers: [AppDescription.Waiver] = program.files.flatMap(\.waivers)

  private var reliances: [AppDescription.Reliance] = []

  var program: SourceProgram { survey.program }

  private init(_ tree: SourceTree, releases: ClosedRange<Release>?, progress: (String) -> Void) {
    progress("finding the items in \(counted(tree.swift.count, "Swift file"))")
    survey = Survey(tree, releases: releases ?? tree.project.releases)
    (scan, accesses) = survey.scanWithAccesses()
    progress("following what comes of each read")
    graph = CallGraph(survey.program)
    routes = RouteFinder(graph: graph, project: tree.project)
    stops = EarlierStops(routes: routes)
    flow = ReadFlow(
      of: accesses, in: graph,
      mayPrompt: accesses.map { [scan] in
        $0.items.contains { scan.items[$0].item.settings.protection.flags != nil }
      })
    changes = ChangeIndex(of: accesses, in: graph) { [flow] in flow.reaches($0, when: .refused) }
    defaults = UnsetDefaults(in: survey.program)
    check = RouteCheck(
      flow: flow, changes: changes, defaults: defaults, in: graph,
      isRefused: accesses.map { [scan] in
        !$0.items.isEmpty && $0.items.allSatisfy { scan.items[$0].item.needsUnlockedPhone }
      })
    policy = PolicyDraft(releases: scan.policyReleases)
  }

  static func description(
    of tree: SourceTree, releases: ClosedRange<Release>?, progress: (String) -> Void
  ) -> AppDescription {
    let describer: AppDescriber = AppDescriber(tree, releases: releases, progress: progress)
    defer { describer.program.finish() }
    progress("finding the entry points")
    return describer.description()
  }

  private func description() -> AppDescription {
    var description: AppDescription = AppDescription()
    for (number, found) in scan.items.enumerated() {
      description.items.append(use(ofItem: number))
      policy.addItem(
        named: found.item.name, lines: found.use?.yamlLines ?? found.item.yamlLines,
        sources: [found.place, found.caller].compactMap { $0 }.uniqued())
    }
    describeLockedAccesses()
    describeReactions()
    describeKeptSecrets()
    describeFirstRuns()
    describeGroups()
    describeEncryptedFiles()
    describeSettings()
    (description.policy, description.copies) = (policy.text, policy.copies)
    description.reliances =
      reliances.filter { !$0.isRemote } + reliances.filter(\.isRemote)
    description.unresolved =
      scan.unresolved.map { site in
        AppDescription.Unresolved(
          place: .init(file: site.place.file, line: site.place.line, context: site.context),
          reason: site.reason,
          caller: site.caller.map { .init(file: $0.file, line: $0.line, context: "") },
          tie: site.tie)
      }
      + unfollowedCalls()
      // A search for an earlier stop starts at no keychain call, and can only add a doubt.
      + (routes.cutShort + flow.cutShort + changes.cutShort).uniqued().filter { node in
        accesses.contains { $0.site.call.node == node }
      }.map {
        AppDescription.Unresolved(
          place: place($0), reason: "it has too many callers to follow them all", caller: nil,
          tie: nil)
      }
    description.waivers = waivers
    description.warnings = (survey.project.warnings + scan.warnings).uniqued()
    description.unreadCount = description.warnings.count {
      $0.contains(": passed over: ") && !$0.contains("a link") || $0.contains(": has syntax errors")
    }
    if let outer: String = survey.tree.outerProject {
      description.warnings.append(
        "\(outer) lies outside the paths. Its other files are not read, so calls from them are not seen."
      )
    }
    description.swiftFiles = scan.fileCount
    description.sites = Set(accesses.filter { !$0.items.isEmpty }.map(\.site.call.node.id)).count
    description.entryPoints =
      Set(
        accesses.flatMap { routes(to: $0) }.filter {
          $0.entry.condition == nil && $0.entry != .unseenMaker
        }.map(
          \.nodes.last?.id)
      ).count
    return description
  }

  /// Calls that store items through code that has no model.
  private func unfollowedCalls() -> [AppDescription.Unresolved] {
    let credentials: [Call] = program.calls(named: "URLCredential").filter {
      ["permanent", "synchronizable"].contains($0["persistence"]?.lastName)
    }
    return (credentials + program.calls(named: "migrateObjects")).map {
      AppDescription.Unresolved(
        place: place($0.node), reason: "what \($0.name) stores is not modelled", caller: nil,
        tie: nil)
    }
  }

  // MARK: For the rules

  func item(_ number: Int) -> Item { scan.items[number].item }

  func accesses(_ operation: Access.Operation, of item: Int) -> [Access] {
    accesses.filter { $0.operation == operation && $0.items.contains(item) }
  }

  /// Those that say the most come first: reads of one item's secret, and then the shortest chains.
  var readsThenWrites: [Access] {
    let rank: (Access) -> [Int] = {
      [
        $0.operation == .read ? 0 : 1, $0.wantsSecret ? 0 : 1, $0.items.count,
        $0.reading.chain.count,
      ]
    }
    return accesses.filter { $0.operation != .delete && !$0.items.isEmpty }.sorted {
      rank($0).lexicographicallyPrecedes(rank($1))
    }
  }

  /// The items that a call is for. Where its name is not known, one stands for all that are alike.
  func items(of access: Access) -> [Int] {
    guard !access.isExact || access.reading.account == nil else { return access.items }
    let isOpen: (Int) -> Bool = { self.scan.items[$0].item.account.contains("*") }
    var seen: Set<Protection> = []
    return (access.items.filter(isOpen) + access.items.filter { !isOpen($0) }).filter {
      seen.insert(item($0).settings.protection).inserted
    }
  }

  func place(_ node: Syntax) -> AppDescription.Place {
    let declaration: Declaration? = Declaration(node)
    // A declaration's line is that of its name, below any attributes.
    let name: Syntax? = declaration.flatMap { declared in
      node.tokens(viewMode: .sourceAccurate).first { $0.name == declared.name }.map(Syntax.init)
    }
    let line: SourceLine = program.place(of: name ?? node.lastNamePart)
    return AppDescription.Place(
      file: line.file, line: line.line,
      context: (declaration ?? program.definition(around: node))?.title ?? "top-level code")
  }

  /// Going by the names of its function and type.
  func isInMigration(_ node: Syntax) -> Bool {
    words(of: program.definition(around: node)?.title ?? "").contains {
      $0.hasPrefix("migrat") || ["upgrade", "legacy"].contains($0)
    }
  }

  func line(_ node: Syntax) -> String {
    let found: AppDescription.Place = place(node)
    return "\(found.file.split(separator: "/").last ?? ""):\(found.line)"
  }

  /// The fields of a target that runs as this route does.
  func fields(for route: Route) -> [String] {
    ["type: \(route.entry.targetType)"] + (route.entry.condition.map { ["runs: \($0)"] } ?? [])
  }

  /// `path` runs from the harm outwards.
  func rely(
    _ rule: AuditRule, on item: String, promises: [String], at node: Syntax, path: [Syntax],
    message: String, fix: String?, route: Route? = nil, doubt: String? = nil,
    otherDoubts: [String?] = []
  ) {
    let doubts: [String] = ([doubt] + otherDoubts).compactMap { $0 }.uniqued()
    reliances.append(
      AppDescription.Reliance(
        rule: rule, item: item, promises: promises, place: place(node),
        path: path.reversed().map(place).uniqued(), message: message, fix: fix,
        doubt: doubts.isEmpty ? nil : doubts.joined(separator: "; ")))
    reliances[reliances.count - 1].isRemote = doubts.count > 1
    reliances[reliances.count - 1].entry = route.map { "\($0.entry)" }
  }
}

extension Syntax {
  /// In a chain of calls over several lines, the part that is on the line of the last.
  fileprivate var lastNamePart: Syntax {
    (Call(self)?.callee ?? self.as(ExprSyntax.self))?.as(MemberAccessExprSyntax.self)
      .map { Syntax($0.declName) } ?? self
  }
}

extension Project {
  /// From the oldest release that the app supports; nil if the project does not say.
  fileprivate var releases: ClosedRange<Release>? {
    let oldest: Release? = targets.filter { $0.product == .app && $0.runsOnPhoneOrWatch }
      .compactMap(\.deploymentTarget).filter { Release.majors.contains($0.major) }.min()
    return oldest.map { min($0, Release.newest)...Release.newest }
  }
}

extension Item {
  var needsUnlockedPhone: Bool { settings.protection.accessible.name.hasPrefix("when") }
}
