import Foundation
import KeyproofCore
import KeyproofLanguage

/// Reads a property list with Foundation, within the limits for one kind of file.
///
/// Of two equal keys the last wins, as on iOS.
package struct PlistReader: Sendable {
  package static let infoPlist: PlistReader = PlistReader(
    bytes: DocumentLimits.infoPlistBytes, nesting: DocumentLimits.nesting, containers: .max,
    ignoresSurroundingText: false, readsOpenStep: false, noun: "an Info.plist")

  package static let entitlements: PlistReader = PlistReader(
    bytes: DocumentLimits.entitlementsBytes, nesting: DocumentLimits.entitlementsContainers + 1,
    containers: DocumentLimits.entitlementsContainers, ignoresSurroundingText: true,
    readsOpenStep: true, noun: "an entitlements file")

  let bytes: Int
  /// Levels of values, of which the top dictionary is the first.
  let nesting: Int
  /// Arrays and dictionaries in a text file.
  let containers: Int
  /// Whether text may stand before and after the XML, as in a tool's captured output.
  let ignoresSurroundingText: Bool
  /// OpenStep text has no Booleans or numbers, so it is no use where those matter.
  let readsOpenStep: Bool
  let noun: String

  /// The top-level dictionary of a file.
  package func dictionary(at path: String) throws(DocumentError) -> [String: PlistValue] {
    let content: [UInt8] = try InputFile.bytes(at: path, limit: bytes)
    let root: PlistValue =
      if content.starts(with: "bplist".utf8) {
        try value(ofBinary: content, file: path)
      } else {
        try value(of: TextDecoding.text(of: content, file: path), file: path)
      }
    guard case .dictionary(let top) = root else {
      throw DocumentError("\(noun) must be a dictionary at its top level", file: path)
    }
    return top
  }

  /// Nil unless the bytes are a binary or XML property list.
  func value(ofEmbedded content: [UInt8]) -> PlistValue? {
    if content.starts(with: "bplist".utf8) { return try? value(ofBinary: content, file: "") }
    guard content.first == UInt8(ascii: "<") else { return nil }
    return try? value(of: String(decoding: content, as: UTF8.self), file: "")
  }

  private func value(ofBinary content: [UInt8], file: String) throws(DocumentError) -> PlistValue {
    try BinaryPlistLimits.check(content, nesting: nesting, file: file)
    do { return try Self.parse(content) } catch { throw BinaryPlistLimits.damage(file) }
  }

  private func value(of text: String, file: String) throws(DocumentError) -> PlistValue {
    guard !text.trimmed.isEmpty else { throw DocumentError("the file is empty", file: file) }
    var filter: PlistXMLFilter = PlistXMLFilter(text, for: self, file: file)
    if let xml = try filter.plainXML() {
      do { return try Self.parse(xml) } catch { throw Self.explain(error, in: xml, file: file) }
    }
    // Foundation recurses on each bracket.
    let isShallow: Bool =
      text.utf8.count(where: "{(<".utf8.contains) <= Self.entitlements.containers
    let openStep: PlistValue? = isShallow ? try? Self.parse(Array(text.utf8)) : nil
    guard case .dictionary(let entries)? = openStep, text.contains("{") else {
      throw DocumentError(
        "the file is not an XML or binary property list; on a Mac, 'plutil -convert xml1' turns "
          + "JSON and other forms into one", at: SourceLocation(file: file, line: 1, column: 1))
    }
    guard readsOpenStep else {
      throw DocumentError(
        "the file is an OpenStep property list, in which YES is only text; save it as XML, with "
          + "<true/> and <false/>", at: SourceLocation(file: file, line: 1, column: 1))
    }
    return .dictionary(entries)
  }

  private static func parse(_ content: [UInt8]) throws -> PlistValue {
    value(of: try PropertyListSerialization.propertyList(from: Data(content), format: nil))
  }

  private static func value(of object: Any) -> PlistValue {
    switch object {
    case let text as String: .text(text)
    // A cast to Bool would take the integers 0 and 1 too.
    case let number as NSNumber:
      String(cString: number.objCType) == "c"
        ? .boolean(number.boolValue) : .number(number.doubleValue)
    case let members as [Any]: .array(members.map(value(of:)))
    case let entries as [String: Any]: .dictionary(entries.mapValues(value(of:)))
    default: .other
    }
  }

  /// Words of Foundation's messages, and what to say in their place.
  private static let advice: [(words: String, message: String)] = [
    ("Value missing for key", "expected a value"),
    ("while looking for open tag", "expected <key>, a value or a closing tag"),
    ("non-key inside", "expected <key> or </dict>"),
    ("ampersand", "an '&' on this line starts no XML entity; write &amp;"),
    (
      "<integer>",
      "the <integer> on this line is not a number, or not a whole one of 64 bits; if the build fills it in, use the built app's file"
    ),
    ("misformatted real", "the <real> on this line is not a number"),
    ("unexpected EOF", "the file ends before its XML does"),
  ]

  /// Foundation gives the line only inside its message, and no column.
  private static func explain(_ error: any Error, in xml: [UInt8], file: String) -> DocumentError {
    let said: String = (error as NSError).userInfo["NSDebugDescription"] as? String ?? ""
    let line: Int =
      said.firstMatch(of: /line (\d+)/).flatMap { Int($0.1) } ?? xml.count { $0 == 10 } + 1
    let message: String =
      advice.first { said.contains($0.words) }?.message
      ?? "invalid property list: \(String(said.prefix(200)).printable)"
    return DocumentError(message, at: SourceLocation(file: file, line: line, column: 1))
  }
}
