import Foundation
import KeyproofLanguage
import KeyproofReference

/// An item on the phone in hand.
package struct Match {
  package let index: Int
  package let record: Record
}

// The four SecItem calls. This file finds the rows; the reference decides what happens to them.
extension Simulation {
  package mutating func add(_ request: SecItemRequest) throws(Refusal) -> Record {
    let table: Table = request.table
    guard let kind: ItemKind = table.kind else {
      throw .unsupported("storing certificates and identities")
    }
    guard request.attributes[Attribute.token] == nil else { throw .unsupported("kSecAttrTokenID") }
    try request.checkForAdd(on: release)
    try checkEntitlement(to: request.group, for: .add)
    var attributes: [String: AttributeValue] = table.completing(request.attributes)
    attributes[Attribute.group] = AttributeValue(request.group ?? accessGroups[0])
    attributes[Attribute.synchronizable] = AttributeValue(attributes.isSynchronizable ? 1 : 0)
    var record: Record = Record(
      attributes, in: table,
      protection: request.protection ?? Protection(accessible: kind.defaultAccessibility),
      data: request.data ?? Data())
    let password: Data? = request.context?.settings.password
    if record.protection.has(.applicationPassword) { record.password = password }
    let index: Int = keychain.row(for: attributes, in: table)
    if lastDeletedName != keychain.slots[index].key[0] {
      keychain.slots[index].usage.hasAddedWithoutDeleting = true
    }
    lastDeletedName = nil

    try call(
      context: request.context, ui: request.ui, password: password == nil ? .missing : .right
    ) { $0.add(record.settings(kind), at: index, &$1) }
    .check()
    keychain.slots[index].usage.noteStored(under: record.protection)
    if request.group != nil { keychain.slots[index].usage.namesGroup = true }
    defer { keychain.sweep(household) }
    return keychain.keep(record, at: index, in: household)
  }

  package mutating func search(_ request: SecItemRequest) throws(Refusal) -> [Record] {
    try request.checkForSearch()
    // Apple defines no order, but phones give the oldest first, and libraries test for it.
    let all: [Match] = try matches(request, for: .read).sorted {
      $0.record.birth ?? 0 < $1.record.birth ?? 0
    }
    if all.count > 1 { hasShownOrder = true }
    let matches: [Match] = Array(all.prefix(request.limit ?? 1))
    let verdicts: [CallOptions.Password] = matches.compactMap { $0.record.verdict(on: request) }
    if request.ui == .skip && verdicts.contains(.wrong) && verdicts.contains(.right) {
      throw .unsupported("a skipping search over items with different application passwords")
    }
    var found: Set<Int> = []
    try call(
      context: request.context, ui: request.ui,
      password: verdicts.contains(.wrong) ? .wrong : verdicts.first ?? .missing
    ) { phone, session in
      phone.search(matches.map(\.index), wantsData: request.wantsData, &session) { index, _ in
        found.insert(index)
      }
    }.check()
    return matches.filter { found.contains($0.index) }.map(\.record)
  }

  /// iOS looks at the changes only once it has accepted the query.
  package mutating func update(
    _ request: SecItemRequest, with readChanges: () throws(Refusal) -> SecItemRequest
  )
    throws(Refusal)
  {
    try request.checkForChange(on: release)
    let changes: SecItemRequest = try readChanges()
    let matches: [Match] = try matches(request, for: .update)
    try checkMove(to: changes.group)
    var edits: [Edit] = []
    for match: Match in matches { edits.append(try edit(match, request, changes)) }
    let kind: ItemKind = request.table.kind ?? .certificate
    try call(context: request.context, ui: request.ui) { phone, session in
      phone.applyToEach(edits) { phone, edit in
        session.options.password = edit.password
        let status: Status = phone.update(edit.source, protection: changes.protection, &session)
        guard status == .errSecSuccess, edit.target != edit.source else { return status }
        let moved: Status = phone.add(edit.record.settings(kind), at: edit.target, &session)
        return moved == .errSecSuccess ? phone.delete(edit.source, &session) : moved
      }
    }.check()

    for edit: Edit in edits where household.phone.rows[edit.target]?.stamp == household.clock {
      keychain.keep(edit.record, at: edit.target, in: household)
      var usage: ItemUsage = keychain.slots[edit.target].usage
      usage.noteStored(under: edit.record.protection)
      if changes.group != nil || keychain.slots[edit.source].usage.namesGroup {
        usage.namesGroup = true
      }
      if edit.target != edit.source { usage.hasAddedWithoutDeleting = true }
      if changes.data != nil {
        usage.updates.insert(changes.protection == nil ? .updateValue : .updateAll)
      }
      keychain.slots[edit.target].usage = usage
    }
    keychain.sweep(household)
  }

  package mutating func delete(_ request: SecItemRequest) throws(Refusal) {
    try request.checkForChange(on: release)
    let matches: [Match] = try matches(request, for: .delete)
    lastDeletedName = request.attributes[request.table.nameField]?.bytes
    try call(context: request.context, ui: request.ui) { phone, session in
      phone.applyToEach(matches) { phone, match in
        session.options.password = match.record.verdict(on: request) ?? .missing
        return phone.delete(match.index, &session)
      }
    }.check()
  }

