/// Something in a user's file that may make a verdict mean less than it seems to.
package struct Warning: Hashable, Sendable {
  package let kind: String
  /// The item or the result that it is about.
  package let id: String
  package let location: SourceLocation
  package let message: String

  package init(kind: String, id: String, location: SourceLocation, message: String) {
    (self.kind, self.id, self.location, self.message) = (kind, id, location, message)
  }
}
