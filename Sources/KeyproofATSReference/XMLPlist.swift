import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage

/// Reads an XML property list. Foundation puts every error on line 1, and has no limit on nesting.
struct XMLPlist {
  private static let entities: [String: String] = [
    "lt": "<", "gt": ">", "amp": "&", "quot": "\"", "apos": "'",
  ]

  private let bytes: [UInt8]
  private let file: String
  private var position: Int = 0

  init(_ text: String, file: String) {
    bytes = Array(text.utf8)
    self.file = file
  }

  mutating func root() throws(DocumentError) -> PlistValue {
    _ = take("\u{FEFF}")
    try skipFiller()
    guard ["<plist", "<dict"].contains(where: isNext) else {
      throw DocumentError("the file is not an XML or binary property list", file: file)
    }
    let isWrapped: Bool = take("<plist")
    if isWrapped { _ = try text(until: ">") }
    let root: PlistValue = try value(depth: 0)
    if isWrapped { try close("plist") }
    try skipFiller()
    guard position == bytes.count else { throw error("expected the end of the file") }
    return root
  }

  private mutating func value(depth: Int) throws(DocumentError) -> PlistValue {
    guard depth < DocumentLimits.nesting else {
      throw error("the file is nested more than \(DocumentLimits.nesting) deep")
    }
    let (name, isEmpty): (String, Bool) = try open(
      ["dict", "array", "string", "true", "false", "integer", "real", "date", "data"], "a value")
    if name == "dict" { return .dictionary(isEmpty ? [:] : try entries(depth: depth)) }
    if name == "array" {
      while !isEmpty, try !closes(name) { _ = try value(depth: depth + 1) }
      return .other
    }
    let start: Int = position
    let text: String = isEmpty ? "" : try content(of: name)
    switch name {
    case "string": return .text(text)
    case "true", "false": return .boolean(name == "true")
    case "integer", "real":
      if let number: Double = Double(text.trimmed) { return .number(number) }
      position = start
      throw error("\(text.cited) is not a number")
    default: return .other
    }
  }

  /// Of two equal keys the last wins, as on iOS.
  private mutating func entries(depth: Int) throws(DocumentError) -> [String: PlistValue] {
    var entries: [String: PlistValue] = [:]
    while try !closes("dict") {
      let key: String = try open(["key"], "<key> or </dict>").isEmpty ? "" : try content(of: "key")
      entries[key] = try value(depth: depth + 1)
    }
    return entries
  }

  private mutating func open(_ names: [String], _ wanted: String) throws(DocumentError)
    -> (name: String, isEmpty: Bool)
  {
    try skipFiller()
    let name: String = String(
      decoding: bytes[position...].dropFirst().prefix { $0 > 0x20 && !"/>".utf8.contains($0) },
      as: UTF8.self)
    guard names.contains(name), take("<\(name)") else { throw error("expected \(wanted)") }
    return (name, try text(until: ">").last == UInt8(ascii: "/"))
  }

  private mutating func closes(_ name: String) throws(DocumentError) -> Bool {
    try skipFiller()
    let start: Int = position
    if take("</\(name)") {
      skipSpace()
      if take(">") { return true }
    }
    position = start
    return false
  }

  private mutating func close(_ name: String) throws(DocumentError) {
    guard try closes(name) else { throw error("expected </\(name)>") }
  }

  private mutating func content(of name: String) throws(DocumentError) -> String {
    var content: [UInt8] = []
    while position < bytes.count {
      if take("<![CDATA[") {
        content += try text(until: "]]>")
      } else if isNext("<") {
        break
      } else if isNext("&") {
        content += try entity().utf8
      } else {
        content.append(bytes[position])
        position += 1
      }
    }
    try close(name)
    return String(decoding: content, as: UTF8.self)
  }

  private mutating func entity() throws(DocumentError) -> String {
    let name: String = String(
      decoding: bytes[position...].dropFirst().prefix(12).prefix { $0 != UInt8(ascii: ";") },
      as: UTF8.self)
    let code: UInt32? =
      name.hasPrefix("#x")
      ? UInt32(name.dropFirst(2), radix: 16) : name.hasPrefix("#") ? UInt32(name.dropFirst()) : nil
    let scalar: Unicode.Scalar? = code.flatMap { Unicode.Scalar($0) }
    guard let meaning: String = Self.entities[name] ?? scalar.map({ String($0) }), take("&\(name);")
    else { throw error("this '&' starts no XML entity; write &amp;") }
    return meaning
  }

  /// Passes white space, comments and declarations.
  private mutating func skipFiller() throws(DocumentError) {
    while true {
      skipSpace()
      if take("<!--") {
        _ = try text(until: "-->")
      } else if take("<?") || take("<!DOCTYPE") {
        _ = try text(until: ">")
      } else {
        return
      }
    }
  }

  private mutating func skipSpace() {
    while position < bytes.count, " \t\r\n".utf8.contains(bytes[position]) { position += 1 }
  }

  /// What comes before `end`, which is passed too.
  private mutating func text(until end: String) throws(DocumentError) -> ArraySlice<UInt8> {
    let start: Int = position
    while position < bytes.count {
      if take(end) { return bytes[start..<position - end.utf8.count] }
      position += 1
    }
    position = start
    throw error("no '\(end)' follows")
  }

  private func isNext(_ text: String) -> Bool { bytes[position...].starts(with: text.utf8) }

  private mutating func take(_ text: String) -> Bool {
    guard isNext(text) else { return false }
    position += text.utf8.count
    return true
  }

  private func error(_ message: String) -> DocumentError {
    let lines: [Substring] = String(decoding: bytes[..<position], as: UTF8.self)
      .split(omittingEmptySubsequences: false) { $0 == "\n" || $0 == "\r\n" || $0 == "\r" }
    return DocumentError(
      message,
      at: SourceLocation(file: file, line: lines.count, column: (lines.last?.count ?? 0) + 1))
  }
}
