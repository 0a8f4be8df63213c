import Foundation

/// What a generated test's check throws. Test frameworks show its description.
package struct CheckFailure: LocalizedError, CustomStringConvertible {
  package let description: String

  package init(_ description: String) { self.description = description }

  package var errorDescription: String? { description }
}
