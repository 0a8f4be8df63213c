import KeyproofLanguage

/// Why a call did not succeed.
package struct Refusal: Error, Sendable {
  package let number: Int
  package let name: String
  /// Set if the call is one that the stand-ins cannot answer. It fails the test.
  package private(set) var fault: String?

  package init(number: Int, name: String) {
    self.number = number
    self.name = name
  }

  package init(_ status: Status) { self.init(number: status.number, name: status.name) }

  package static let badParameter: Refusal = Refusal(.errSecParam)

  package static func unsupported(_ feature: String) -> Refusal {
    fault("keyproof does not support \(feature)", giving: .errSecUnimplemented)
  }

  package static func fault(_ message: String, giving status: Status) -> Refusal {
    var refusal: Refusal = Refusal(status)
    refusal.fault = message
    return refusal
  }
}

extension Status {
  package func check() throws(Refusal) {
    if self != .errSecSuccess { throw Refusal(self) }
  }
}

/// A test asked a device for something that is not a step, or that cannot happen.
package struct DeviceError: Error, CustomStringConvertible {
  package let description: String

  package init(_ description: String) { self.description = description }
}
