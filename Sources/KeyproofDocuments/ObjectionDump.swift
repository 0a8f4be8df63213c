import Foundation
import KeyproofCore
import KeyproofLanguage

/// Turns the file that objection's `ios keychain dump --json` writes into a policy.
///
/// A dump holds the secrets themselves. So no message quotes anything from it, and the only text
/// that is copied is a service, account or group that does not repeat a secret.
package enum ObjectionDump {
  private static let largestFile: Int = 64 << 20

  package static func policyText(path: String) throws(DocumentError) -> (
    yaml: String, warnings: [String]
  ) {
    let records: [[String: Any]] = try records(in: path)
    let secrets: DumpSecrets = DumpSecrets(records)
    var lines: [String] = []
    var warnings: [String] = []
    var names: Set<String> = []
    var rows: Set<Item.PrimaryKey> = []
    var counts: [String: Int] = [:]
    var maySync: Bool = false
    for (index, fields) in records.enumerated() {
      var record: ObjectionRecord = ObjectionRecord(fields, secrets: secrets)
      var name: String = record.stem
      while !names.insert(name).inserted {
        counts[record.stem, default: 1] += 1
        name = "\(record.stem)-\(counts[record.stem, default: 1])"
      }
      var item: Item? = record.item(named: name)
      if let known: Item = item, !rows.insert(known.primaryKey).inserted {
        // Two rows of one keychain differ in something, even if the dump does not show it.
        item?.account = name == known.account ? "\(name) (\(index + 1))" : name
        record.doubts.append(
          "another entry has its service and account, so it is given an account of its own")
      }
      let label: String = "entry \(index + 1)" + (item == nil ? "" : " (\(name))")
      warnings += record.doubts.map { "\(label): \($0)" }
      lines += record.doubts.map { "  # \(label): \($0)" }
      guard let item: Item = item else { continue }
      lines += item.yamlLines + ["    expect:", "      survives: [change-passcode]"]
      maySync = maySync || !item.settings.protection.accessible.name.hasSuffix("ThisDeviceOnly")
    }
    var general: [String] = []
    if maySync {
      general.append(
        "a dump does not show which items are synchronizable; add 'synchronizable: true' to those that are"
      )
    }
    if records.contains(where: { $0["access_control"] as? String == "None" }) {
      general.append(
        "objection has printed None for items that do have flags; check those that have none here")
    }
    if rows.isEmpty { general.append("the dump holds no item that can be imported") }
    let head: [String] =
      ["# Made by keyproof import. Each item has one promise to start from."]
      + general.map { "# Note: \($0)" }
      + ["version: 1", rows.isEmpty ? "items: {}" : "items:"]
    return ((head + lines).joined(separator: "\n") + "\n", general + warnings)
  }

  private static func records(in path: String) throws(DocumentError) -> [[String: Any]] {
    let text: String = try TextDecoding.text(
      of: InputFile.bytes(at: path, limit: largestFile), file: path)
    let wanted: String = "expected the JSON that objection's 'ios keychain dump --json FILE' writes"
    let bytes: [UInt8] = withoutHalfCharacters(Array(text.utf8))
    let root: Any
    do {
      root = try JSONSerialization.jsonObject(with: Data(bytes))
    } catch {
      // Foundation's own message quotes the text near the fault.
      let offset: Int? = (error as NSError).userInfo["NSJSONSerializationErrorIndex"] as? Int
      let line: Int = offset.map { bytes.prefix(max($0, 0)).count { $0 == 10 } + 1 } ?? 0
      throw DocumentError(
        "the file is not valid JSON, or is cut short; \(wanted)",
        at: SourceLocation(file: path, line: line, column: min(line, 1)))
    }
    guard let entries: [Any] = root as? [Any] else {
      throw DocumentError("the file is not a list of entries; \(wanted)", file: path)
    }
    var records: [[String: Any]] = []
    for entry in entries {
      guard let fields: [String: Any] = entry as? [String: Any], fields["item_class"] != nil else {
        throw DocumentError("entry \(records.count + 1) has no 'item_class'; \(wanted)", file: path)
      }
      records.append(fields)
    }
    return records
  }

  /// Binary data that is written as text can hold the escape of half a surrogate pair, which
  /// Foundation refuses. Each such escape becomes that of U+FFFD.
  private static func withoutHalfCharacters(_ json: [UInt8]) -> [UInt8] {
    var bytes: [UInt8] = json
    let unit: (Int) -> UInt16? = { start in
      guard start + 6 <= json.count, json[start...].starts(with: "\\u".utf8) else { return nil }
      return UInt16(String(decoding: json[(start + 2)..<(start + 6)], as: UTF8.self), radix: 16)
    }
    var index: Int = 0
    while let slash: Int = json[min(index, json.count)...].firstIndex(of: UInt8(ascii: "\\")) {
      index = slash + 2
      guard let first: UInt16 = unit(slash), UTF16.isSurrogate(first) else { continue }
      if UTF16.isLeadSurrogate(first), unit(slash + 6).map(UTF16.isTrailSurrogate) == true {
        index = slash + 12
      } else {
        bytes.replaceSubrange((slash + 2)..<(slash + 6), with: "fffd".utf8)
      }
    }
    return bytes
  }
}
