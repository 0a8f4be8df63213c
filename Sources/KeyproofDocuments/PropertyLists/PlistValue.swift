/// A value in a property list.
package enum PlistValue: Hashable, Sendable {
  case boolean(Bool)
  case number(Double)
  case text(String)
  case array([PlistValue])
  case dictionary([String: PlistValue])
  /// A date, or data.
  case other

  package var text: String? { if case .text(let text) = self { text } else { nil } }

  /// Nil unless it is an array of nothing but strings.
  package var texts: [String]? {
    guard case .array(let members) = self else { return nil }
    let texts: [String] = members.compactMap(\.text)
    return texts.count == members.count ? texts : nil
  }
}
