import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import SwiftSyntax

/// The rule `access-group`.
extension AppDescriber {
  func describeGroups() {
    var described: Set<[String?]> = []
    for access in readsThenWrites where access.isExact && !handlesMissingEntitlement(access) {
      for route in routes(to: access) {
        let users: [BuildTarget] = route.executables.filter { $0.product != .watch }
        guard !users.isEmpty, users.allSatisfy({ $0.entitlements?.isComplete == true }) else {
          continue
        }
        for number in access.items {
          // A group that the target lacks is one fault, however many items are in it.
          let subject: [String?] = [item(number).group ?? item(number).name] + users.map(\.name)
          describeGroup(of: number, for: access, on: route, in: users) { doubt in
            described.insert(
              subject + [
                doubt.map { _ in "doubt" }, route.nodes.contains(where: isWaived) ? "waived" : nil,
              ]
            ).inserted
          }
        }
      }
    }
  }

  /// It starts at a method that nothing calls, in a type that no framework can know.
  private func isDeadEnd(_ route: Route) -> Bool {
    guard route.entry == .foreground, let last: Syntax = route.nodes.last, Declaration(last) == nil,
      graph.step(from: last).entry == nil,
      let owner: String = program.definition(around: last)?.owner
    else { return false }
    return program.lineage(of: owner).dropFirst().allSatisfy {
      ["ObservableObject", "Sendable"].contains($0)
    }
  }

  private func handlesMissingEntitlement(_ access: Access) -> Bool {
    access.reading.chain.contains { node in
      program.definition(around: node)?.node.all(InfixOperatorExprSyntax.self).contains {
        $0.symbol == "=="
          && ["-34018", "errSecMissingEntitlement"].contains($0.rightOperand.trimmedDescription)
      } == true
    }
  }

  /// The route runs in at least one of `users`, so they count as one that has all their groups.
  private func describeGroup(
    of number: Int, for access: Access, on route: Route, in users: [BuildTarget],
    isNew: (_ doubt: String?) -> Bool
  ) {
    let item: Item = item(number)
    var doubt: String? = route.doubt
    // An extension links much of the app's code that it never runs.
    if route.executable?.product != .app, isDeep(route, skipping: access.reading.chain.count),
      let test: Syntax = check.openCondition(before: route.nodes)
    {
      doubt = doubt ?? "the target may never get past \(line(test))"
    }
    if isDeadEnd(route) { doubt = doubt ?? "no call of this code was found" }
    var used: String = item.name
    var groups: [String] = users.flatMap { $0.entitlements?.groups ?? [] }.uniqued()
    let message: String

    if let group: String = item.group {
      // A part that is only known at run time can make it any of the target's groups.
      let mayBeListed: Bool = groups.contains {
        mayBeEqual(group, $0) || mayBeEqual(group.withTeamUnknown, $0.withTeamUnknown)
      }
      guard !group.contains("*") || !mayBeListed else { return }
      let triesOthers: Bool = accesses.contains {
        $0.site.call.node == access.site.call.node && $0.reading.account == access.reading.account
          && $0.reading.group != access.reading.group
      }
      if access.reading.group == nil, route.nodes.contains(where: isInMigration) {
        doubt = doubt ?? "the call names no group, and may be for the row of an older version"
      }
      if access.items.count > 1 || triesOthers {
        doubt = doubt ?? "the call is also for items in other groups"
      }
      guard isNew(doubt) else { return }
      message = "but is not entitled to its access group, \(group.cited)."
    } else {
      // An item that names no group is in the first group of the target that adds it.
      let writers: [BuildTarget] = writers(of: number, beside: users[0])
      let isUser: (BuildTarget) -> Bool = { writer in users.contains { $0.name == writer.name } }
      guard access.operation == .read, access.items.count == 1,
        let writer: BuildTarget = writers.first(where: { !isUser($0) }),
        writer.product == .app
          ? users.allSatisfy({ $0.product != .app }) : !writers.contains(where: isUser),
        writer.entitlements?.isComplete == true,
        let home: String = writer.entitlements?.groups.first
      else { return }
      if let named: String = access.reading.group {
        // Without the team's prefix, which the two may spell differently.
        guard !named.contains("*"), !home.hasSuffix(named.withTeamUnknown.drop { $0 == "*" }),
          !accesses.contains(where: {
            $0.items == access.items && $0.operation == .read && $0.reading.group == nil
              && $0.reading.chain[0].root.id == access.reading.chain[0].root.id
          })
        else { return }
        groups = [named]
      }
      if writers.contains(where: isUser) {
        doubt = doubt ?? "the target also stores such an item itself"
      }
      guard isNew(doubt) else { return }
      used = policy.copy(of: item.name, in: home, source: scan.items[number].place)
      message =
        "which names no group and so lies in the first group of \(writer.name.cited). "
        + (access.reading.group.map { "It looks in \($0.cited)." }
          ?? "That group is not among its own.")
    }
    rely(
      .accessGroup, on: item.name,
      promises: ["\(used)/access-group/\(target(named: users[0].name, in: groups, using: used))"],
      at: access.site.call.node, path: route.nodes,
      message: "The target \(users[0].name.cited) uses \(item.name.cited), \(message)",
      fix:
        "Name one access group, with the team's prefix, and list it in the entitlements of every "
        + "target that uses the item.", doubt: doubt)
  }

  /// The targets in which a write runs, apps first. Shared code with no known caller is the app's.
  private func writers(of number: Int, beside user: BuildTarget) -> [BuildTarget] {
    let all: [BuildTarget] = accesses(.write, of: number).flatMap { routes(to: $0) }.compactMap {
      route in
      let apps: [BuildTarget] = route.executables.filter {
        $0.product == .app && $0.definition == user.definition
      }
      return route.executable ?? (apps.count == 1 ? apps[0] : nil)
    }.filter {
      $0.product != .watch
        && ($0.definition == user.definition || $0.definition.hasSuffix(".plist"))
    }
    return all.filter { $0.product == .app } + all.filter { $0.product != .app }
  }

  /// A reaction to a missing item says that the target uses it, and promises nothing else.
  private func target(named name: String, in groups: [String], using item: String) -> String {
    policy.target(
      "\(name) uses \(item)",
      fields: [
        "groups: [\(groups.map(\.yamlFlowScalar).joined(separator: ", "))]", "runs: foreground",
        "if-absent:", "  \(item.yamlScalar): \("read \(item)".yamlScalar)",
      ])
  }
}

extension String {
  /// A group with `*.` for its team's prefix, however that is spelled.
  fileprivate var withTeamUnknown: String {
    replacing(#/^(?:[A-Z0-9]{10}\.|\$\(\w+Prefix\))/#, with: "*.")
  }
}
