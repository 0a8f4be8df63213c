import KeyproofDocuments

/// Project files hold much that does not matter here, so a value of another shape counts as none.
extension PlistValue {
  static let empty: PlistValue = .dictionary([:])

  var entries: [String: PlistValue] {
    if case .dictionary(let entries) = self { entries } else { [:] }
  }

  /// A single value stands for a list of one.
  var members: [PlistValue] { if case .array(let members) = self { members } else { [self] } }

  subscript(key: String) -> PlistValue? { entries[key] }

  func list(_ key: String) -> [String] { self[key]?.members.compactMap(\.text) ?? [] }

  /// With each key and each text changed.
  func mappingTexts(_ change: (String) -> String) -> PlistValue {
    switch self {
    case .text(let text): .text(change(text))
    case .array(let members): .array(members.map { $0.mappingTexts(change) })
    case .dictionary(let entries):
      .dictionary(
        Dictionary(entries.map { (change($0.key), $0.value.mappingTexts(change)) }) { $1 })
    default: self
    }
  }
}
