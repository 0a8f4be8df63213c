// swift-format-ignore-file: AlwaysUseLowerCamelCase

import KeyproofLanguage
import KeyproofSimulator

@discardableResult
public func SecItemAdd(_ attributes: CFDictionary, _ result: UnsafeMutablePointer<CFTypeRef?>?)
  -> OSStatus
{
  run("SecItemAdd", attributes, into: result) { query, simulation throws(Refusal) in
    try query.refuseKeyObjects()
    let record: Record = try simulation.add(query.request)
    return query.result(for: record, on: simulation.release)
  }
}

@discardableResult
public func SecItemCopyMatching(_ query: CFDictionary, _ result: UnsafeMutablePointer<CFTypeRef?>?)
  -> OSStatus
{
  run("SecItemCopyMatching", query, into: result) { query, simulation throws(Refusal) in
    let records: [Record] = try simulation.search(query.request)
    try query.refuseKeyObjects()
    let results: [AnyObject] = records.compactMap { query.result(for: $0, on: simulation.release) }
    return query.request.limit ?? 1 == 1 || results.isEmpty
      ? results.first : NSArray(array: results)
  }
}

@discardableResult
public func SecItemUpdate(_ query: CFDictionary, _ attributesToUpdate: CFDictionary) -> OSStatus {
  run("SecItemUpdate", query, into: nil) { query, simulation throws(Refusal) in
    guard query.returns.isEmpty else { throw .badParameter }
    try simulation.update(query.request) { () throws(Refusal) in
      let changes: SecItemRequest = try ItemQuery(
        changes: attributesToUpdate, in: query.request.table
      )
      .request
      guard changes.attributes[Attribute.token] == nil else {
        throw .unsupported("kSecAttrTokenID")
      }
      return changes
    }
    return nil
  }
}

@discardableResult
public func SecItemDelete(_ query: CFDictionary) -> OSStatus {
  run("SecItemDelete", query, into: nil) { query, simulation throws(Refusal) in
    try simulation.delete(query.request)
    return nil
  }
}

private func run(
  _ function: String, _ dictionary: CFDictionary, into result: UnsafeMutablePointer<CFTypeRef?>?,
  _ body: (ItemQuery, inout Simulation) throws(Refusal) -> AnyObject?
) -> OSStatus {
  let query: Result<ItemQuery, Refusal> = Result { () throws(Refusal) in try ItemQuery(dictionary) }
  let subject: AttributeValue? = (try? query.get().request).flatMap {
    $0.attributes[$0.table.nameField]
  }
  let outcome: Result<AnyObject?, Refusal> = SimulatedDevice.current(for: function)
    .call(function, subject: subject) { simulation throws(Refusal) in
      try body(query.get(), &simulation)
    }
  result?.pointee = try? outcome.get()
  if case .failure(let refusal) = outcome { return OSStatus(refusal.number) }
  return errSecSuccess
}

extension ItemQuery {
  fileprivate func refuseKeyObjects() throws(Refusal) {
    if returns.contains(.reference) && request.table.kind?.isCryptographicKey == true {
      throw .unsupported("SecKey, which kSecReturnRef would return here")
    }
  }

  /// One kind of result comes bare, and several in a dictionary. A password has no reference.
  fileprivate func result(for record: Record, on release: Release) -> AnyObject? {
    if returns.isEmpty || returns == .reference { return nil }
    if returns == .data { return NSData(data: record.data) }
    if returns == .persistentReference { return NSData(data: record.persistentReference) }
    var fields: [String: Any] = [:]
    if returns.contains(.attributes) {
      fields = record.attributes.mapValues(\.object)
      if record.protection.flags != nil || release >= Milestone.ios11Point3.release {
        fields["accc"] = SecAccessControl(record.protection)
      }
      if returns.contains(.reference) { fields["class"] = request.table.name }
    }
    if returns.contains(.data) { fields["v_Data"] = record.data }
    if returns.contains(.persistentReference) {
      fields["v_PersistentRef"] = record.persistentReference
    }
    return NSDictionary(dictionary: fields)
  }
}

extension AttributeValue {
  fileprivate var object: Any {
    switch form {
    case .text: text
    case .data: bytes
    case .number(let number): NSNumber(value: number)
    case .date(let date): date
    }
  }
}
