import KeyproofCore
import KeyproofLanguage

extension Wrapper {
  /// The item keys that come with `wrapper`.
  static let keys: [String] = ["wrapper"] + all.flatMap(\.ownKeys).map(\.name)

  /// The library that an item names; nil if it names none.
  static func named(in fields: YAMLMapping) throws(DocumentError) -> Wrapper? {
    let wrapper: Wrapper? = try fields["wrapper"]?.parsed("a library", by: Wrapper.init(parsing:))
    let allowed: [String] = wrapper?.ownKeys.map(\.name) ?? []
    for library in all {
      try fields.forbid(
        library.ownKeys.map(\.name).filter { !allowed.contains($0) },
        "is only for 'wrapper: \(library.name)'")
    }
    return wrapper
  }

  private init(parsing text: String) throws(ParseError) {
    let letters: (String) -> String = { $0.filter(\.isLetter).lowercased() }
    guard let found: Wrapper = Self.all.first(where: { letters($0.name) == letters(text) })
    else {
      throw ParseError(message: unknownMessage("wrapper", text, among: Self.all.map(\.name)))
    }
    self = found
  }

  /// Fills in what the library does, wherever the item does not say otherwise.
  func complete(_ settings: inout ItemSettings, from fields: YAMLMapping) throws(DocumentError) {
    try readOwnKeys(fields, into: &settings)
    var whyClassIsFixed: String?
    switch flagHandling {
    case .passedOn: break
    case .passedOnUnlessEmpty:
      if settings.protection.flags == [] { settings.protection.flags = nil }
    case .fixesClass(let reason): if settings.protection.flags != nil { whyClassIsFixed = reason }
    case .refused: try fields.forbid(["flags"], "cannot be set through \(name)")
    }
    let usual: Defaults = defaults(hasFlags: settings.protection.flags != nil)
    if let node: YAMLNode = fields["accessible"] {
      if let whyClassIsFixed, let fixed = usual.accessible, settings.protection.accessible != fixed
      {
        throw node.error("\(whyClassIsFixed), whose class is always \(fixed.name)")
      }
    } else if let accessible = usual.accessible {
      settings.protection.accessible = accessible
    } else {
      throw DocumentError("\(name) has no default class; give 'accessible'", at: fields.location)
    }
    if fields["match"] == nil { settings.matchesClass = usual.matchesClass }
    if fields["write"] == nil { settings.write = usual.write }
  }

  private func readOwnKeys(_ fields: YAMLMapping, into settings: inout ItemSettings)
    throws(DocumentError)
  {
    for key in ownKeys {
      guard let node = fields[key.name] else { continue }
      switch key.meaning {
      case .synchronizable:
        try fields.forbid(["synchronizable"], "cannot stand beside '\(key.name)'")
        settings.isSynchronizable = try node.boolean()
      case .flags(let flags):
        try fields.forbid(["flags"], "cannot stand beside '\(key.name)'")
        settings.protection.flags = try node.boolean() ? flags : nil
      }
    }
  }
}
