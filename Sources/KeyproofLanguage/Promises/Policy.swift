import KeyproofCore

/// What gets one result: a promise, a property, or something that a target implies.
package struct Requirement: Hashable, Sendable {
  package var id: String
  /// The item that it is about; nil for a property.
  package var item: ItemIndex?
  /// The key that it is written under: `safe-from`, `always`, `expect`, `access-group`.
  package var kind: String
  package var location: SourceLocation
  /// All must hold. There are several in a `for-any` property with `expect`, and for some targets.
  package var claims: [Claim]
  /// The name of the `for-any` item. In `claims` it has the index after the policy's last item.
  package var anyItemName: String?
  /// Why a requirement that the user did not write is there, as a sentence.
  package var origin: String?
  /// The target that implies it. Its steps are then keyproof's, and not the user's.
  package var target: TargetSummary?

  package init(
    id: String, item: ItemIndex?, kind: String, location: SourceLocation, claims: [Claim],
    anyItemName: String? = nil, origin: String? = nil
  ) {
    self.id = id
    self.item = item
    self.kind = kind
    self.location = location
    self.claims = claims
    self.anyItemName = anyItemName
    self.origin = origin
  }

  /// The name of its target, if it is about a reaction.
  package var reactingTarget: String? { kind == "reaction" ? target?.name : nil }
}

/// An entry under `accept`.
package struct Waiver: Hashable, Sendable {
  package var id: String
  package var reason: String
  package var location: SourceLocation

  package init(id: String, reason: String, location: SourceLocation) {
    self.id = id
    self.reason = reason
    self.location = location
  }
}

/// A policy's items as another version of one of its libraries would store them.
package struct LibraryVersion: Hashable, Sendable {
  /// Such as `flutter_secure_storage@9.2.4`.
  package var label: String
  package var items: [Item]

  package init(label: String, items: [Item]) { (self.label, self.items) = (label, items) }
}

/// An item whose library, as it writes or deletes, does more to a second item than the model can.
package struct InexactWriter: Hashable, Sendable {
  package var item: ItemIndex
  package var affected: ItemIndex
  package var reason: String
  /// The second item's row can make a write fail that succeeds in the model.
  package var failsWrite: Bool

  package init(item: ItemIndex, affected: ItemIndex, reason: String, failsWrite: Bool) {
    (self.item, self.affected, self.reason, self.failsWrite) = (item, affected, reason, failsWrite)
  }

  /// Whether the claim asks what such a call does to that item, or rests on a write that may fail.
  package func bears(on claim: Claim) -> Bool {
    let calls: [ItemCall] = claim.steps.filter { $0.step.item == item }.compactMap(\.step.itemCall)
    if failsWrite, claim.writtenItem == item { return true }
    return failsWrite && calls.contains(.write)
      || claim.items.contains(affected) && calls.contains { $0.effects.contains(.removes) }
  }
}

/// What an item asks of the library that stores it.
package struct LibraryRequest: Hashable, Sendable {
  /// As `wrapper` has it.
  package var library: String
  /// As the policy writes it, before the library has changed anything.
  package var asked: Item
  /// The library's own keys.
  package var options: [String: Bool]
  /// The keys that the item gives.
  package var keys: Set<String>

  package init(library: String, asked: Item, options: [String: Bool], keys: Set<String>) {
    (self.library, self.asked, self.options, self.keys) = (library, asked, options, keys)
  }
}

/// A policy file, parsed.
package struct Policy: Hashable, Sendable {
  package var file: String
  package var circumstances: Circumstances = Circumstances()
  package var owner: Condition = .constant(true)
  package var ownerLocation: SourceLocation?
  package var items: [Item] = []
  /// Where each of `items` is declared.
  package var itemLocations: [SourceLocation] = []
  /// Where the app's code stores an item, by the item's name.
  package var sources: [String: [SourceLocation]] = [:]
  /// How many of `items`, at the end, are targets' own copies of defaults, and so not declared.
  package var copyCount: Int = 0
  /// The known versions under which some item would differ.
  package var otherLibraryVersions: [LibraryVersion] = []
  package var inexactWriters: [InexactWriter] = []
  package var libraryRequests: [ItemIndex: LibraryRequest] = [:]
  /// In the file's order.
  package var targets: [TargetSummary] = []
  /// Those that items keep come first.
  package var contexts: [String] = []
  /// In the file's order.
  package var requirements: [Requirement] = []
  package var waivers: [Waiver] = []
  package var warnings: [Warning] = []

  package init(file: String) { self.file = file }

  package var declaredIndices: Range<ItemIndex> { 0..<items.count - copyCount }

  /// The names that the indices in a requirement's claims stand for.
  package func names(for requirement: Requirement? = nil) -> Names {
    Names(
      items: items.map(\.name) + [requirement?.anyItemName].compactMap { $0 }, contexts: contexts)
  }
}
