/// One statement about the platform. Its formula stands beside it, where it is made.
package struct Rule: Hashable, Sendable {
  /// How well the statement is known, from weakest to strongest.
  package enum Grade: Int, CaseIterable, Comparable, Hashable, Sendable {
    /// Deduced from other material.
    case inferred
    /// Reported by a developer or by Apple's support.
    case fieldReport
    /// In Apple's headers, guides or talks.
    case appleDoc
    /// Read in Apple's published code.
    case sourceCode
    /// Holds only under a named assumption, and a verdict says which ones it needs.
    case assumption
    /// Needs no evidence: it says what one of keyproof's words means.
    case definition

    package var name: String {
      switch self {
      case .inferred: "inferred"
      case .fieldReport: "field-report"
      case .appleDoc: "apple-doc"
      case .sourceCode: "source-code"
      case .assumption: "assumption"
      case .definition: "definition"
      }
    }

    package static func < (left: Grade, right: Grade) -> Bool { left.rawValue < right.rawValue }
  }

  package let id: String
  package let sentence: String
  package let grade: Grade
  package let source: String

  package init(_ id: String, _ sentence: String, _ grade: Grade, source: String) {
    self.id = id
    self.sentence = sentence
    self.grade = grade
    self.source = source
  }

  /// A rule that says what one of keyproof's own words means.
  package init(_ id: String, defines sentence: String) {
    self.init(id, sentence, .definition, source: "keyproof's definition")
  }

  /// A rule that holds only under a named assumption.
  package init(_ id: String, assumes sentence: String) {
    self.init(id, sentence, .assumption, source: "unpublished, so a named assumption")
  }
}
