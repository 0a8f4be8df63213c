import KeyproofATSReference
import KeyproofLanguage
import KeyproofProver

/// Any connection to any host on any system, as variables.
struct ConnectionTerms {
  let circuit: Circuit = Circuit()
  let host: HostTerms
  let isEncrypted: Term
  let hasForwardSecrecy: Term
  let version: Number
  let isWeb: Term
  let isMedia: Term
  /// In the order of `TransportWorld.answers`.
  private let answers: [Term]

  init(knowing patterns: [HostPattern]) {
    host = HostTerms(
      knowing: patterns + ExceptionDomain.builtIn.map(\.subject.pattern), in: circuit)
    isEncrypted = circuit.variable("encrypted")
    hasForwardSecrecy = circuit.variable("forward-secrecy")
    version = Number(bits: [circuit.variable("version"), circuit.variable("version")])
    isWeb = circuit.variable("web")
    isMedia = circuit.variable("media")
    let names: [String] =
      TransportWorld.milestones.map { "ios\($0)" } + TransportAssumption.allCases.map(\.rawValue)
    answers = names.map(circuit.variable)
  }

  var variables: [Term] { answers + connectionVariables + host.variables }

  func isAtLeast(_ major: Int) -> Term {
    answers[TransportWorld.milestones.count { $0 < major }]
  }

  func assumes(_ assumption: TransportAssumption) -> Term {
    answers[
      TransportWorld.milestones.count
        + TransportAssumption.allCases.prefix { $0 != assumption }.count]
  }

  func isAmong(_ connections: [Connection]) -> Term {
    .any(
      connections.map { .all(zip(connectionVariables, Self.values(of: $0)).map { $1 ? $0 : !$0 }) })
  }

  func isAmong(_ hosts: HostSet) -> Term {
    host.isWellFormed && .any(hosts.included.map(host.matches))
      && !.any(hosts.excepted.map(host.matches))
  }

  func isAmong(_ circumstances: TransportCircumstances) -> Term {
    var terms: [Term] = zip(TransportWorld.milestones, TransportWorld.milestones.dropFirst()).map {
      isAtLeast($1).implies(isAtLeast($0))
    }
    for major: Int in TransportWorld.milestones {
      if circumstances.releases.lowerBound.major >= major { terms.append(isAtLeast(major)) }
      if circumstances.releases.upperBound.major < major { terms.append(!isAtLeast(major)) }
    }
    for assumption: TransportAssumption in TransportAssumption.allCases {
      guard let answer: Bool = circumstances.answer(to: assumption) else { continue }
      terms.append(assumes(assumption).iff(Term(answer)))
    }
    return .all(terms)
  }

  /// The values of `variables`.
  func values(of request: LoadRequest, in world: TransportWorld) -> [Bool] {
    world.answers + Self.values(of: request.connection) + host.values(of: request.host)
  }

  /// What values of `variables` stand for; nil if it is none of those given.
  func reading(_ values: [Bool], among connections: [Connection], _ worlds: [TransportWorld])
    -> (LoadRequest, TransportWorld)?
  {
    let rest: ArraySlice<Bool> = values.dropFirst(answers.count)
    guard let world: TransportWorld = worlds.first(where: { values.starts(with: $0.answers) }),
      let connection: Connection = connections.first(where: {
        rest.starts(with: Self.values(of: $0))
      })
    else { return nil }
    let found: WebHost = host.host(from: Array(rest.dropFirst(connectionVariables.count)))
    return (LoadRequest(host: found, connection: connection), world)
  }

  private var connectionVariables: [Term] {
    [isEncrypted, hasForwardSecrecy, isWeb, isMedia] + version.bits
  }

  private static func values(of connection: Connection) -> [Bool] {
    let minor: Int = connection.tls?.rawValue ?? 0
    return [
      connection.tls != nil, connection.hasForwardSecrecy, connection.load == .web,
      connection.load == .media, minor & 1 != 0, minor & 2 != 0,
    ]
  }
}
