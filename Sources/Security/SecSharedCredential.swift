// swift-format-ignore-file: AlwaysUseLowerCamelCase

import KeyproofSimulator

nonisolated(unsafe) public let kSecSharedPassword: CFString = "spwd"

/// A nil password deletes the credential. The handler runs on another thread.
public func SecAddSharedWebCredential(
  _ fqdn: CFString, _ account: CFString, _ password: CFString?,
  _ completionHandler: @escaping (CFError?) -> Void
) {
  let function: String = "SecAddSharedWebCredential"
  let device: SimulatedDevice = .current(for: function)
  let result: Result<Void, Refusal> = device.call(
    function, subject: AttributeValue(account as String)
  ) {
    simulation throws(Refusal) in
    try simulation.setWebCredential(
      password as String?, domain: fqdn as String, account: account as String)
  }
  nonisolated(unsafe) let handler: (CFError?) -> Void = completionHandler
  device.reply { handler(result.error) }
}

/// The user picks the first credential that matches. The handler runs on another thread.
public func SecRequestSharedWebCredential(
  _ fqdn: CFString?, _ account: CFString?,
  _ completionHandler: @escaping (CFArray?, CFError?) -> Void
) {
  let function: String = "SecRequestSharedWebCredential"
  let device: SimulatedDevice = .current(for: function)
  let result: Result<[String: String], Refusal> = device.call(function) {
    simulation throws(Refusal) in
    let record: Record = try simulation.requestWebCredential(
      domain: fqdn as String?, account: account as String?)
    return record.attributes.filter { [Attribute.server, Attribute.account].contains($0.key) }
      .merging([kSecSharedPassword as String: AttributeValue(record.data)]) { $1 }.mapValues(\.text)
  }
  nonisolated(unsafe) let handler: (CFArray?, CFError?) -> Void = completionHandler
  device.reply { handler((try? result.get()).map { NSArray(array: [$0]) }, result.error) }
}

/// Four random groups of three letters and digits. Needs no device.
public func SecCreateSharedWebCredentialPassword() -> CFString? {
  let alphabet: [Character] = Array("abcdefghijkmnopqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789")
  let groups: [String] = (0..<4).map { _ in
    String((0..<3).compactMap { _ in alphabet.randomElement() })
  }
  return NSString(string: groups.joined(separator: "-"))
}

extension Result where Failure == Refusal {
  fileprivate var error: CFError? {
    guard case .failure(let refusal) = self else { return nil }
    return NSError(
      domain: NSOSStatusErrorDomain, code: refusal.number,
      userInfo: [NSLocalizedDescriptionKey: refusal.name])
  }
}
