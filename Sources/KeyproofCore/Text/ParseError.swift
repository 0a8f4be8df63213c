/// Text that does not parse.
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
