import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import SwiftSyntax

/// The rule `locked-read`.
extension AppDescriber {
  /// An access, with a way to it from code that runs locked.
  private typealias LockedUse = (access: Access, route: Route)

  func describeLockedAccesses() {
    let toldApart: Set<Syntax> = Set(flow.reports.flatMap(\.toldApart).compactMap(\.last))
    let uses: [LockedUse] = readsThenWrites.flatMap { access in
      let filter: RouteFinder.Filter =
        access.operation == .read
        ? .init(name: "not told apart") { !toldApart.contains($0) } : reached(when: .refused)
      return routes(to: access, in: .locked, passing: filter).filter(runsInBackground).map {
        (access, $0)
      }
    }
    let refusedReads: [Route] = uses.filter { access, route in
      access.operation == .read && route.doubt == nil && !route.nodes.contains(where: isWaived)
        && access.items.allSatisfy { item($0).needsUnlockedPhone }
    }.map(\.route)
    var described: Set<[String?]> = []
    for (access, route) in uses {
      let doubt: String? =
        doubt(about: access, on: route) ?? doubt(about: route, after: refusedReads)
      let subject: String =
        route.entry.subject
        + (route.entry == .launch
          ? ", for which the background mode '\(wakingModes(of: route)[0])' can wake it," : "")
      // One way from each kind of entry point shows it, and one fix mends them all.
      for number in items(of: access)
      where (scan.items[number].isWriteSeen || !scan.unresolved.isEmpty)
        && described.insert([
          item(number).name, subject, doubt.map { _ in "doubt" },
          route.nodes.contains(where: isWaived) ? "waived" : nil,
        ]).inserted
      {
        describe(access, of: item(number), on: route, by: subject, doubt: doubt)
      }
    }
  }

  private func runsInBackground(_ route: Route) -> Bool {
    switch route.entry {
    case .launch, .unseenMaker: !wakingModes(of: route).isEmpty
    case .libraryClient: route.nodes.contains { program.definition(around: $0)?.isPublic == true }
    default: true
    }
  }

  private func doubt(about access: Access, on route: Route) -> String? {
    if let doubt: String = route.doubt ?? doubtAboutItems(of: access) { return doubt }
    if access.operation == .write,
      let test: Syntax = check.openCondition(
        before: route.nodes.dropFirst(access.reading.chain.count - 1), isStrict: true)
    {
      return "it writes only if it gets past \(line(test))"
    }
    if access.operation == .read, let doubt: String = doubtAboutHarm(on: route) { return doubt }
    if route.executable?.product == .watch { return "it runs on a watch, which locks less often" }
    if route.entry == .launch, !graph.hasBackgroundHandler {
      return "no code that handles such a wake was found"
    }
    return route.entry == .libraryClient
      ? "whether it runs in the background is up to that app" : nil
  }

  /// What comes of a refused read may close a condition further on, by way of a server's answer.
  private func doubt(about route: Route, after refusedReads: [Route]) -> String? {
    for other in refusedReads where other.nodes.last == route.nodes.last {
      let shared: Int = zip(route.nodes.reversed(), other.nodes.reversed()).prefix(while: ==).count
      let own: ArraySlice<Syntax> = route.nodes.dropLast(shared)
      guard let fork: Syntax = own.last, let earlier: Syntax = other.nodes.dropLast(shared).last,
        program.statements(before: fork).contains(where: { $0.encloses(earlier) }),
        own.contains(where: \.isInCompletionHandler), check.openCondition(before: own) != nil
      else { continue }
      return "an earlier read fails at \(line(earlier)), so the code may not get this far"
    }
    return nil
  }

  private func wakingModes(of route: Route) -> [String] {
    route.executables.flatMap(\.backgroundModes).filter(CallGraph.wakingModes.contains)
  }

  private func describe(
    _ access: Access, of item: Item, on route: Route, by subject: String, doubt: String?
  ) {
    let isRead: Bool = access.operation == .read
    // An access control stands before the secret, and not before the row's attributes.
    if isRead, !access.wantsSecret, item.settings.protection.flags != nil { return }
    let isPasswordGiven: Bool =
      item.settings.protection.flags?.members.contains(.applicationPassword) == true
      && !program.files(with: .call("setCredential")).isEmpty
    let prompts: Bool =
      item.settings.protection.flags?.members.contains {
        $0 != .privateKeyUsage && !($0 == .applicationPassword && isPasswordGiven)
      } == true
    // A target in a policy cannot hand over a password, so it would always be refused.
    if isPasswordGiven, !prompts, !item.needsUnlockedPhone { return }
    let isLaunch: Bool = route.entry.targetType == "app"
    // A write can also fail for want of a passcode, or as a duplicate. Those are not this rule's.
    let state: String =
      isRead
      ? "afterFirstUnlock"
      : "afterFirstUnlock and passcodeSet"
        + (item.settings.write == .addOnly ? " and not alive(\(item.name))" : "")
    let target: String = policy.target(
      "\(route.entry) \(isRead ? "reads" : "writes") \(item.name)",
      fields: [
        "type: \(isLaunch ? "background-task" : route.entry.targetType)",
        "runs: \(state.yamlScalar)",
        "\(isRead ? "reads" : "writes"): [\(item.name.yamlFlowScalar)]",
      ])

    let accessible: Accessibility = item.settings.protection.accessible
    rely(
      .lockedRead, on: item.name,
      promises: (isRead ? ["silent"] : ["writable", "silent-write"]).map {
        "\(item.name)/\($0)/\(target)"
      }, at: access.site.call.node, path: route.nodes,
      message: "\(subject) \(isRead ? "reads" : "writes") \(item.name.cited) "
        + (prompts
          ? "where it can show no prompt, but the item's access control needs one."
          : "while the phone may be locked, but its class is \(accessible.name).")
        + (isRead && access.reading.account == nil && access.items.count > 1
          ? " One refused row fails a whole search." : "")
        + " The code does not tell that failure from others.",
      fix: prompts
        ? "Keep what background code needs in an item with no access control, or wait until the app is in front."
        : "Handle errSecInteractionNotAllowed, and try again after an unlock.",
      route: route,
      doubt: prompts || item.needsUnlockedPhone
        ? doubt : doubt ?? "it fails only if another write gave its row stricter settings")
  }
}

extension Syntax {
  fileprivate var isInCompletionHandler: Bool {
    ancestors.lazy.compactMap { $0.as(ClosureExprSyntax.self) }.contains {
      $0.signature?.parameterClause != nil
    }
  }
}
