import KeyproofCore
import KeyproofLanguage

/// Says from their entitlements whether targets can reach the items that they use.
struct TargetAccess {
  typealias Verdict = (isGranted: Bool, reason: String)

  private let items: [Item]
  private let app: Entitlements?
  private let targets: [Target]
  private let bundles: [TargetBundle]
  /// For each item, the positions of the targets that write it.
  private var writers: [ItemIndex: [Int]] = [:]

  init(items: [Item], app: Entitlements?, targets: [Target], bundles: [TargetBundle]) {
    (self.items, self.app, self.targets, self.bundles) = (items, app, targets, bundles)
    for (position, target) in targets.enumerated() {
      for item in target.storedItems {
        writers[item, default: []].append(position)
      }
    }
  }

  func writers(of item: ItemIndex) -> [Int] { writers[item] ?? [] }

  /// The bundle whose container holds a file that names no group; nil for the app's.
  /// A file lies with the app, unless one other bundle alone writes it.
  func container(of file: ItemIndex) -> String? {
    let homes: [String?] = writers(of: file).map { bundles[$0].name }.uniqued()
    return homes.count == 1 ? homes[0] : nil
  }

  /// Whether it is a file in the own container of a bundle other than the target's.
  private func isInAnothersContainer(_ index: ItemIndex, for position: Int) -> Bool {
    items[index].settings.kind.api == .files && items[index].group == nil
      && container(of: index) != bundles[position].name
  }

  /// Nil if the target's bundle gives no entitlements, or they play no part.
  func verdict(on index: ItemIndex, for position: Int) -> Verdict? {
    let (target, bundle): (Target, TargetBundle) = (targets[position], bundles[position])
    // The app's own entitlements were checked against every group when the items were read.
    let isAppShutOut: Bool =
      bundle.name == nil && app?.file != nil && isInAnothersContainer(index, for: position)
    guard let own: Entitlements = bundle.entitlements ?? (isAppShutOut ? app : nil) else {
      return nil
    }
    let item: Item = items[index]
    let file: String = own.label
    let start: String = "The target \(target.name.cited) uses \(item.name.cited)"
    switch item.settings.kind.api {
    case .secItem: break
    case .appAttest: return nil
    case .files, .userDefaults:
      return verdict(onContainerOf: index, for: position, with: own).map {
        ($0.isGranted, "\(start), \($0.reason)")
      }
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
        app == nil && item.group == nil
        && writers(of: index).map { bundles[$0].holder }.uniqued() == [bundle.holder]
      // The app itself may be listed as a target.
      return isSoleWriter || own.origin == app?.origin
        ? (true, "\(start), which is in the target's own group.")
        : (false, "\(start), which is in the private group of whoever adds it. \(advice)")
    }
    let place: String = "\(start), which is in the group \(home.text.cited)"
    let isWriter: Bool = target.storedItems.contains(index)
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

  /// The reason is to follow "The target uses X, ".
  private func verdict(onContainerOf index: ItemIndex, for position: Int, with own: Entitlements)
    -> Verdict?
  {
    let file: String = own.label
    if let group: String = items[index].group {
      let place: String = "which is in the app group \(group.cited)"
      return own.hasContainer(of: group)
        ? (true, "\(place), and \(file) lists that group.")
        : (
          false,
          "\(place), but \(file) lacks that under com.apple.security.application-groups. Add it there."
        )
    }
    guard items[index].suite == nil else { return nil }
    return !isInAnothersContainer(index, for: position)
      ? (true, "which is in the target's own container.")
      : (
        false,
        "which is in another bundle's own container. Name an app group with 'group', and list it in \(file)."
      )
  }

  /// The group that an item lives in; nil if nothing says, or its writers disagree.
  func home(of index: ItemIndex) -> AccessGroup? {
    if let group: String = items[index].group { return AccessGroup(group) }
    if let app: Entitlements = app { return app.defaultGroup }
    let homes: [AccessGroup?] = (writers[index] ?? []).map {
      bundles[$0].entitlements?.defaultGroup
    }
    guard let first: AccessGroup = homes.first ?? nil else { return nil }
    return homes.allSatisfy { $0?.matches(first) == true } ? first : nil
  }
}