  /// The app's items on the phone in hand that are not lost for good, whatever the lock state.
  package var intactItems: [Match] {
    [Table.genericPassword, .internetPassword, .key].flatMap { keychain.rows(in: $0, named: nil) }
      .compactMap { index in
        guard let row: Row = household.phone.rows.live(index),
          household.phone.isIntact(row, on: platform)
        else { return nil }
        return keychain.record(of: row, at: index).map { Match(index: index, record: $0) }
      }
  }

  /// What an update does to one row. A change to the primary key moves it to another.
  private struct Edit {
    let source: Int
    let target: Int
    let record: Record
    let password: CallOptions.Password
  }

  private mutating func edit(_ match: Match, _ request: SecItemRequest, _ changes: SecItemRequest)
    throws(Refusal) -> Edit
  {
    var record: Record = match.record
    record.attributes.merge(changes.attributes) { _, new in new }
    record.attributes[Attribute.synchronizable] = AttributeValue(record.isSynchronizable ? 1 : 0)
    record.data = changes.data ?? record.data
    record.protection = changes.protection ?? record.protection
    if record.isSynchronizable && record.protection.flags != nil && changes.protection == nil {
      throw .unsupported("making an item with an ACL synchronizable: iOS's answer is not known")
    }
    let given: Data? = request.context?.settings.password
    record.password = record.protection.has(.applicationPassword) ? given ?? record.password : nil
    return Edit(
      source: match.index, target: keychain.row(for: record.attributes, in: request.table),
      record: record,
      password: match.record.verdict(on: request) ?? (given == nil ? .missing : .right))
  }

  private mutating func matches(_ request: SecItemRequest, for call: ItemCall) throws(Refusal)
    -> [Match]
  {
    lastDeletedName = nil
    try checkEntitlement(to: request.group, for: call)
    var filter: [String: AttributeValue] = request.attributes
    if filter[Attribute.synchronizable] == nil && !request.matchesAnySynchronizable
      && request.persistentReference == nil
    {
      filter[Attribute.synchronizable] = AttributeValue(0)
    }
    let wantedClass: AttributeValue? = filter.removeValue(forKey: Attribute.accessible)
    var matches: [Match] = []
    for index: Int in keychain.rows(in: request.table, named: filter[request.table.nameField]) {
      guard let record: Record = keychain.record(of: household.phone.rows[index], at: index),
        accessGroups.contains(record.attributes[Attribute.group]?.text ?? ""),
        request.persistentReference ?? record.persistentReference == record.persistentReference,
        filter.allSatisfy({ record.attributes[$0.key]?.bytes == $0.value.bytes })
      else { continue }
      if let wantedClass: AttributeValue {
        keychain.slots[index].usage.matchesClass = true
        guard record.attributes[Attribute.accessible]?.bytes == wantedClass.bytes else { continue }
      }
      matches.append(Match(index: index, record: record))
    }
    return matches
  }

  private mutating func checkEntitlement(to group: String?, for call: ItemCall) throws(Refusal) {
    guard let group: String, !accessGroups.contains(group) else { return }
    try callWithoutEntitlement(call, kind: .genericPassword)
  }

  /// Throws what the reference gives, on this release, for a group or site that is not the app's.
  mutating func callWithoutEntitlement(_ call: ItemCall, kind: ItemKind) throws(Refusal) {
    var settings: ItemSettings = ItemSettings(kind: kind)
    settings.namesGroup = true
    settings.isEntitled = false
    let catalog: Catalog = Catalog(items: [Item(name: "", settings: settings)], steps: [])
    throw Refusal(take(.call(call, 0), with: catalog)?.status ?? .errSecMissingEntitlement)
  }

  /// The releases on which a search in a foreign group finds nothing have their own status here.
  private mutating func checkMove(to group: String?) throws(Refusal) {
    do {
      try checkEntitlement(to: group, for: .update)
    } catch {
      throw error.number == Status.errSecItemNotFound.number
        ? Refusal(.errSecNoAccessForItem) : error
    }
  }
}

extension Record {
  func settings(_ kind: ItemKind) -> ItemSettings {
    ItemSettings(
      kind: kind, accessible: protection.accessible, flags: protection.flags,
      isSynchronizable: isSynchronizable)
  }

  /// How the request's application password compares with this item's; nil if it needs none.
  fileprivate func verdict(on request: SecItemRequest) -> CallOptions.Password? {
    guard protection.has(.applicationPassword) else { return nil }
    guard let given: Data = request.context?.settings.password else { return .missing }
    return given == password ? .right : .wrong
  }
}

extension Phone {
  /// One transaction, which succeeds if any of the rows is there and none fails.
  fileprivate mutating func applyToEach<Target>(
    _ targets: [Target], _ change: (inout Phone, Target) -> Status
  ) -> Status {
    transaction { phone in
      var result: Status = .errSecItemNotFound
      for target: Target in targets {
        let status: Status = change(&phone, target)
        if status == .errSecItemNotFound { continue }
        guard status == .errSecSuccess else { return status }
        result = status
      }
      return result
    }
  }
}
