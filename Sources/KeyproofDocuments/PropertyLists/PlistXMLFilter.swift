import KeyproofCore
import KeyproofLanguage

/// Makes XML safe for Foundation, whose parser recurses without a limit.
///
/// It counts the tags, and hands on only what it has counted: comments and declarations are left
/// out, and with them an `encoding` that no longer holds. Each element stays on its line.
struct PlistXMLFilter {
  private static let containerNames: Set<String> = ["plist", "dict", "array"]
  private static let textNames: Set<String> = ["key", "string"]
  private static let otherNames: Set<String> = ["true", "false", "integer", "real", "date", "data"]

  private let input: [UInt8]
  private let reader: PlistReader
  private let file: String
  private var position: Int = 0
  private var output: [UInt8] = []
  private var openNames: [String] = []
  private var containers: Int = 0
  /// Line ends that were left out, and are put back before the next element.
  private var owedLines: Int = 0

  init(_ text: String, for reader: PlistReader, file: String) {
    input = Array(text.utf8)
    self.reader = reader
    self.file = file
  }

  /// The top element; nil if the text does not start as an XML property list.
  mutating func plainXML() throws(DocumentError) -> [UInt8]? {
    try skipFiller()
    while !isNext("<plist"), !isNext("<dict") {
      if !reader.ignoresSurroundingText { try refuseNonXML() }
      guard reader.ignoresSurroundingText, position < input.count else { return nil }
      drop(to: input[(position + 1)...].firstIndex(of: UInt8(ascii: "<")) ?? input.count)
      try skipFiller()
    }
    repeat { try copyNext() } while !openNames.isEmpty && position < input.count
    if reader.ignoresSurroundingText { return output }
    try skipFiller()
    try refuseNonXML()
    guard position == input.count else { throw error("expected the end of the file") }
    return output
  }

  private mutating func copyNext() throws(DocumentError) {
    let parent: String = openNames.last ?? "plist"
    let holdsText: Bool = Self.textNames.contains(parent)
    if Self.containerNames.contains(parent) {
      try skipFiller()
      try refuseNonXML()
      output += repeatElement(10, count: owedLines)
      owedLines = 0
    }
    if isNext("<!--") {
      drop(to: try end(of: "-->", after: 4))
    } else if isNext("<![CDATA[") {
      copy(to: try end(of: "]]>", after: 9))
    } else if isNext("<") {
      try copyTag(inside: parent)
    } else {
      let end: Int = input[position...].firstIndex(of: UInt8(ascii: "<")) ?? input.count
      guard !holdsText else { return copy(to: end) }
      // Foundation refuses white space around a number or a date.
      skipSpace()
      copy(to: input[position..<end].lastIndex { !Self.isSpace($0) }.map { $0 + 1 } ?? position)
      drop(to: end)
    }
  }

  private mutating func copyTag(inside parent: String) throws(DocumentError) {
    let end: Int = try end(of: ">", after: 1)
    let isClosing: Bool = isNext("</")
    let name: String = String(
      decoding: input[(position + (isClosing ? 2 : 1))..<(end - 1)].prefix {
        !Self.isSpace($0) && $0 != UInt8(ascii: "/")
      }, as: UTF8.self)
    guard Self.containerNames.contains(parent) || (isClosing && name == parent) else {
      throw error("expected </\(parent)>")
    }
    if isClosing {
      openNames.removeLast()
      return copy(to: end)
    }
    try count(name)
    if Self.otherNames.contains(name), copyVariable(in: name, from: end) { return }
    // Foundation refuses <data/>.
    let isEmpty: Bool = input[end - 2] == UInt8(ascii: "/")
    output += (isEmpty ? "<\(name)></\(name)>" : "<\(name)>").utf8
    if !isEmpty { openNames.append(name) }
    drop(to: end)
  }

  /// Xcode fills in `<integer>$(BUILD)</integer>` as it builds. Until then the value is text.
  private mutating func copyVariable(in name: String, from start: Int) -> Bool {
    let end: Int = input[start...].firstIndex(of: UInt8(ascii: "<")) ?? input.count
    let closing: [UInt8] = Array("</\(name)>".utf8)
    guard ["$(", "${"].contains(where: { input[start..<end].contains($0.utf8) }),
      input[end...].starts(with: closing)
    else { return false }
    drop(to: start)
    output += "<string>".utf8
    copy(to: end)
    output += "</string>".utf8
    drop(to: end + closing.count)
    return true
  }

  /// Which branch of an `#if` ships depends on the build, and a guess could prove the wrong one.
  private func refuseNonXML() throws(DocumentError) {
    if ["<<<<<<<", "=======", ">>>>>>>"].contains(where: isNext) {
      throw error("the file has a merge conflict; resolve it")
    }
    guard isNext("#") else { return }
    throw error(
      "this line is for Xcode's preprocessor, so the file's contents depend on the build; use the "
        + "one in the built app")
  }

  private mutating func count(_ name: String) throws(DocumentError) {
    guard
      [Self.containerNames, Self.textNames, Self.otherNames].contains(where: { $0.contains(name) })
    else { throw error("expected <key>, a value or a closing tag") }
    if name == "dict" || name == "array" { containers += 1 }
    guard containers <= reader.containers else {
      throw DocumentError(
        "the file has more than \(reader.containers) arrays and dictionaries", file: file)
    }
    guard openNames.count - (openNames.first == "plist" ? 1 : 0) < reader.nesting else {
      throw error("the file is nested more than \(reader.nesting) deep")
    }
  }

  /// Passes white space, comments and declarations.
  private mutating func skipFiller() throws(DocumentError) {
    while true {
      skipSpace()
      if isNext("<!--") {
        drop(to: try end(of: "-->", after: 4))
      } else if isNext("<?") || isNext("<!DOCTYPE") {
        drop(to: try end(of: ">", after: 2))
      } else {
        return
      }
    }
  }

  private mutating func skipSpace() {
    drop(to: input[position...].firstIndex { !Self.isSpace($0) } ?? input.count)
  }

  private static func isSpace(_ byte: UInt8) -> Bool {
    byte == 32 || byte == 9 || byte == 10 || byte == 13
  }

  private mutating func copy(to end: Int) {
    output += input[position..<end]
    position = end
  }

  private mutating func drop(to end: Int) {
    while position < end {
      if input[position] == 13
        || (input[position] == 10 && (position == 0 || input[position - 1] != 13))
      {
        owedLines += 1
      }
      position += 1
    }
  }

  private func isNext(_ text: String) -> Bool {
    var index: Int = position
    for byte in text.utf8 {
      guard index < input.count, input[index] == byte else { return false }
      index += 1
    }
    return true
  }

  /// The position behind the next `mark`, which is at least `offset` bytes on.
  private func end(of mark: String, after offset: Int) throws(DocumentError) -> Int {
    let bytes: [UInt8] = Array(mark.utf8)
    var start: Int = position + offset
    while start < input.count {
      if input[start] == bytes[0], input[start...].starts(with: bytes) {
        return start + bytes.count
      }
      start += 1
    }
    throw error("no '\(mark)' follows")
  }

  private func error(_ message: String) -> DocumentError {
    let before: String = String(decoding: input[..<position], as: UTF8.self)
    return DocumentError(message, at: YAMLSource(before, file: file).end)
  }
}
