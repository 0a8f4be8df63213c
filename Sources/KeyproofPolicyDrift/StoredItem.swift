import KeyproofLanguage
import KeyproofSimulator
import KeyproofTesting

/// One primary key under one class and ACL, as the app's code stored it.
struct StoredItem {
  let item: Item
  /// The group that it went to; nil for the made-up one of a device that was given none.
  let group: String?
  /// The ways in which it was seen to be overwritten.
  let writes: Set<WriteStrategy>

  static func all(in simulation: Simulation) -> [StoredItem] {
    let names: [Int: String] = simulation.keychain.names
    var taken: Set<String> = Set(names.values)
    var stored: [StoredItem] = []
    for (row, name) in names.sorted(by: { $0.key < $1.key }) {
      let slot: Keychain.Slot = simulation.keychain.slots[row]
      for protection: Protection in slot.usage.protections {
        // The latest form has the plain name, and the earlier ones are its twins.
        var own: String = name
        while protection != slot.usage.protections.last && !taken.insert(own).inserted {
          own += "-old"
        }
        stored.append(StoredItem(slot, under: protection, named: own))
      }
    }
    return stored
  }

  private init(_ slot: Keychain.Slot, under protection: Protection, named name: String) {
    var settings: ItemSettings = ItemSettings(
      kind: slot.table.kind ?? .certificate, accessible: protection.accessible,
      flags: protection.flags, isSynchronizable: slot.attributes.isSynchronizable)
    settings.namesGroup = slot.usage.namesGroup
    settings.matchesClass = slot.usage.matchesClass
    settings.write = WriteStrategy.allCases.first(where: slot.usage.writes.contains) ?? .updateValue
    writes = slot.usage.writes
    let isUnnamed: Bool = slot.group == Device.ownGroup && !settings.namesGroup
    group = isUnnamed || settings.kind.api == .sharedWebCredentials ? nil : slot.group
    item = Item(
      name: name, settings: settings, group: group,
      service: slot.service.isEmpty ? nil : slot.service, account: slot.account)
  }
}
