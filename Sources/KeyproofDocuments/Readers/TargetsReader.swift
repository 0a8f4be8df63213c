import KeyproofCore
import KeyproofLanguage

/// Turns `targets` into the requirements that they imply.
struct TargetsReader {
  private struct Use {
    var item: ItemIndex
    var isWrite: Bool
    var location: SourceLocation
  }

  private struct Target {
    var name: String
    var runs: Condition
    var mayPrompt: Bool
    var uses: [Use] = []
    var entitlements: Entitlements?
  }

  private let claims: ClaimReader
  private let app: Entitlements?
  private var targets: [Target] = []
  /// For each item, the positions of the targets that write it.
  private var writers: [ItemIndex: [Int]] = [:]

  init(_ node: YAMLNode, claims: ClaimReader, app: Entitlements?) throws(DocumentError) {
    self.claims = claims
    self.app = app
    for entry in try node.entries("targets as 'name: target' pairs") {
      let target: Target = try target(entry)
      for use in target.uses where use.isWrite {
        writers[use.item, default: []].append(targets.count)
      }
      targets.append(target)
    }
  }

  private func target(_ entry: YAMLNode.Entry) throws(DocumentError) -> Target {
    try checkName(entry.key, at: entry.keyLocation)
    let fields: YAMLMapping = try YAMLMapping(
      entry.value, "a target", keys: ["runs", "prompts", "reads", "writes", "entitlements"])
    var target: Target = Target(
      name: entry.key, runs: try claims.condition(fields["runs"]),
      mayPrompt: try fields["prompts"]?.boolean() ?? true)
    for field in fields.entries where field.key == "reads" || field.key == "writes" {
      for node in try field.value.list(of: "items") {
        target.uses.append(
          Use(item: try claims.item(node), isWrite: field.key == "writes", location: node.location))
      }
    }
    if let node: YAMLNode = fields["entitlements"] {
      target.entitlements = try Entitlements.load(namedBy: node)
    }
    return target
  }

  var requirements: [Requirement] {
    var requirements: [Requirement] = []
    for target in targets {
      var checked: Set<ItemIndex> = []
      for use in target.uses {
        requirements += promises(for: use, by: target)
        if let own: Entitlements = target.entitlements, checked.insert(use.item).inserted {
          requirements.append(access(for: use, by: target, with: own))
        }
      }
    }
    return requirements
  }

  private func requirement(
    _ kind: String, _ claim: Claim, _ use: Use, _ target: Target, because origin: String
  ) -> Requirement {
    Requirement(
      id: "\(claims.items[use.item].name)/\(kind)/\(target.name)", item: use.item, kind: kind,
      location: use.location, claims: [claim], origin: origin)
  }

  private func promises(for use: Use, by target: Target) -> [Requirement] {
    let time: String =
      target.runs == .constant(true)
      ? "at any time" : "when \(target.runs.text(claims.table.names))"
    let origin: String =
      "The target \(target.name.cited) runs \(time) and \(use.isWrite ? "writes" : "reads") "
      + claims.items[use.item].name.cited
    let silently: String = "\(origin), and cannot show a prompt."
    let promise: Promise =
      use.isWrite
      ? .writable(target.runs) : target.mayPrompt ? .readable(target.runs) : .silent(target.runs)
    let main: Requirement = requirement(
      promise.key, .promise(promise, of: use.item), use, target,
      because: use.isWrite || target.mayPrompt ? "\(origin)." : silently)
    guard use.isWrite, !target.mayPrompt else { return [main] }
    let write: ScriptedStep = ScriptedStep(
      .call(.write, use.item),
      expecting: ExpectedOutcome(ExpectedOutcome.anything.statuses, prompts: 0))
    let quiet: Property = Property(.always, .constant(true), given: target.runs, after: [write])
    return [main, requirement("silent-write", .property(quiet), use, target, because: silently)]
  }

  /// A target outside the item's group is another app, as far as the keychain can tell.
  private func access(for use: Use, by target: Target, with own: Entitlements) -> Requirement {
    let verdict: Access = access(to: use.item, by: target, with: own)
    // `readable` of an enclave key means that it signs.
    let call: ItemCall = claims.items[use.item].settings.kind.use
    let step: Step = .call(call, use.item, CallOptions(isOtherApp: !verdict.isGranted))
    let property: Property = Property(
      .always, .constant(true), given: .item(.readable, use.item),
      after: [ScriptedStep(step, expecting: .success)])
    return requirement("access-group", .property(property), use, target, because: verdict.reason)
  }

  private typealias Access = (isGranted: Bool, reason: String)

  private func access(to index: ItemIndex, by target: Target, with own: Entitlements) -> Access {
    let item: Item = claims.items[index]
    let file: String = (own.file ?? "").cited
    let start: String = "The target \(target.name.cited) uses \(item.name.cited)"
    switch item.settings.kind.api {
    case .secItem: break
    case .sharedWebCredentials:
      let entry: String = "webcredentials:\(item.service ?? "")".cited
      return own.sharesWebCredentials(with: item.service ?? "")
        ? (true, "\(start), and \(file) lists \(entry).")
        : (false, "\(start), but \(file) lacks \(entry). Add it to the associated domains there.")
    }
    let advice: String = "Name a shared group with 'group', and list it in \(file)."
    guard let home: AccessGroup = home(of: index)?.resolved(team: app?.team) else {
      return (false, "\(start), whose access group cannot be known. \(advice)")
    }
    if home.isPerTarget {
      let isSoleWriter: Bool =
        app == nil && item.group == nil && writers[index]?.map { targets[$0].name } == [target.name]
      // The app itself may be listed as a target.
      return isSoleWriter || own.file == app?.file
        ? (true, "\(start), which is in the target's own group.")
        : (false, "\(start), which is in the private group of whoever adds it. \(advice)")
    }
    let place: String = "\(start), which is in the group \(home.text.cited)"
    let isWriter: Bool = target.uses.contains { $0.item == index && $0.isWrite }
    if isWriter, !item.settings.namesGroup, own.entry(for: home) != nil,
      !own.defaultGroup.resolved(team: app?.team).matches(home)
    {
      return (
        false,
        "\(place), but what the target adds goes to the first group in \(file). Name the group with 'group'."
      )
    }
    if own.entry(for: home) != nil { return (true, "\(place), and \(file) lists that group.") }
    if let near: AccessGroup = own.nearEntry(for: home) {
      return (
        false,
        "\(place), but \(file) has \(near.text.cited), with another team prefix or none. "
          + "Write the same prefix in both."
      )
    }
    let key: String =
      home.text.hasPrefix("group.")
      ? "com.apple.security.application-groups" : "keychain-access-groups"
    return (false, "\(place), but \(file) lacks that group. Add it to \(key) there.")
  }

  /// The group that an item lives in; nil if nothing says, or its writers disagree.
  func home(of index: ItemIndex) -> AccessGroup? {
    if let group: String = claims.items[index].group { return AccessGroup(group) }
    if let app: Entitlements = app { return app.defaultGroup }
    let homes: [AccessGroup?] = (writers[index] ?? []).map {
      targets[$0].entitlements?.defaultGroup
    }
    guard let first: AccessGroup = homes.first ?? nil else { return nil }
    return homes.allSatisfy { $0?.matches(first) == true } ? first : nil
  }
}
