import KeyproofCore
import KeyproofLanguage

extension TargetRequirements {
  func reach(to item: ItemIndex) -> TargetReach {
    TargetReach(item: own(item), runs: runs, mayPrompt: target.mayPrompt, entry: entry(to: item))
  }

  private func entry(to index: ItemIndex) -> TargetReach.Entry {
    let item: Item = defaults.items[own(index)]
    let (name, caller): (String, String) = (names.items[index], target.name)
    // What no target writes, the app does.
    let isOwn: Bool = access.writers(of: index).contains { bundles[$0].holder == bundle.holder }
    if comesFromOtherDevice(index) && !isOwn && !item.settings.isSynchronizable {
      return .shut(
        "\(name) does not get between the phone and the watch, which share only iCloud Keychain.")
    }
    if item.suite != nil && item.group == nil && bundle.name != nil && !isOwn {
      return .shut(
        "\(caller) has defaults of its own, and \(name) names no 'group' to share it in.")
    }
    if let verdict: TargetAccess.Verdict = access.verdict(on: index, for: position) {
      guard !verdict.isGranted else { return .open(nil) }
      let isUnknown: Bool = item.settings.kind.api == .secItem && access.home(of: index) == nil
      return isUnknown ? .unknown(verdict.reason) : .shut(verdict.reason)
    }
    if bundle.isOnWatch { return .open("The states and steps are those of the watch.") }
    guard bundle.name != nil, !isOwn else { return .open(nil) }
    if item.settings.kind.isAppData && item.group == nil {
      if target.mentions.contains(where: { $0.item == index }) {
        return .open("\(name) names no group, so it is taken to lie in the container of \(caller).")
      }
      return .shut(
        "\(name) is in another bundle's own container, and names no 'group' to share it in.")
    }
    return .open(
      "The policy gives no entitlements for it, so it is taken to be in the group of \(name).")
  }
}
