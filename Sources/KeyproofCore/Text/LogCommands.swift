extension String {
  /// Breaks up what a CI system would obey in its log: `##[`, `##vso[` and `##teamcity[` anywhere.
  /// `hash` is how the format at hand spells a `#`.
  package func breakingLogCommands(with hash: String) -> String {
    guard utf8.contains(UInt8(ascii: "#")) else { return self }
    var result: String = ""
    var previous: Unicode.Scalar?
    var rest: Substring.UnicodeScalarView = self[...].unicodeScalars
    while let scalar: Unicode.Scalar = rest.popFirst() {
      if previous == "#", scalar == "#", rest.drop(while: \.isInCommandName).first == "[" {
        result += hash
      } else {
        result.unicodeScalars.append(scalar)
      }
      previous = scalar
    }
    return result
  }

  /// GitHub Actions also obeys a line that starts with `::name ` or `::name::`.
  var breakingLeadingCommand: String {
    let start: Substring.UnicodeScalarView = self[...].unicodeScalars.drop(while: \.isSpace)
    guard start.starts(with: "::".unicodeScalars) else { return self }
    let name: Substring.UnicodeScalarView = start.dropFirst(2).prefix(while: \.isInCommandName)
    let rest: Substring.UnicodeScalarView = start[name.endIndex...]
    guard !name.isEmpty, rest.isEmpty || rest.first == " " || rest.starts(with: "::".unicodeScalars)
    else { return self }
    return String(unicodeScalars[..<start.startIndex]) + Unicode.Scalar(":").escaped
      + String(start.dropFirst())
  }
}

extension Unicode.Scalar {
  fileprivate var isInCommandName: Bool { self == "-" || (isASCII && properties.isAlphabetic) }
}
