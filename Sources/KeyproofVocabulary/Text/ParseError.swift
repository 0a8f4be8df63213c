/// Text that is not a condition, step, query or name.
package struct ParseError: Error, Hashable, Sendable, CustomStringConvertible {
  package var message: String
  /// How many characters of the text come before the fault.
  package var offset: Int

  package init(message: String, offset: Int = 0) {
    self.message = message
    self.offset = offset
  }

  package var description: String { message }
}

/// Bounds on one condition or chain of steps. They keep recursion over a condition shallow.
package enum TextLimits {
  package static let conditionDepth: Int = 48
  package static let conditionWords: Int = 1_000
  package static let chainedSteps: Int = 1_000
  package static let nameLength: Int = 500
  package static let number: Int = 1_000_000
  package static let days: Int = 10_000
}
