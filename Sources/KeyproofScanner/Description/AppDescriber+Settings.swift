import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import SwiftSyntax

/// The rules that look at how an item is stored, whoever calls.
extension AppDescriber {
  func describeSettings() {
    var refused: Set<[String]> = []
    for access in accesses {
      let name: String =
        access.reading.account.informative ?? access.items.first.map { item($0).name }
        ?? place(access.site.call.node).context
      // A second try with the same dictionary is the same fault.
      guard let reason: String = access.refusal,
        refused.insert([name, reason, place(access.site.call.node).context]).inserted
      else { continue }
      let status: String =
        reason.hasSuffix(QueryFilter.noSuchAttribute) ? "errSecNoSuchAttr" : "errSecParam"
      rely(
        .invalidSettings, on: name,
        promises: [], at: access.site.call.node, path: access.reading.chain,
        message: "iOS refuses this call with \(status): \(reason).",
        fix: reason.contains("kSecAttrAccessControl")
          ? "Leave out kSecAttrAccessible. An access control carries its own class."
          : "Take that key out of the dictionary.",
        doubt: access.operation != .write && isUncalled(access)
          ? "no call of this code was found"
          : access.operation == .delete && access.items.isEmpty && routes.hasApp
            ? "no item that it could delete was found" : nil)
    }
    for number in scan.items.indices {
      guard let write: Access = accesses(.write, of: number).first(where: \.stores) else {
        continue
      }
      describeProtection(of: item(number), storedBy: write)
      describeAdds(of: number)
      for other in scan.items.indices.dropFirst(number + 1) { describeMix(of: number, and: other) }
    }
  }

  private func isUncalled(_ access: Access) -> Bool {
    let step: CallGraph.Step? = access.reading.chain.last.map(graph.step(from:))
    return routes.hasApp && step?.entry == nil && step?.callers.isEmpty == true
  }

  private func describeProtection(of item: Item, storedBy write: Access) {
    let (name, settings): (String, ItemSettings) = (item.name, item.settings)
    func note(
      _ rule: AuditRule, _ promise: String, _ message: String, doubt: String? = nil
    ) {
      rely(
        rule, on: name, promises: [promise], at: write.site.call.node, path: write.reading.chain,
        message: message, fix: nil, doubt: doubt)
    }
    note(
      .invalidSettings, "\(name)/valid",
      "iOS refuses the settings of \(name.cited), so it is never stored."
    )
    if settings.isSynchronizable, settings.protection.accessible.name.hasSuffix("ThisDeviceOnly") {
      let hasOtherSettings: Bool = accesses.contains {
        $0.reading.chain == write.reading.chain && $0.stores
          && $0.reading.verdict != write.reading.verdict
      }
      note(
        .invalidSettings,
        policy.promise("writable", "foreground and passcodeSet and not alive(\(name))", of: name),
        "\(name.cited) is synchronizable, but its class keeps it on one device.",
        doubt: hasOtherSettings
          ? "the call picks its settings at run time, and these may never come together" : nil
      )
      return
    }
    guard settings.kind.isSecret, settings.kind.api == .secItem else { return }
    if [.always, .alwaysThisDeviceOnly].contains(settings.protection.accessible) {
      note(
        .deprecatedClass, policy.promise("safe-from", "forensic-bfu", of: name),
        "\(name.cited) has the deprecated class \(settings.protection.accessible.name), which the passcode does not protect."
      )
    }
    if settings.hasGate, settings.protection.flags == nil {
      note(
        .booleanGate, policy.promise("safe-from", "snatcher", of: name),
        "Only evaluatePolicy stands before \(name.cited). Code that runs on the unlocked phone can skip that."
      )
    }
    note(
      .inBackups, policy.promise("safe-from", "backup-thief", of: name),
      "\(name.cited) goes into encrypted backups, and so to other phones.")
  }

