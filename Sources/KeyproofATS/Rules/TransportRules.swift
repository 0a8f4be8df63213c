import KeyproofATSReference
import KeyproofCore
import KeyproofProver

/// The rules for one Info.plist, compiled to judge single connections without a solver.
package struct TransportRules {
  /// Every rule, gathered by applying them.
  package static let all: [Rule] = Ruling(TransportSettings(), in: ConnectionTerms(knowing: []))
    .firings.map(\.rule)

  private let situation: ConnectionTerms
  private let rules: [Rule]
  private var program: CompiledTerms

  package init(_ settings: TransportSettings) {
    situation = ConnectionTerms(knowing: settings.exceptions.map(\.subject.pattern))
    let ruling: Ruling = Ruling(settings, in: situation)
    rules = ruling.firings.map(\.rule)
    program = CompiledTerms(
      ruling.firings.map(\.condition) + [ruling.isAllowed], inputs: situation.variables)
  }

  package mutating func judge(_ request: LoadRequest, in world: TransportWorld)
    -> (isAllowed: Bool, rules: [Rule])
  {
    program.evaluate(situation.values(of: request, in: world))
    return (
      program.output(rules.count) == true,
      rules.indices.filter { program.output($0) == true }.map { rules[$0] }
    )
  }
}
