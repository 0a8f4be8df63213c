import KeyproofCore
import KeyproofLanguage

/// Bad input in a user's file.
package struct DocumentError: Error, Hashable, Sendable, CustomStringConvertible {
  package var location: SourceLocation
  package var message: String

  package init(_ message: String, at location: SourceLocation) {
    self.location = location
    self.message = message
  }

  /// A fault of a whole file, such as one that cannot be read. Its line is 0.
  package init(_ message: String, file: String) {
    self.init(message, at: SourceLocation(file: file, line: 0, column: 0))
  }

  package var description: String {
    let place: String = location.line == 0 ? location.file : location.description
    return "\(place.printable): error: \(message)"
  }
}

/// Bounds on a file, far above real use.
package enum DocumentLimits {
  package static let fileBytes: Int = 8 << 20
  package static let nesting: Int = 64
  /// Keys and values, counting what each alias stands for.
  package static let nodes: Int = 1_000_000
  /// Bytes of text, counting what each alias stands for.
  package static let expandedBytes: Int = 16 << 20
  package static let infoPlistBytes: Int = 4 << 20
  package static let entitlementsBytes: Int = 1 << 20
  /// Arrays and dictionaries in an XML entitlements file.
  package static let entitlementsContainers: Int = 200
}
