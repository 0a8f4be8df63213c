/// Something that a proof takes for granted, and without which the result would differ.
package struct Proviso: Hashable, Sendable {
  package enum Kind: String, CaseIterable, Sendable {
    case owner
    case assumption
    case failedCalls = "failed-calls"
    case freshContexts = "fresh-contexts"
    case applicationPassword = "application-password"
    case libraryVersion = "library-version"
  }

  package let kind: Kind
  /// The assumption, or the library's other version.
  package let name: String?
  /// It names no result, so that results can share it.
  package let message: String
  /// For `failedCalls`: steps in which a call fails and the promise is broken.
  package let trace: [String]

  package init(_ kind: Kind, name: String? = nil, message: String, trace: [String] = []) {
    (self.kind, self.name, self.message, self.trace) = (kind, name, message, trace)
  }
}
