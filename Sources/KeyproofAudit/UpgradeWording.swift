import KeyproofAdvice
import KeyproofCore
import KeyproofLanguage

/// Tells an app's author why an upgrade strands an item, and what to do.
struct UpgradeWording {
  let stranding: Stranding
  let old: Item
  let new: Item
  let oldLibrary: String?
  let newLibrary: String?

  var message: String {
    let library: String =
      oldLibrary == newLibrary
      ? ""
      : " It went through \(oldLibrary ?? "the SecItem calls"), and now goes through "
        + "\(newLibrary ?? "the SecItem calls")."
    return "After the upgrade, existing users' \(old.name.cited) is not found: \(cause)." + library
      + (stranding.blocksWrite
        ? " A write then fails with errSecDuplicateItem, since the old row is in the way." : "")
  }

  var fix: String {
    let migration: String = "read the item as the base stored it, delete that row and write it anew"
    if !stranding.movedKeys.isEmpty {
      let keys: String = stranding.movedKeys.map(\.key).joined(separator: " and ")
      return "Keep the old \(keys). Or, when the new read finds nothing, \(migration)."
    }
    guard new.settings.isEntitled else { return "Put the group back in the entitlements." }
    return newLibrary != nil
      ? "Keep the old class. Or, when the new read finds nothing, \(migration)."
      : "Leave `kSecAttrAccessible` out of the queries. Pass it only to `SecItemAdd`, and among "
        + "the new attributes of `SecItemUpdate`."
  }

  private static func text(_ key: String, _ value: String) -> String {
    ["(default)", "(none)"].contains(value) ? "no \(key)" : "\(key) \(value.cited)"
  }

  private var cause: String {
    let moved: [(key: String, old: String, new: String)] = stranding.movedKeys
    if !moved.isEmpty {
      let before: String = moved.map { Self.text($0.key, $0.old) }.joined(separator: " and ")
      let after: String = moved.map { Self.text($0.key, $0.new) }.joined(separator: " and ")
      return "the base stored it with \(before), and the code now asks for \(after)"
    }
    guard new.settings.isEntitled else { return "the app is no longer entitled to its group" }
    return "the base stored it as \(old.settings.protection.accessible.name), and the queries now "
      + "match only \(new.settings.protection.accessible.name)"
  }
}
