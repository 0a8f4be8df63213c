import Foundation

/// A value of a binary property list, decoded within limits.
///
/// Objects may share or contain each other, so a small file can stand for a huge or endless value.
/// `PropertyListSerialization` would follow every reference; the decoder follows only those asked for.
struct BoundedPlistValue: DecodableWithConfiguration {
  /// What is left of the limits, counting a shared object each time.
  final class Allowance {
    private let nesting: Int
    private let file: String
    private var depth: Int = 0
    private var values: Int = 0
    private var bytes: Int = 0

    fileprivate init(nesting: Int, file: String) { (self.nesting, self.file) = (nesting, file) }

    fileprivate func descend() throws(DocumentError) {
      depth += 1
      guard depth <= nesting else {
        throw DocumentError("the file is nested more than \(nesting) deep", file: file)
      }
    }

    fileprivate func ascend() { depth -= 1 }

    fileprivate func spend(values: Int = 0, bytes: Int = 0) throws(DocumentError) {
      self.values += values
      self.bytes += bytes
      guard self.values <= DocumentLimits.binaryPlistValues else {
        throw excess("has more than \(DocumentLimits.binaryPlistValues) values")
      }
      guard self.bytes <= DocumentLimits.expandedBytes else {
        throw excess("is larger than \(DocumentLimits.expandedBytes >> 20) MB")
      }
    }

    private func excess(_ what: String) -> DocumentError {
      DocumentError("with its shared objects written out, the file \(what)", file: file)
    }
  }

  private struct Key: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }

    init(stringValue: String) { self.stringValue = stringValue }
    init?(intValue: Int) { nil }
  }

  private let value: PlistValue

  static func decode(_ data: Data, nesting: Int, file: String) throws(DocumentError) -> PlistValue {
    let damage: DocumentError = DocumentError(
      "the binary property list is damaged or cut short", file: file)
    // Without this start and a trailer, Foundation would parse it as text, with no limit.
    guard data.starts(with: "bplist0".utf8), data.count > 40 else { throw damage }
    do {
      return try PropertyListDecoder().decode(
        Self.self, from: data, configuration: Allowance(nesting: nesting, file: file)
      ).value
    } catch {
      throw error as? DocumentError ?? damage
    }
  }

  init(from decoder: any Decoder, configuration allowance: Allowance) throws {
    try allowance.descend()
    defer { allowance.ascend() }
    let single: any SingleValueDecodingContainer = try decoder.singleValueContainer()
    if single.decodeNil() {
      value = .text("$null")  // The decoder takes this string for nil.
    } else if let text = try Self.ifOfType({ try single.decode(String.self) }) {
      try allowance.spend(bytes: text.utf8.count)
      value = .text(text)
    } else if let entries = try Self.ifOfType({ try decoder.container(keyedBy: Key.self) }) {
      let keys: [Key] = entries.allKeys
      try allowance.spend(
        values: keys.count, bytes: keys.reduce(0) { $0 + $1.stringValue.utf8.count })
      value = .dictionary(
        try keys.reduce(into: [:]) {
          $0[$1.stringValue] = try entries.decode(Self.self, forKey: $1, configuration: allowance)
            .value
        })
    } else if var members = try Self.ifOfType({ try decoder.unkeyedContainer() }) {
      let count: Int = members.count ?? 0
      try allowance.spend(values: count)
      value = .array(
        try (0..<count).map { _ in try members.decode(Self.self, configuration: allowance).value })
    } else if let flag = try Self.ifOfType({ try single.decode(Bool.self) }) {
      value = .boolean(flag)
    } else if let number = try Self.ifOfType({ try single.decode(Double.self) }) {
      value = .number(number)
    } else {
      if try Self.ifOfType({ try single.decode(Date.self) }) == nil {
        try allowance.spend(bytes: single.decode(Data.self).count)
      }
      value = .other
    }
  }

  /// Nil if the value has another type. Damage is still an error.
  private static func ifOfType<Value>(_ decode: () throws -> Value) throws -> Value? {
    do { return try decode() } catch DecodingError.typeMismatch { return nil }
  }
}
