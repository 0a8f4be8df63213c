import KeyproofCore
import KeyproofLanguage

/// A file's text as libyaml gets it, kept so that errors can point inside scalars.
final class YAMLSource: Sendable {
  let file: String
  let scalars: [Unicode.Scalar]
  private let lineStarts: [Int]

  /// Drops the BOM and makes every line end in a line feed. Lines and columns stay as they were.
  init(_ text: String, file: String) {
    var scalars: [Unicode.Scalar] = []
    var lineStarts: [Int] = [0]
    var followsReturn: Bool = false
    for scalar in text.unicodeScalars.drop(while: { $0 == "\u{FEFF}" }) {
      defer { followsReturn = scalar.value == 13 }
      if scalar.value == 10, followsReturn { continue }
      scalars.append(scalar.value == 13 ? "\n" : scalar)
      switch scalar.value {
      case 10, 13, 0x85, 0x2028, 0x2029: lineStarts.append(scalars.count)
      default: break
      }
    }
    // The end-of-file mark of old Windows tools.
    if scalars.last == "\u{1A}" { scalars.removeLast() }
    Self.replaceHarmlessTabs(in: &scalars, lineStarts: lineStarts)
    self.file = file
    self.scalars = scalars
    self.lineStarts = lineStarts
  }

  /// libyaml refuses a tab on a blank line, before a comment, and before JSON's first bracket.
  private static func replaceHarmlessTabs(in scalars: inout [Unicode.Scalar], lineStarts: [Int]) {
    var isFirst: Bool = true
    for start in lineStarts {
      var end: Int = start
      while end < scalars.count, scalars[end] == " " || scalars[end] == "\t" { end += 1 }
      let isBlank: Bool = end == scalars.count || scalars[end] == "\n" || scalars[end] == "#"
      if isBlank || (isFirst && scalars[end] == "{") {
        for index in start..<end { scalars[index] = " " }
      }
      isFirst = isFirst && isBlank
    }
  }

  var end: SourceLocation { location(of: scalars.count) }

  func index(of location: SourceLocation) -> Int {
    guard location.line <= lineStarts.count else { return scalars.count }
    return min(lineStarts[location.line - 1] + location.column - 1, scalars.count)
  }

  func location(of index: Int) -> SourceLocation {
    var low: Int = 0
    var high: Int = lineStarts.count
    while high - low > 1 {
      let middle: Int = (low + high) / 2
      if lineStarts[middle] <= index { low = middle } else { high = middle }
    }
    return SourceLocation(file: file, line: low + 1, column: index - lineStarts[low] + 1)
  }

  /// Where a scalar's value is written after its first `visible` characters that are not space.
  ///
  /// Folding and indentation change only the white space, so counting the rest lines them up.
  func location(inScalarAt start: SourceLocation, visible: Int, isEnd: Bool) -> SourceLocation {
    var index: Int = index(of: start)
    func skip(while belongs: (Unicode.Scalar) -> Bool) {
      while index < scalars.count, belongs(scalars[index]) { index += 1 }
    }
    while at(index) == "&" || at(index) == "!" {
      skip { !$0.isSpace }
      skip(while: \.isSpace)
    }
    let style: Unicode.Scalar? = at(index)
    if style == "|" || style == ">" { skip { $0 != "\n" } }
    if style == "\"" || style == "'" { index += 1 }
    var remaining: Int = visible
    while index < scalars.count, remaining > 0 || !isEnd {
      let unit: (width: Int, isSpace: Bool) = unit(at: index, style: style)
      if !unit.isSpace {
        if remaining == 0 { break }
        remaining -= 1
      }
      index += unit.width
    }
    return location(of: min(index, scalars.count))
  }

  func at(_ index: Int) -> Unicode.Scalar? { index < scalars.count ? scalars[index] : nil }

  /// How much source makes one character of a scalar.
  private func unit(at index: Int, style: Unicode.Scalar?) -> (width: Int, isSpace: Bool) {
    if style == "'", scalars[index] == "'" { return (2, false) }
    guard style == "\"", scalars[index] == "\\", let letter: Unicode.Scalar = at(index + 1) else {
      return (1, scalars[index].isSpace)
    }
    guard let digits: Int = ["x": 2, "u": 4, "U": 8][letter] else {
      return (2, letter.isSpace || "tnvfrN_LP".unicodeScalars.contains(letter))
    }
    return (
      2 + digits, hex(at: index + 2, digits: digits).flatMap(Unicode.Scalar.init)?.isSpace == true
    )
  }

  private func hex(at index: Int, digits: Int) -> UInt32? {
    guard index + digits <= scalars.count else { return nil }
    return UInt32(String(String.UnicodeScalarView(scalars[index..<index + digits])), radix: 16)
  }

  /// The text with JSON's surrogate pairs as YAML's `\U` escapes, which libyaml insists on.
  var withSurrogatesJoined: String {
    var text: String.UnicodeScalarView = String.UnicodeScalarView()
    var index: Int = 0
    while index < scalars.count {
      if scalars[index] == "\\", at(index + 1) == "u", at(index + 6) == "\\", at(index + 7) == "u",
        let high: UInt32 = hex(at: index + 2, digits: 4), (0xD800..<0xDC00).contains(high),
        let low: UInt32 = hex(at: index + 8, digits: 4), (0xDC00..<0xE000).contains(low)
      {
        let digits: String = String(0x10000 + (high - 0xD800) << 10 + (low - 0xDC00), radix: 16)
        text += ("\\U" + String(repeating: "0", count: 8 - digits.count) + digits).unicodeScalars
        index += 12
      } else {
        let width: Int = scalars[index] == "\\" ? 2 : 1
        text += scalars[index...].prefix(width)
        index += width
      }
    }
    return String(text)
  }
}
