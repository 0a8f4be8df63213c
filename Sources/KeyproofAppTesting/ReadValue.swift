import Foundation

/// What one of the app's reads returned. It is compared, and never printed.
struct ReadValue: Equatable {
  private let value: any Equatable

  init(_ value: some Equatable) { self.value = value }

  /// Nil unless it is data or text.
  var bytes: Data? { value as? Data ?? (value as? String).map { Data($0.utf8) } }

  static func == (left: ReadValue, right: ReadValue) -> Bool {
    func matches<Value: Equatable>(_ value: Value) -> Bool { value == right.value as? Value }
    return matches(left.value)
  }
}
