import KeyproofAdvice
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofReports

/// A model that is checked beside the Keychain's. The commands know it only through this value.
struct Domain: Sendable {
  /// The one place where a domain joins the command line.
  static let all: [Domain] = [.appTransportSecurity, .systemIntegrityProtection]

  let commands: [Command]
  /// What `verify --platform` checks of it.
  let verifyInvariants: @Sendable (VerifierOptions) -> Verification
  /// Nil if a policy says nothing about it.
  let section: (any PolicySection.Type)?
  let counterexample: (any CounterexampleFile.Type)?

  /// Nil if the document is no domain's counterexample, and so a scenario.
  static func counterexample(in document: YAMLNode) throws(DocumentError) -> (
    any CounterexampleFile
  )? {
    for type in all.compactMap(\.counterexample) {
      if let found: any CounterexampleFile = try type.read(document) { return found }
    }
    return nil
  }
}

/// A domain's part of a policy file.
protocol PolicySection: Sendable {
  /// The top-level key that it stands under.
  static var key: String { get }

  /// Nil if the policy has no such section.
  static func read(in root: YAMLNode, of policy: Policy) throws(DocumentError) -> Self?

  /// Adds what `diff` says of it. Nil is a policy without the section.
  static func compare(
    _ old: Self?, with new: Self?, options: VerifierOptions, into diff: inout PolicyDiff)

  var hasPromises: Bool { get }
  var reportedWarnings: [Warning] { get }

  /// The `example` of a violation is the domain's `CounterexampleFile`.
  func verify(options: VerifierOptions) -> Verification
}

/// A domain's violation, as `--counterexamples` writes it and `replay` and `gen-tests` read it.
protocol CounterexampleFile: Sendable {
  /// Nil if the document is something else.
  static func read(_ root: YAMLNode) throws(DocumentError) -> Self?

  var id: String { get }
  /// The policy that made the promise, relative to the file.
  var policy: String? { get set }
  var yaml: String { get }

  /// `text` says how it went, as a sentence.
  func replay() -> (reproduces: Bool, text: String)

  func test(file: String, form: TestForm?, overrides: Overrides, in folder: OutputFolder)
    throws(DocumentError) -> GeneratedTest
}
