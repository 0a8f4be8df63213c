/// Tells code from comments and strings without parsing, so that braces can be counted.
struct Outline {
  private let bytes: [UInt8]
  private var code: [UInt8]
  private var next: Int = 0

  /// The text with its comments and the letters of its strings blanked; nil if its braces then do
  /// not balance, as can happen with a regular expression or a syntax error.
  static func code(of bytes: [UInt8]) -> [UInt8]? {
    var reader: Outline = Outline(
      bytes: bytes, code: Array(repeating: UInt8(ascii: " "), count: bytes.count))
    var depth: Int = 0
    while reader.next < bytes.count, depth >= 0 {
      if reader.skipCommentOrString(nesting: 0) { continue }
      let byte: UInt8 = bytes[reader.next]
      if byte == UInt8(ascii: "{") { depth += 1 }
      if byte == UInt8(ascii: "}") { depth -= 1 }
      reader.code[reader.next] = byte
      reader.next += 1
    }
    return depth == 0 && reader.next == bytes.count ? reader.code : nil
  }

  private func has(_ letter: Unicode.Scalar, times count: Int = 1, at offset: Int = 0) -> Bool {
    next + offset + count <= bytes.count
      && (0..<count).allSatisfy { bytes[next + offset + $0] == UInt8(ascii: letter) }
  }

  private mutating func skipCommentOrString(nesting: Int) -> Bool {
    if has("/", times: 2) {
      while next < bytes.count, !has("\n"), !has("\r") { next += 1 }
    } else if has("/"), has("*", at: 1) {
      skipBlockComment()
    } else {
      var hashes: Int = 0
      while hashes < 255, has("#", at: hashes) { hashes += 1 }
      guard has("\"", at: hashes) else { return false }
      skipString(hashes: hashes, nesting: nesting)
    }
    return true
  }

  private mutating func skipBlockComment() {
    var depth: Int = 0
    repeat {
      let change: Int = has("/") && has("*", at: 1) ? 1 : has("*") && has("/", at: 1) ? -1 : 0
      depth += change
      next += change == 0 ? 1 : 2
    } while depth > 0 && next <= bytes.count
  }

  /// A string that does not end leaves `next` past the end, so that the file has no outline.
  private mutating func skipString(hashes: Int, nesting: Int) {
    code[next] = UInt8(ascii: "\"")
    let quotes: Int = has("\"", times: 3, at: hashes) ? 3 : 1
    next += hashes + quotes
    while next < bytes.count, nesting < 50, quotes == 3 || !has("\n") {
      if has("\"", times: quotes), has("#", times: hashes, at: quotes) {
        next += quotes + hashes
        return
      }
      guard has("\\"), has("#", times: hashes, at: 1) else {
        next += 1
        continue
      }
      next += 1 + hashes
      var depth: Int = 0
      repeat {
        if depth > 0, skipCommentOrString(nesting: nesting + 1) { continue }
        depth += has("(") ? 1 : has(")") && depth > 0 ? -1 : 0
        if depth > 0 || has(")") { code[next] = bytes[next] }
        next += 1
      } while depth > 0 && next < bytes.count
    }
    next = bytes.count + 1
  }
}
