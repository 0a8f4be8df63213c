import KeyproofATSReference
import KeyproofExplorer

/// An app that tries one host of each class in every way, on the reference.
struct TransportModel: Model {
  /// Positions in the claim's settings, hosts and connections. Each move advances one.
  struct State {
    var settings: Int = 0
    var host: Int = 0
    var connection: Int = 0
  }

  private struct OpenPlatform: TransportPlatform {
    let oracle: Oracle

    func isAtLeast(_ major: Int) -> Bool {
      oracle.answer(to: TransportWorld.milestones.count { $0 < major })
    }

    func assumes(_ assumption: TransportAssumption) -> Bool {
      let position: Int = TransportAssumption.allCases.prefix { $0 != assumption }.count
      return oracle.answer(to: TransportWorld.milestones.count + position)
    }
  }

  let oracle: Oracle = Oracle()
  let initialState: State = State()
  let moveCount: Int = 3
  let probeCount: Int = 1
  private let references: [TransportReference]
  private let baseline: TransportReference?
  private let hosts: [WebHost]
  private let connections: [Connection]
  private let mustAllow: Bool

  init(_ claim: TransportClaim) {
    references = claim.candidates.map(TransportReference.init)
    baseline = claim.baseline.map(TransportReference.init)
    hosts = HostClasses.representatives(cutBy: claim.patterns).filter(claim.hosts.contains)
    connections = claim.connections
    mustAllow = claim.mustAllow
  }

  var isEmpty: Bool { references.isEmpty || hosts.isEmpty || connections.isEmpty }

  func request(in state: State) -> LoadRequest {
    LoadRequest(host: hosts[state.host], connection: connections[state.connection])
  }

  func isBroken(_ state: State, on platform: some TransportPlatform) -> Bool {
    let request: LoadRequest = request(in: state)
    return references[state.settings].decide(request, on: platform).isAllowed != mustAllow
      && baseline?.decide(request, on: platform).isAllowed != true
  }

  func next(_ state: State, move: Int) -> State? {
    var next: State = state
    switch move {
    case 0: next.host += 1
    case 1: next.connection += 1
    default: next.settings += 1
    }
    let exists: Bool =
      next.host < hosts.count && next.connection < connections.count
      && next.settings < references.count
    return exists ? next : nil
  }

  func observe(_ state: State, probe: Int) -> Int? {
    !isEmpty && isBroken(state, on: OpenPlatform(oracle: oracle)) ? 0 : nil
  }

  func settles(probe: Int, label: Int) -> Bool { true }

  func pack(_ state: State, into key: inout PackedState) {
    for index: Int in [state.settings, state.host, state.connection] {
      key.append(index, width: 20)
    }
  }
}
