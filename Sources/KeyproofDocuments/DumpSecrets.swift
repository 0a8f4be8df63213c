import Foundation

/// The secrets of a whole dump, in each form in which a name could give one away.
struct DumpSecrets {
  /// Any name would contain a secret such as "1", and so tell nothing of it.
  private static let shortestSought: Int = 4
  /// This much of a token is too much to show.
  private static let pieceLength: Int = 8
  /// No policy takes a longer name, and the search through one would be slow.
  private static let longestName: Int = 2_000

  private var exact: Set<String> = []
  private var sought: Set<ArraySlice<UInt8>> = []
  private var lengths: Set<Int> = []

  init(_ records: [[String: Any]]) {
    for fields in records {
      add(fields["data"] as Any, depth: 0)
      guard let hex: String = fields["dataHex"] as? String else { continue }
      seek(hex)
      // With --smart, `data` may be decoded into something else, so the bytes are read too.
      let digits: [UInt8] = Self.folded(hex)
      let bytes: [UInt8] = stride(from: 1, to: digits.count, by: 2).compactMap {
        UInt8(String(decoding: digits[($0 - 1)...$0], as: UTF8.self), radix: 16)
      }
      add(Data(bytes), depth: 0)
    }
  }

  /// Whether the name holds a secret or a piece of one, whatever its letter case and punctuation.
  func areShown(by name: String) -> Bool {
    guard !exact.contains(name), name.utf8.count <= Self.longestName else { return true }
    let forms: [[UInt8]] = [
      Array(name.utf8), Self.folded(name), Self.folded(name.removingPercentEncoding ?? ""),
    ]
    return forms.contains { bytes in
      lengths.contains { length in
        length <= bytes.count
          && (0...bytes.count - length).contains { sought.contains(bytes[$0..<$0 + length]) }
      }
    }
  }

  /// A value may be a record of several secrets, and one of those may be encoded again.
  private mutating func add(_ value: Any, depth: Int) {
    switch value {
    case let members as [Any]: for member in members { add(member, depth: depth) }
    case let members as [String: Any]: for member in members.values { add(member, depth: depth) }
    case let bytes as Data:
      seek(bytes.base64EncodedString())
      seek(bytes.map { ($0 < 16 ? "0" : "") + String($0, radix: 16) }.joined())
      // Without its zeros, UTF-16 shows as well.
      addText(String(decoding: bytes.filter { $0 != 0 }, as: UTF8.self), depth: depth)
    case let text as String: add(Data(text.utf8), depth: depth)
    case let number as NSNumber: seek(number.stringValue)
    default: break
    }
  }

  private mutating func addText(_ text: String, depth: Int) {
    seek(text)
    for word in text.utf8.split(whereSeparator: { !Self.isAlphanumeric($0) })
    where word.count >= Self.pieceLength && Self.looksRandom(word) {
      let bytes: [UInt8] = Self.folded(String(decoding: word.prefix(1 << 12), as: UTF8.self))
      for start in 0...bytes.count - Self.pieceLength {
        seek(bytes[start..<start + Self.pieceLength])
      }
    }
    guard depth < 2 else { return }
    if let record: Any = try? JSONSerialization.jsonObject(with: Data(text.utf8)) {
      add(record, depth: depth + 1)
    } else if let bytes: Data = Data(base64Encoded: text),
      let decoded: String = String(validating: bytes, as: UTF8.self)
    {
      addText(decoded, depth: depth + 1)
    }
  }

  private mutating func seek(_ text: String) {
    guard !text.isEmpty, text.utf8.count <= Self.longestName else { return }
    exact.insert(text)
    seek(ArraySlice(text.utf8))
    seek(Self.folded(text)[...])
  }

  private mutating func seek(_ bytes: ArraySlice<UInt8>) {
    guard bytes.count >= Self.shortestSought else { return }
    sought.insert(bytes)
    lengths.insert(bytes.count)
  }

  /// It has a digit, or more capitals than a word would have.
  private static func looksRandom(_ word: some Collection<UInt8>) -> Bool {
    let capitals: Int = word.count { (65...90).contains($0) }
    return word.contains { (48...57).contains($0) }
      || (capitals < word.count && 4 * capitals > word.count)
  }

  /// In lower case, and without ASCII's punctuation.
  private static func folded(_ text: String) -> [UInt8] {
    text.lowercased().utf8.filter { $0 >= 0x80 || isAlphanumeric($0) }
  }

  private static func isAlphanumeric(_ byte: UInt8) -> Bool {
    (48...57).contains(byte) || (97...122).contains(byte | 0x20)
  }
}
