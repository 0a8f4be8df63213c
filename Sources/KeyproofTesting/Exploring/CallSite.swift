import Foundation

/// Where `explore` was called. Closures cannot be printed, so a regression test gets its harness
/// by repeating the source that led up to that call.
struct CallSite {
  let function: String
  let path: String
  let line: Int
  let isSwiftTesting: Bool = isUnderSwiftTesting

  func regressionTest(trace: [String], assuming assumptions: [String]) -> String {
    let name: String = String(function.prefix { $0 != "(" })
    let source: String = (try? String(contentsOfFile: path, encoding: .utf8)) ?? ""
    let lines: [Substring] = source.split(omittingEmptySubsequences: false) {
      $0 == "\n" || $0 == "\r\n"
    }
    let (preamble, harness): ([String], String?) =
      lines.count < line
      ? ([], nil)
      : (
        Self.body(of: name, in: lines[..<(line - 1)]), Self.firstArgument(in: lines[(line - 1)...])
      )
    let identifier: String = name.filter { $0.isLetter || $0.isNumber || $0 == "_" }
    let head: Int? = Self.head(of: name, in: lines.prefix(line - 1))
    let isOnMainActor: Bool =
      head.map { lines[max($0 - 1, 0)...$0].joined().contains("@MainActor") } ?? false
    let attributes: String = (isOnMainActor ? "@MainActor " : "") + (isSwiftTesting ? "@Test " : "")
    let prefix: String = isSwiftTesting || identifier.hasPrefix("test") ? "" : "test_"
    let pins: String = assumptions.map { "\"\($0)\": true" }.joined(separator: ", ")
    var text: [String] = ["\(attributes)func \(prefix)\(identifier)Regression() async throws {"]
    text += preamble
    text.append("  try await replay(\(harness ?? "<#harness#>"), [")
    text += trace.map { "    \($0.debugDescription)," }
    text += [pins.isEmpty ? "  ])" : "  ], assume: [\(pins)])", "}"]
    return text.joined(separator: "\n")
  }

  private static func head(of name: String, in lines: ArraySlice<Substring>) -> Int? {
    let bare: String = name.filter { $0 != "`" }
    return lines.lastIndex { $0.filter { $0 != "`" }.contains("func \(bare)(") }
  }

  /// The function's statements so far, without any block that is still open.
  private static func body(of name: String, in lines: ArraySlice<Substring>) -> [String] {
    guard let head: Int = head(of: name, in: lines),
      let opening: Int = lines[head...].firstIndex(where: { $0.contains("{") })
    else { return [] }
    var body: ArraySlice<Substring> = lines[(opening + 1)...]
    while body.reduce(0, { $0 + $1.count(where: "([{".contains) - $1.count(where: ")]}".contains) })
      > 0
    {
      body.removeLast()
    }
    let margin: Int = body.first { !$0.isEmpty }?.prefix(while: \.isWhitespace).count ?? 0
    return body.map { line in
      line.isEmpty
        ? "" : "  " + line.dropFirst(min(margin, line.prefix(while: \.isWhitespace).count))
    }
  }

  private static func firstArgument(in lines: ArraySlice<Substring>) -> String? {
    let text: String = lines.prefix(200).joined(separator: "\n")
    guard let call: Range<String.Index> = text.range(of: "explore(") else { return nil }
    var depth: Int = 0
    let argument: Substring = text[call.upperBound...].prefix { character in
      if "([{".contains(character) { depth += 1 }
      if ")]}".contains(character) { depth -= 1 }
      return depth > 0 || (depth == 0 && character != ",")
    }
    return argument.trimmingCharacters(in: .whitespacesAndNewlines)
  }
}
