import KeyproofCore
import KeyproofLanguage

/// Swift source, laid out as `swift format` lays it out by default.
package enum SwiftText {
  static let lineLength: Int = 100

  /// One argument of a call.
  package enum Argument: Sendable {
    /// Source text on one line, such as a literal.
    case value(label: String?, String)
    /// An array or dictionary, from the source text of its elements.
    case list(label: String, [String])
    /// Text of several lines, none of which holds an unprintable character.
    case block(String)
  }

  package static func literal(_ text: String) -> String {
    let inside: [String] = text.unicodeScalars.map {
      $0 == "\"" || $0 == "\\" ? "\\\($0)" : String($0).printable
    }
    return "\"\(inside.joined())\""
  }

  /// `indent` is the column at which the lines will stand, which they do not include.
  package static func call(_ head: String, _ arguments: [Argument], indent: Int = 4) -> [String] {
    let parts: [[String]] = arguments.map { lines(of: $0, indent: indent + 2) }
    let flat: String = "\(head)(\(parts.map { $0[0] }.joined(separator: ", ")))"
    if parts.allSatisfy({ $0.count == 1 }), indent + flat.utf8.count <= lineLength { return [flat] }
    let separated: [String] = parts.enumerated().flatMap { index, lines in
      lines.dropLast() + [lines[lines.count - 1] + (index == parts.count - 1 ? "" : ",")]
    }
    return ["\(head)("] + indented(separated) + [")"]
  }

  /// Line comments, which nothing in `text` can end.
  static func comment(_ text: String, indent: Int) -> [String] {
    var lines: [String] = []
    for word in text.printable.unicodeScalars.split(whereSeparator: \.isSpace).map(String.init) {
      if let last: String = lines.last, indent + last.count + 1 + word.count <= lineLength {
        lines[lines.count - 1] += " \(word)"
      } else {
        lines.append("// \(word)")
      }
    }
    return lines
  }

  static func indented(_ lines: [String]) -> [String] { lines.map { $0.isEmpty ? "" : "  \($0)" } }

  /// The ASCII words of a text, as a name for a type.
  static func typeName(_ text: String) -> String {
    let words: [String] = text.unicodeScalars.split {
      !$0.isASCII || !(Character($0).isLetter || Character($0).isNumber)
    }.map(String.init)
    let name: String = words.map { $0.prefix(1).uppercased() + $0.dropFirst() }.joined()
    return String(((name.first?.isLetter == true ? "" : "Promise") + name).prefix(56))
  }

  private static func lines(of argument: Argument, indent: Int) -> [String] {
    switch argument {
    case .value(nil, let text): return [text]
    case .value(let label?, let text):
      let line: String = "\(label): \(text)"
      return indent + line.utf8.count < lineLength ? [line] : ["\(label):", "  \(text)"]
    case .list(let label, let elements):
      guard !elements.isEmpty else { return ["\(label): []"] }
      let comma: String = elements.count == 1 ? "" : ","
      return ["\(label): ["] + elements.map { "  \($0)\(comma)" } + ["]"]
    case .block(let text):
      let hashes: String = String(repeating: "#", count: delimiterLength(for: text))
      let lines: [String] = text.unicodeScalars.split(separator: "\n").map(String.init)
      return ["\(hashes)\"\"\""] + lines + ["\"\"\"\(hashes)"]
    }
  }

  /// Enough `#` that nothing in the text is an escape or the end of the literal.
  private static func delimiterLength(for text: String) -> Int {
    guard text.utf8.contains(UInt8(ascii: "\\")) || text.utf8.contains("\"\"\"".utf8) else {
      return 0
    }
    return (text.utf8.split { $0 != UInt8(ascii: "#") }.map(\.count).max() ?? 0) + 1
  }
}
