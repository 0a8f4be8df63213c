import Foundation
import KeyproofATSReference
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage

/// A connection that breaks a transport promise, as `keyproof verify --counterexamples` writes one.
public struct AppTransportCounterexample: Sendable {
  private let text: String

  public init(_ yaml: String) { text = yaml }

  /// Throws unless the connection breaks the promise under the settings beside it.
  public func checkViolated() throws {
    let file: String = "counterexample"
    guard
      let counterexample: TransportCounterexample = try TransportCounterexample.read(
        YAMLNode.parse(text, file: file))
    else { throw DocumentError("the key '\(TransportCounterexample.key)' is missing", file: file) }
    let replay: (reproduces: Bool, text: String) = counterexample.replay()
    guard replay.reproduces else {
      throw TransportFailure("\(counterexample.id) is no longer refuted. \(replay.text)")
    }
  }
}

/// What a check throws. Test frameworks show its description.
struct TransportFailure: LocalizedError, CustomStringConvertible {
  let description: String

  init(_ text: String) { description = text.printable }

  var errorDescription: String? { description }
}
