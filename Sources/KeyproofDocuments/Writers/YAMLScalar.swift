import KeyproofCore
import KeyproofLanguage

extension String {
  private static let yamlWords: Set<String> = [
    "null", "true", "false", "yes", "no", "on", "off", "y", "n",
  ]

  /// The text as a YAML key or value that any parser reads back as this text.
  package var yamlScalar: String { isPlainYAML(barring: "") ? self : quotedYAML }

  /// The same, for use inside `[...]` or `{...}`.
  package var yamlFlowScalar: String { isPlainYAML(barring: ",[]{}:?") ? self : quotedYAML }

  private func isPlainYAML(barring barred: String) -> Bool {
    // A letter first rules out numbers, dates, indicators and merge keys.
    guard unicodeScalars.first?.properties.isAlphabetic == true,
      !Self.yamlWords.contains(lowercased()), unicodeScalars.last != " ",
      unicodeScalars.last != ":",
      !holdsLogCommand
    else { return false }
    var previous: Unicode.Scalar = "a"
    return unicodeScalars.allSatisfy { scalar in
      defer { previous = scalar }
      return !scalar.isUnprintable && (scalar == " " || !scalar.isSpace)
        && !barred.unicodeScalars.contains(scalar) && (previous, scalar) != (":", " ")
        && (previous, scalar) != (" ", "#")
    }
  }

  private var quotedYAML: String {
    if unicodeScalars.contains("\""), !holdsLogCommand,
      !unicodeScalars.contains(where: { $0 == "'" || $0.isUnprintable })
    {
      return "'\(self)'"
    }
    let inside: [String] = unicodeScalars.map { scalar in
      if scalar == "\"" || scalar == "\\" { return "\\\(scalar)" }
      if scalar == "\n" { return "\\n" }
      guard scalar.isUnprintable else { return String(scalar) }
      let digits: String = String(scalar.value, radix: 16, uppercase: true)
      let width: Int = digits.count > 4 ? 8 : 4
      return (width == 8 ? "\\U" : "\\u") + String(repeating: "0", count: width - digits.count)
        + digits
    }
    return "\"\(inside.joined().breakingLogCommands(with: "\\u0023"))\""
  }

  private var holdsLogCommand: Bool { breakingLogCommands(with: "").utf8.count < utf8.count }
}
