import Foundation
import KeyproofLanguage
import KeyproofReference

// The passwords that the app shares with Safari.
extension Simulation {
  /// Stores a password, or with nil deletes it. Storing the same one again asks nothing.
  package mutating func setWebCredential(_ password: String?, domain: String, account: String)
    throws(Refusal)
  {
    try checkAssociation(with: domain)
    let table: Table = .sharedWebCredential
    let attributes: [String: AttributeValue] = [
      Attribute.server: AttributeValue(domain.lowercased()),
      Attribute.account: AttributeValue(account),
      Attribute.synchronizable: AttributeValue(1),
    ]
    let index: Int = keychain.row(for: attributes, in: table)
    guard let data: Data = password.map({ Data($0.utf8) }) else {
      return try call(context: nil) { $0.delete(index, &$1) }.check()
    }
    if household.phone.isUnlocked,
      keychain.record(of: household.phone.rows[index], at: index)?.data == data
    {
      return
    }
    let settings: ItemSettings = ItemSettings(kind: .sharedWebCredential, isSynchronizable: true)
    try call(context: nil) { $0.add(settings, at: index, &$1) }.check()
    keychain.keep(
      Record(attributes, in: table, protection: settings.protection, data: data), at: index,
      in: household)
    keychain.slots[index].usage.noteStored(under: settings.protection)
    keychain.slots[index].usage.namesGroup = true
    keychain.slots[index].usage.hasAddedWithoutDeleting = true
  }

  /// The credential that the user picks, which is the first that matches.
  package mutating func requestWebCredential(domain: String?, account: String?) throws(Refusal)
    -> Record
  {
    try checkAssociation(with: domain ?? webDomains.first ?? "")
    let domains: [String] = domain.map { [$0.lowercased()] } ?? webDomains
    for index: Int in keychain.rows(
      in: .sharedWebCredential, named: account.map(AttributeValue.init))
    where domains.contains(keychain.slots[index].service) {
      guard let record: Record = keychain.record(of: household.phone.rows[index], at: index) else {
        continue
      }
      try call(context: nil) { $0.search([index], wantsData: true, &$1) }.check()
      return record
    }
    throw Refusal(.errSecItemNotFound)
  }

  private mutating func checkAssociation(with domain: String) throws(Refusal) {
    if !webDomains.contains(domain.lowercased()) {
      try callWithoutEntitlement(.read, kind: .sharedWebCredential)
    }
  }
}
