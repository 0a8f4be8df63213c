import KeyproofCore
import KeyproofLanguage

extension Wrapper {
  /// Reads a class as the library or Apple spells it.
  package func accessibility(parsing text: String) throws(ParseError) -> Accessibility {
    let own: Accessibility? = classSpellings[Self.bare(text)]
    if let found: Accessibility = own ?? (try? Accessibility(parsing: Self.bare(text))) {
      return found
    }
    return try Accessibility(parsing: text)
  }

  /// Reads a flag as the library or Apple spells it. One word may stand for several flags.
  package func flags(parsing text: String) throws(ParseError) -> [AccessFlag] {
    if let own: [AccessFlag] = flagSpellings[Self.bare(text)] { return own }
    if let found: AccessFlag = try? AccessFlag(parsing: Self.bare(text)) {
      return droppedFlags.contains(found) ? [] : [found]
    }
    return [try AccessFlag(parsing: text)]
  }

  /// `Keychain.ACCESSIBLE.WHEN_UNLOCKED` as `whenunlocked`.
  private static func bare(_ text: String) -> String {
    (text.trimmed.split(separator: ".").last ?? "").filter { $0 != "_" }.lowercased()
  }
}
