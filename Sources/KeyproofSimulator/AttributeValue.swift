import Foundation

/// An attribute's value. The keychain compares bytes, so text equals the data that encodes it,
/// and two Unicode spellings of one word differ.
package struct AttributeValue: Sendable {
  package enum Form: Sendable {
    case text
    case data
    case number(Int)
    case date(Date)
  }

  package let form: Form
  package let bytes: Data

  package init(_ text: String) { (form, bytes) = (.text, Data(text.utf8)) }

  package init(_ data: Data) { (form, bytes) = (.data, data) }

  package init(_ number: Int) {
    form = .number(number)
    bytes = withUnsafeBytes(of: number.littleEndian) { Data($0) }
  }

  package init(_ date: Date) {
    form = .date(date)
    bytes = withUnsafeBytes(of: date.timeIntervalSinceReferenceDate) { Data($0) }
  }

  /// The value as a person would write it; bytes that are not text come as hexadecimal.
  package var text: String {
    if case .number(let number) = form { return String(number) }
    return String(validating: bytes, as: UTF8.self)
      ?? bytes.map { ($0 < 16 ? "0" : "") + String($0, radix: 16) }.joined()
  }
}

extension Data {
  /// Sixteen bytes that no other call returns.
  static func unique() -> Data { Swift.withUnsafeBytes(of: UUID().uuid) { Data($0) } }
}
