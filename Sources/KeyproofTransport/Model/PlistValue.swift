import Foundation
import KeyproofDocuments
import KeyproofVocabulary

/// As much of a property list as App Transport Security can read.
package indirect enum PlistValue: Hashable, Sendable {
  case boolean(Bool)
  case number(Double)
  case text(String)
  case dictionary([String: PlistValue])
  /// An array, a date, data, or a dictionary that is not read.
  case other

  package static let fileBytes: Int = 4 << 20

  /// The top-level dictionary of an XML or binary file.
  package static func load(path: String) throws(DocumentError) -> [String: PlistValue] {
    var bytes: [UInt8] = try InputFile.bytes(at: path, limit: fileBytes)
    let root: PlistValue
    if bytes.starts(with: "bplist".utf8) {
      var reader: BinaryPlist = try BinaryPlist(bytes, file: path)
      root = try reader.root()
    } else {
      bytes = try cleanXML(bytes, path: path)
      do { root = try PropertyListDecoder().decode(Decoded.self, from: Data(bytes)).value } catch {
        throw DocumentError(
          "the file is not a well-formed property list\(detail(of: error))", file: path)
      }
    }
    guard case .dictionary(let top) = root else {
      throw DocumentError("an Info.plist must be a dictionary at its top level", file: path)
    }
    return top
  }

  /// Whether the dictionary that these keys lead to bears on App Transport Security.
  static func isRead(_ keys: [String]) -> Bool {
    keys.count <= 3 && (keys.first ?? InfoPlist.topKey) == InfoPlist.topKey
  }

  /// The XML as UTF-8, whatever encoding its declaration claims, with its line numbers kept.
  private static func cleanXML(_ bytes: [UInt8], path: String) throws(DocumentError) -> [UInt8] {
    let text: [UInt8] = Array(try TextDecoding.text(of: bytes, file: path).utf8)
    var start: Int?
    var depth: Int = 0
    var rest: ArraySlice<UInt8> = text[...]
    while let open: Int = rest.firstIndex(of: UInt8(ascii: "<")) {
      rest = rest[open...]
      let closer: String =
        rest.starts(with: "<!--".utf8) ? "-->" : rest.starts(with: "<![CDATA[".utf8) ? "]]>" : ">"
      let end: Int = rest.indices.first { rest[$0...].starts(with: closer.utf8) } ?? text.count
      let tag: ArraySlice<UInt8> = rest[..<end]
      if start == nil, tag.starts(with: "<plist".utf8) { start = open }
      if ["</dict", "</array", "</plist"].contains(where: { tag.starts(with: $0.utf8) }) {
        depth = max(depth - 1, 0)
      } else if ["<dict", "<array", "<plist"].contains(where: { tag.starts(with: $0.utf8) }),
        tag.last != UInt8(ascii: "/")
      {
        depth += 1
      }
      // Foundation's parser recurses on nesting.
      guard depth <= DocumentLimits.nesting else {
        throw DocumentError(
          "the file is nested more than \(DocumentLimits.nesting) deep", file: path)
      }
      rest = rest[end...]
    }
    guard let start: Int else {
      throw DocumentError("the file is not an XML or binary property list", file: path)
    }
    let declaration: [UInt8] = Array(#"<?xml version="1.0" encoding="UTF-8"?>"#.utf8)
    return declaration + text[..<start].filter { $0 == UInt8(ascii: "\n") } + text[start...]
  }

  private static func detail(of error: any Error) -> String {
    guard case DecodingError.dataCorrupted(let context) = error,
      let cause: any Error = context.underlyingError
    else { return "" }
    let text: String? = (cause as NSError).userInfo[NSDebugDescriptionErrorKey] as? String
    return text.map { ": \(String($0.prefix(200)).printable)" } ?? ""
  }
}

private struct Decoded: Decodable {
  private struct Key: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }

    init(stringValue: String) { self.stringValue = stringValue }
    init?(intValue: Int) { nil }
  }

  let value: PlistValue

  init(from decoder: any Decoder) throws {
    if let entries: KeyedDecodingContainer<Key> = try? decoder.container(keyedBy: Key.self) {
      guard PlistValue.isRead(decoder.codingPath.map(\.stringValue)) else {
        value = .other
        return
      }
      value = .dictionary(
        try entries.allKeys.reduce(into: [:]) {
          $0[$1.stringValue] = try entries.decode(Decoded.self, forKey: $1).value
        })
      return
    }
    let single: any SingleValueDecodingContainer = try decoder.singleValueContainer()
    value =
      (try? .boolean(single.decode(Bool.self))) ?? (try? .text(single.decode(String.self)))
      ?? (try? .number(single.decode(Double.self))) ?? .other
  }
}
