import KeyproofVocabulary

/// Bad input in a user's file.
package struct DocumentError: Error, Hashable, Sendable, CustomStringConvertible {
  package var location: SourceLocation
  package var message: String

  package init(_ message: String, at location: SourceLocation) {
    self.location = location
    self.message = message
  }

  package var description: String { "\(location): error: \(message)" }
}
