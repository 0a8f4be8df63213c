/// The names that a document's item and context indices stand for.
package struct Names: Hashable, Sendable {
  package var items: [String]
  package var contexts: [String]

  package init(items: [String], contexts: [String] = []) {
    self.items = items
    self.contexts = contexts
  }
}

extension [Item] {
  /// A kept context has the name of its item. These come first among a document's contexts.
  package var keptContextNames: [String] { filter(\.settings.keepsContext).map(\.name) }
}

/// `passcodeThief` as `passcode-thief`.
func hyphenated(_ camelCase: String) -> String {
  camelCase.map { $0.isUppercase ? "-" + $0.lowercased() : String($0) }.joined()
}
