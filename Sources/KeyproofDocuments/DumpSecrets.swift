import Foundation
import KeyproofCore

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
      add(Self.bytes(ofHex: hex), depth: 0)
    }
  }

  /// An entry's own secret, for `areShown`.
  static func own(of fields: [String: Any]) -> Data {
    let raw: Data = bytes(ofHex: fields["dataHex"] as? String ?? "")
    return Data(
      folded(fields["data"] as? String ?? "") + folded(String(decoding: raw, as: UTF8.self)))
  }

  /// Whether the name holds a secret or a piece of one, or is a piece of its own entry's. Letter case
  /// and punctuation do not count.
  func areShown(by name: String, beside own: Data) -> Bool {
    guard !exact.contains(name.trimmed), name.utf8.count <= Self.longestName else { return true }
    let whole: [UInt8] = Self.folded(name)
    if whole.count >= Self.shortestSought, own.range(of: Data(whole)) != nil { return true }
    let forms: [[UInt8]] = [
      Array(name.utf8), whole, Self.folded(name.removingPercentEncoding ?? ""),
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
    case let members as [String: Any]:
      for (key, member) in members {
        if Self.looksRandom(key.utf8) { seek(key) }
        add(member, depth: depth)
      }
    case PlistValue.array(let members): add(members, depth: depth)
    case PlistValue.dictionary(let members): add(members, depth: depth)
    case PlistValue.text(let text): add(text, depth: depth)
    case let bytes as Data:
      seek(bytes.base64EncodedString())
      seek(bytes.map { ($0 < 16 ? "0" : "") + String($0, radix: 16) }.joined())
      if depth < 2, let list: PlistValue = PlistReader.entitlements.value(ofEmbedded: Array(bytes))
      {
        return add(list, depth: depth + 1)
      }
      // Without its zeros, UTF-16 shows as well.
      addText(String(decoding: bytes.filter { $0 != 0 }, as: UTF8.self), depth: depth)
    case let text as String: add(Data(text.utf8), depth: depth)
    case let number as NSNumber: seek(number.stringValue)
    default: break
    }
  }

  private mutating func addText(_ text: String, depth: Int) {
    seek(text)
    if depth < 2, let record: Any = try? JSONSerialization.jsonObject(with: Data(text.utf8)) {
      return add(record, depth: depth + 1)
    }
    if depth < 2, let bytes: Data = Data(base64Encoded: text),
      bytes.starts(with: "bplist".utf8) || String(validating: bytes, as: UTF8.self) != nil
    {
      add(bytes, depth: depth + 1)
    }
    // As in `alice:secret`, `Bearer secret` and `user=alice&password=secret`.
    for field in text.split(whereSeparator: { $0.isWhitespace || ":;,&|".contains($0) }) {
      seek(String(field.split(separator: "=", maxSplits: 1).last ?? ""))
    }
    for token in text.utf8.split(whereSeparator: {
      !Self.isAlphanumeric($0) && !"-_+".utf8.contains($0)
    })
    where Self.looksRandom(token) || (token.count >= 16 && token.allSatisfy(Self.isAlphanumeric)) {
      let bytes: [UInt8] = Self.folded(String(decoding: token.prefix(1 << 12), as: UTF8.self))
      for end in bytes.indices.dropFirst(Self.pieceLength - 1) {
        seek(bytes[(end + 1 - Self.pieceLength)...end])
      }
    }
  }

  private mutating func seek(_ text: String) {
    guard !text.isEmpty, text.utf8.count <= Self.longestName else { return }
    exact.insert(text.trimmed)
    seek(ArraySlice(text.utf8))
    seek(Self.folded(text)[...])
  }

  private mutating func seek(_ bytes: ArraySlice<UInt8>) {
    guard bytes.count >= Self.shortestSought else { return }
    sought.insert(bytes)
    lengths.insert(bytes.count)
  }

  /// With --smart, `data` may be decoded into something else, so the bytes are read too.
  private static func bytes(ofHex hex: String) -> Data {
    let digits: [UInt8] = folded(hex)
    return Data(
      stride(from: 1, to: digits.count, by: 2).compactMap {
        UInt8(String(decoding: digits[($0 - 1)...$0], as: UTF8.self), radix: 16)
      })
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
