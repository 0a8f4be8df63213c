import KeyproofCore
import KeyproofLanguage

extension Wrapper {
  /// The item keys that come with `wrapper`, and the library that each option belongs to.
  static let keys: [String] = ["wrapper"] + ownKeys.map(\.key)
  private static let ownKeys: [(key: String, library: Wrapper)] = [
    ("cloudSync", .reactNativeKeychain), ("requireAuthentication", .expoSecureStore),
  ]

  /// The library that an item names; nil if it names none.
  static func named(in fields: YAMLMapping) throws(DocumentError) -> Wrapper? {
    let wrapper: Wrapper? = try fields["wrapper"]?.parsed("a library", by: Wrapper.init(parsing:))
    for (key, library) in ownKeys where library != wrapper {
      try fields.forbid([key], "is only for 'wrapper: \(library.name)'")
    }
    return wrapper
  }

  private init(parsing text: String) throws(ParseError) {
    let letters: (String) -> String = { $0.filter(\.isLetter).lowercased() }
    guard let found: Wrapper = Self.allCases.first(where: { letters($0.name) == letters(text) })
    else {
      throw ParseError(message: unknownMessage("wrapper", text, among: Self.allCases.map(\.name)))
    }
    self = found
  }

  /// Fills in what the library does, wherever the item does not say otherwise.
  func complete(_ settings: inout ItemSettings, from fields: YAMLMapping) throws(DocumentError) {
    if let node: YAMLNode = fields["cloudSync"] {
      try fields.forbid(["synchronizable"], "cannot stand beside 'cloudSync'")
      settings.isSynchronizable = try node.boolean()
    }
    if let node: YAMLNode = fields["requireAuthentication"] {
      try fields.forbid(["flags"], "cannot stand beside 'requireAuthentication'")
      settings.protection.flags = try node.boolean() ? [.biometryCurrentSet] : nil
    }
    // These two make an access control only when they are given a flag.
    if settings.protection.flags == [],
      [.reactNativeKeychain, .flutterSecureStorage].contains(self)
    {
      settings.protection.flags = nil
    }
    if self == .keychainSwift { try fields.forbid(["flags"], "cannot be set through \(name)") }
    let hasFlags: Bool = settings.protection.flags != nil
    let usual: Accessibility? = defaultAccessibility(hasFlags: hasFlags)
    if let node: YAMLNode = fields["accessible"] {
      if self == .valet, let fixed: Accessibility = usual, settings.protection.accessible != fixed {
        throw node.error(
          "a Valet with flags is a SecureEnclaveValet, whose class is always \(fixed.name)")
      }
    } else if let usual: Accessibility = usual {
      settings.protection.accessible = usual
    } else {
      throw DocumentError("\(name) has no default class; give 'accessible'", at: fields.location)
    }
    if fields["match"] == nil { settings.matchesClass = matchesClass(hasFlags: hasFlags) }
    if fields["write"] == nil { settings.write = write(hasFlags: hasFlags) }
  }
}
