import KeyproofCore
import KeyproofLanguage
import KeyproofSimulator

/// A SecItem dictionary, read as strictly as iOS reads it.
struct ItemQuery {
  /// The `kSecReturn` keys that are true.
  struct Returns: OptionSet {
    let rawValue: UInt8

    static let data: Returns = Returns(rawValue: 1)
    static let attributes: Returns = Returns(rawValue: 2)
    static let reference: Returns = Returns(rawValue: 4)
    static let persistentReference: Returns = Returns(rawValue: 8)
    static let byKey: [String: Returns] = [
      "r_Data": .data, "r_Attributes": .attributes, "r_Ref": .reference,
      "r_PersistentRef": .persistentReference,
    ]
  }

  private static let interfaces: [String: CallOptions.Interface] = [
    "u_AuthUIF": .fail, "u_AuthUIS": .skip,
  ]

  private static let noSuchClass: Refusal = Refusal(
    number: Int(errSecNoSuchClass), name: "errSecNoSuchClass")

  private(set) var request: SecItemRequest
  private(set) var returns: Returns = []

  init(_ dictionary: CFDictionary) throws(Refusal) {
    let entries: [(key: String, value: Any)] = try Self.entries(of: dictionary)
    let named: String? = entries.first { $0.key == "class" }?.value as? String
    let reference: Data? = entries.first { $0.key == "v_PersistentRef" }?.value as? Data
    guard let name: String = named ?? reference.flatMap(Self.className) else { throw .badParameter }
    guard let table: Table = Table.byName[name] else { throw Self.noSuchClass }
    request = SecItemRequest(table: table)
    for (key, value) in entries where key != "class" {
      if key.utf8.count == 4 {
        try read(attribute: key, value)
      } else {
        try read(option: key, value)
      }
    }
    request.wantsData = returns.contains(.data)
  }

  /// The second dictionary of an update, which holds attributes and data only.
  init(changes dictionary: CFDictionary, in table: Table) throws(Refusal) {
    request = SecItemRequest(table: table)
    for (key, value) in try Self.entries(of: dictionary) {
      if key == "v_Data" { try read(option: key, value) } else { try read(attribute: key, value) }
    }
  }

  /// Sorted, so that a dictionary with two faults always gives the same status.
  private static func entries(of dictionary: CFDictionary) throws(Refusal) -> [(String, Any)] {
    var entries: [(String, Any)] = []
    dictionary.enumerateKeysAndObjects { key, value, _ in
      if let key: String = key as? String { entries.append((key, value)) }
    }
    guard entries.count == dictionary.count else { throw .badParameter }
    return entries.sorted { $0.0 < $1.0 }
  }

  /// Nil unless the data is a class and then a row number or a UUID.
  private static func className(in reference: Data) -> String? {
    guard [12, 20].contains(reference.count) else { return nil }
    return Table.byName[AttributeValue(reference.prefix(4)).text]?.name
  }

  private mutating func read(option key: String, _ value: Any) throws(Refusal) {
    if let wanted: Returns = Returns.byKey[key] {
      guard case .flag(let isWanted)? = DefaultsValue(value) else { throw .badParameter }
      if isWanted { returns.insert(wanted) }
      return
    }
    if key.hasPrefix("m_") {
      request.matchKeys.append("kSecMatch\(key.dropFirst(2).description.printable)")
      if key == "m_Limit" { request.limit = try limit(value) }
      return
    }
    switch key {
    case "v_Data": request.data = try cast(value)
    case "v_PersistentRef": try read(reference: cast(value))
    case "u_AuthUI": request.ui = Self.interfaces[try cast(value)] ?? request.ui
    case "u_NoAuthUI": if try cast(value) as Bool { request.ui = .fail }
    case "u_AuthCtx": request.context = (try cast(value) as any ContextOwner).handle
    case "u_OpPrompt": _ = try cast(value) as String
    case "v_Ref": throw .unsupported("kSecValueRef")
    case "persistref": throw .unsupported("kSecAttrPersistentReference")
    default: throw .badParameter
    }
  }

  private mutating func read(reference: Data) throws(Refusal) {
    guard let name: String = Self.className(in: reference) else { throw .badParameter }
    guard name == request.table.name else { throw Self.noSuchClass }
    request.persistentReference = reference
  }

  private mutating func read(attribute key: String, _ value: Any) throws(Refusal) {
    // iOS has only the data protection keychain.
    if key == "nleg" { return }
    if key == "accc" { return try protect(with: (try cast(value) as SecAccessControl).protection) }
    guard let column: Table.Column = request.table.columns[key] else {
      throw Refusal(.errSecNoSuchAttr)
    }
    if key == Attribute.synchronizable && value as? String == "syna" {
      request.matchesAnySynchronizable = true
      return
    }
    guard let converted: AttributeValue = AttributeValue(value, for: column) else {
      throw .badParameter
    }
    request.attributes[key] = converted
    guard key == Attribute.accessible else { return }
    guard let accessible: Accessibility = Accessibility(code: converted.text) else {
      throw .badParameter
    }
    try protect(with: Protection(accessible: accessible))
  }

  /// A class beside an ACL is refused even if the two agree on the class.
  private mutating func protect(with protection: Protection) throws(Refusal) {
    guard request.protection ?? protection == protection else { throw .badParameter }
    request.protection = protection
  }

  private func limit(_ value: Any) throws(Refusal) -> Int {
    switch DefaultsValue(value) {
    case .text("m_LimitOne"): return 1
    case .text("m_LimitAll"): return .max
    case .integer(let count): return count
    default: throw .badParameter
    }
  }

  private func cast<Wanted>(_ value: Any) throws(Refusal) -> Wanted {
    guard let wanted: Wanted = value as? Wanted else { throw .badParameter }
    return wanted
  }
}

extension AttributeValue {
  /// Nil if iOS cannot convert the object for that column.
  fileprivate init?(_ object: Any, for column: Table.Column) {
    switch (DefaultsValue(object), column) {
    case (.text(let text), .blob), (.text(let text), .text): self.init(text)
    case (.text(let text), .data): self.init(Data(text.utf8))
    case (.text(let text), .number):
      if let number: Int = Int(text), String(number) == text {
        self.init(number)
      } else {
        self.init(text)
      }
    case (.data(let data), .blob), (.data(let data), .data): self.init(data)
    case (.data(let data), .text):
      guard let text: String = String(validating: data, as: UTF8.self) else { return nil }
      self.init(text)
    case (.integer(let number), .blob), (.integer(let number), .number): self.init(number)
    case (.real(let real), .blob), (.real(let real), .number):
      self.init(NSNumber(value: real).intValue)
    case (.flag(let flag), .number): self.init(flag ? 1 : 0)
    case (.date(let date), .date): self.init(date)
    default: return nil
    }
  }
}
