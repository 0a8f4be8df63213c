import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import SwiftSyntax

/// The rule `locked-read`.
extension AppDescriber {
  /// The modes for which the system starts an app that is not running.
  private static let wakingModes: Set<String> = [
    "fetch", "processing", "remote-notification", "voip", "location", "bluetooth-central",
    "bluetooth-peripheral",
  ]

  func describeLockedAccesses() {
    let toldApart: Set<Syntax> = Set(flow.reports.flatMap(\.toldApart).compactMap(\.last))
    let isWoken: Bool = graph.hasBackgroundHandler
    var described: Set<[String?]> = []
    for access in readsThenWrites {
      let filter: RouteFinder.Filter =
        access.operation == .read
        ? .init(name: "not told apart") { !toldApart.contains($0) } : reached(when: .refused)
      for route in routes(to: access, in: .locked, passing: filter)
      where route.entry != .unseenMaker {
        var doubt: String? = route.doubt ?? doubtAboutItems(of: access)
        var subject: String = route.entry.subject
        if access.operation == .write,
          let test: Syntax = check.openCondition(
            before: route.nodes.dropFirst(access.reading.chain.count - 1), isStrict: true)
        {
          doubt = doubt ?? "it writes only if it gets past \(line(test))"
        }
        if access.operation == .read,
          let fallback: Syntax = route.nodes.lazy.compactMap(\.otherSource).first
        {
          doubt = doubt ?? "the code falls back on another source, at \(line(fallback))"
        }
        if route.executable?.product == .watch {
          doubt = doubt ?? "it runs on a watch, which locks less often"
        }
        if route.entry == .launch {
          let modes: [String] = wakingModes(of: route)
          guard !modes.isEmpty else { continue }
          subject += ", for which the background mode '\(modes[0])' can wake it,"
          if !isWoken { doubt = doubt ?? "no code that handles such a wake was found" }
        } else if route.entry == .libraryClient {
          guard route.nodes.contains(where: { program.definition(around: $0)?.isPublic == true })
          else { continue }
          doubt = doubt ?? "whether it runs in the background is up to that app"
        }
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
  }

  private func wakingModes(of route: Route) -> [String] {
    route.executables.flatMap(\.backgroundModes).filter(Self.wakingModes.contains)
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
    let wider: Accessibility =
      accessible == .whenUnlocked ? .afterFirstUnlock : .afterFirstUnlockThisDeviceOnly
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
        : "Store it as \(wider.name), and rewrite the rows that users already have. "
          + "Or handle errSecInteractionNotAllowed, and try again after an unlock.",
      route: route,
      doubt: prompts || item.needsUnlockedPhone
        ? doubt : doubt ?? "it fails only if another write gave its row stricter settings")
  }
}

extension Syntax {
  /// The right side of `read() ?? store.other()`, where that is a lookup and no mere default.
  fileprivate var otherSource: Syntax? {
    let holder: Syntax? = ancestors.first {
      ![.tryExpr, .awaitExpr, .labeledExpr, .labeledExprList, .tupleExpr].contains($0.kind)
    }
    guard let choice = holder?.as(InfixOperatorExprSyntax.self), choice.symbol == "??",
      choice.leftOperand.encloses(self)
    else { return nil }
    return choice.rightOperand.all(FunctionCallExprSyntax.self).compactMap { Call($0) }
      .first { $0["forKey"] != nil }?.node
  }
}

extension CallGraph {
  /// Whether the app has code for the system to run when it wakes it.
  fileprivate var hasBackgroundHandler: Bool {
    let names: Set<String> = [
      "fetchCompletionHandler", "performFetchWithCompletionHandler", "forTaskWithIdentifier",
      "didReceiveIncomingPushWith", "willRestoreState", "didEnterRegion", "appRefresh",
      "startMonitoringSignificantLocationChanges",
    ]
    return program.files.contains { names.contains(where: $0.mentions) }
  }
}