  private func describeAdds(of number: Int) {
    let item: Item = item(number)
    guard item.settings.write == .addOnly, !item.settings.kind.isCryptographicKey,
      item.settings.kind.isSecret
    else { return }
    // An add that follows a read which found nothing has nothing to drop.
    let adds: [(access: Access, route: Route)] = accesses(.write, of: number).flatMap { access in
      routes(to: access, passing: reached(when: .found)).map { (access, $0) }
    }
    guard let (access, route) = adds.first else { return }
    let isDeleted: Bool = accesses(.delete, of: number).contains { delete in
      delete.reading.chain.last.map { !graph.step(from: $0).callers.isEmpty } == true
    }
    let isNamed: Bool = item.account.contains("*") == false && access.reading.account != "*"
    rely(
      .addOnly, on: item.name,
      promises: [policy.promise("writable", "foreground and passcodeSet", of: item.name)],
      at: access.site.call.node, path: route.nodes,
      message:
        "The code only ever adds \(item.name.cited). If the row is there, even from before a "
        + "reinstall, the add fails as a duplicate and the old value stays.",
      fix: "On errSecDuplicateItem, call SecItemUpdate with the new value.",
      doubt: !isNamed && isDeleted ? "its name is only known at run time, and may never recur" : nil
    )
  }

  private func describeMix(of first: Int, and second: Int) {
    let (one, other): (Item, Item) = (item(first), item(second))
    guard one.settings.protection != other.settings.protection,
      let write: Access = accesses(.write, of: first).first(where: \.stores),
      let rival: Access = accesses(.write, of: second).first(where: \.stores),
      one.settings.kind == other.settings.kind, one.group == other.group,
      one.service == other.service, one.account == other.account,
      one.settings.isSynchronizable == other.settings.isSynchronizable,
      !one.account.contains("*"), write.reading.account != "*"
    else { return }
    // One call that picks its class at run time does so on purpose, and so does a migration.
    let chains: [Set<[Syntax]>] = [first, second].map {
      Set(accesses(.write, of: $0).filter { $0.stores && !migrates($0) }.map(\.reading.chain))
    }
    guard !chains[0].isSubset(of: chains[1]), !chains[1].isSubset(of: chains[0]) else { return }
    let hasFlags: Bool = one.settings.protection.flags != other.settings.protection.flags
    rely(
      .mixedProtection, on: other.name, promises: promises(thatTell: one, from: other),
      at: rival.reading.chain[rival.reading.chain.count - 1], path: rival.reading.chain,
      message: "One row is written as \(other.settings.protection.words) here, and as "
        + "\(one.settings.protection.words) at \(line(write.reading.chain[write.reading.chain.count - 1])). "
        + "Which it has depends on the order of the writes.",
      fix: "Write it through one function, with one class and one set of flags.",
      doubt: hasFlags ? "a setting of the user's may choose between them" : nil)
  }

  private func migrates(_ access: Access) -> Bool {
    if case .update = access.site.kind { return true }
    return access.reading.chain.contains(where: isInMigration)
  }

  /// Promises that each would keep if it had the row to itself.
  private func promises(thatTell one: Item, from other: Item) -> [String] {
    [(one, other), (other, one)].flatMap { own, rival -> [String] in
      let (mine, theirs): (Protection, Protection) = (
        own.settings.protection, rival.settings.protection
      )
      let (name, others): (String, String) = (mine.accessible.name, theirs.accessible.name)
      var promises: [(key: String, text: String)] = []
      if mine.flags != theirs.flags {
        if mine.flags == nil { promises.append(("silent", "foreground")) }
        if mine.flags != nil {
          promises.append(("safe-from", theirs.flags == nil ? "snatcher" : "passcode-thief"))
        }
      } else if name.hasPrefix("when"), !others.hasPrefix("when") {
        promises.append(("unreadable", "locked"))
      } else if name.hasPrefix("after"), others.hasPrefix("always") {
        promises.append(("unreadable", "beforeFirstUnlock"))
      } else if name.hasSuffix("Only"), !others.hasSuffix("Only") {
        promises.append(("lost-by", "backup encrypted then restore new-device"))
      } else if theirs.accessible == .whenPasscodeSetThisDeviceOnly, name.hasPrefix("when") {
        promises.append(("survives", "remove-passcode"))
      }
      return promises.map { policy.promise($0.key, $0.text, of: own.name) }
    }
  }
}

extension Access {
  fileprivate var stores: Bool { if case .stores = reading.verdict { true } else { false } }

  fileprivate var refusal: String? {
    if case .refused(let reason) = reading.verdict { reason } else { nil }
  }
}

extension Protection {
  fileprivate var words: String {
    accessible.name
      + (flags.map { " with [\($0.members.map(\.name).joined(separator: ", "))]" } ?? "")
  }
}
