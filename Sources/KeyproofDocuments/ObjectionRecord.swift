import Foundation
import KeyproofLanguage

/// One entry of an objection dump, without its secret.
struct ObjectionRecord {
  /// Where the dump may mislead. They quote nothing from it.
  var doubts: [String] = []
  private var settings: ItemSettings?
  private var service: String?
  private var account: String?
  private var group: String?

  init(_ fields: [String: Any], secrets: DumpSecrets) {
    let own: Data = DumpSecrets.own(of: fields)
    var names: [String: String] = [:]
    for key in ["service", "account", "entitlement_group"] {
      guard let text: String = fields[key] as? String, !text.isEmpty else { continue }
      if secrets.areShown(by: text, beside: own) {
        doubts.append("its \(key) may repeat a secret, and is left out")
      } else {
        names[key] = text
      }
    }
    (service, account, group) = (names["service"], names["account"], names["entitlement_group"])
    settings = settings(
      kind: fields["item_class"] as? String ?? "",
      accessible: fields["accessible_attribute"] as? String ?? "",
      control: fields["access_control"].map { $0 as? String ?? ($0 is NSNull ? "" : "?") } ?? "")
  }

  /// What the item's name is made from.
  var stem: String {
    let slugs: [String] = [account, service, settings?.kind.name].map { text in
      (text ?? "").prefix(60).lowercased().split { !$0.isASCII || !$0.isLetter && !$0.isNumber }
        .joined(separator: "-")
    }
    let slug: String = slugs.first { !$0.isEmpty } ?? "item"
    return slug.first?.isNumber == true ? "item-" + slug : slug
  }

  /// Nil if its class or flags cannot be told.
  func item(named name: String) -> Item? {
    guard var settings: ItemSettings = settings else { return nil }
    settings.namesGroup = group != nil
    return Item(name: name, settings: settings, group: group, service: service, account: account)
  }

  private mutating func settings(kind: String, accessible: String, control: String) -> ItemSettings?
  {
    let isIdentity: Bool = kind == "kSecClassIdentity"
    guard var kind: ItemKind = isIdentity ? .key : try? ItemKind(parsing: kind),
      kind.api == .secItem
    else {
      doubts.append("left out: its item_class is not one that keyproof knows")
      return nil
    }
    guard let accessible: Accessibility = try? Accessibility(parsing: accessible) else {
      doubts.append("left out: the dump does not give its class")
      return nil
    }
    guard let flags: [AccessFlag] = flags(control) else {
      doubts.append("left out: its access_control has a word that keyproof does not know")
      return nil
    }
    if isIdentity { doubts.append("an identity is imported as its private key") }
    if kind.isCryptographicKey, flags.contains(.privateKeyUsage) {
      kind = .secureEnclaveKey
      doubts.append(
        "a dump does not show where a key lives; privateKeyUsage suggests the Secure Enclave")
    }
    // A key that signs has its constraints under that operation, which objection does not open.
    if flags.contains(.privateKeyUsage), !flags.contains(where: AccessFlag.constraints.contains) {
      doubts.append(
        "objection never prints a signing key's constraints, such as biometryCurrentSet; add them to 'flags' from the source"
      )
    }
    if kind.isCryptographicKey,
      [.always, .alwaysThisDeviceOnly].contains(accessible)
    {
      doubts.append(
        "a Secure Enclave key can show as Always when its class is stricter; check it in the source"
      )
    }
    return ItemSettings(
      kind: kind, accessible: accessible, flags: flags.isEmpty ? nil : AccessFlags(flags))
  }

  private mutating func flags(_ control: String) -> [AccessFlag]? {
    var flags: Set<AccessFlag> = []
    for word in control.split(whereSeparator: \.isWhitespace) where word != "None" {
      guard
        let flag: AccessFlag = word == "kSecAttrKeyClassPrivate"
          ? .privateKeyUsage : try? AccessFlag(parsing: String(word))
      else { return nil }
      flags.insert(flag)
    }
    let saysOr: Bool = flags.contains(.or)
    flags.subtract([.or, .and])
    if flags.intersection(AccessFlag.constraints).count > 1 {
      // The weaker reading, so that nothing is proved safe on the strength of a misprint.
      flags.insert(.or)
      if !saysOr {
        doubts.append(
          "objection may print And for Or, so the weaker 'or' is written; change it if the app uses 'and'"
        )
      }
    }
    if flags.contains(.biometryCurrentSet) {
      doubts.append("older versions of objection print BiometryCurrentSet for biometryAny too")
    }
    return Array(flags)
  }
}
