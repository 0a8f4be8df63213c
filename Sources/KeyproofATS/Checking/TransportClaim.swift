import KeyproofATSReference
import KeyproofCore
import KeyproofExplorer
import KeyproofProver
import KeyproofVerifier

/// That under each of some settings, all of some connections are allowed, or all refused.
struct TransportClaim {
  struct Breach: Hashable {
    var settings: TransportSettings
    var request: LoadRequest
    var world: TransportWorld
  }

  var candidates: [TransportSettings]
  var hosts: HostSet
  var connections: [Connection]
  var mustAllow: Bool
  var circumstances: TransportCircumstances
  /// If given, the claim is only about the connections that these settings refuse.
  var baseline: TransportSettings?

  /// All that can tell one host from another.
  var patterns: [HostPattern] {
    let builtIn: [ExceptionDomain] =
      circumstances.answer(to: .builtInExceptionsApply) == false ? [] : ExceptionDomain.builtIn
    let entries: [ExceptionDomain] =
      candidates.flatMap(\.exceptions) + (baseline?.exceptions ?? []) + builtIn
    return hosts.included + entries.map(\.subject.pattern) + hosts.excepted
  }

  func decide(with prover: Prover, options: VerifierOptions) -> Agreement<Breach> {
    Agreement(
      options, z3: { () throws(ProverError) in try prove(with: prover) },
      explorer: { explore(limits: options.searchLimits) }, replays: isBroken(by:))
  }

  /// Whether the reference and the rules both say so.
  func isBroken(by breach: Breach) -> Bool {
    func gives(_ isAllowed: Bool, _ settings: TransportSettings) -> Bool {
      var rules: TransportRules = TransportRules(settings)
      return rules.judge(breach.request, in: breach.world).isAllowed == isAllowed
        && TransportReference(settings).decide(breach.request, on: breach.world).isAllowed
          == isAllowed
    }
    return hosts.contains(breach.request.host) && gives(!mustAllow, breach.settings)
      && baseline.map { gives(false, $0) } ?? true
  }

  /// Nil unless no connection breaks the claim.
  func certificate(from prover: Prover) throws(ProverError) -> Certificate? {
    let situation: ConnectionTerms = ConnectionTerms(knowing: patterns)
    let (_, chosen, goal): (Term, [Term], Term) = terms(in: situation)
    let system: TransitionSystem = TransitionSystem(
      circuit: situation.circuit, constants: chosen + situation.variables, admissible: true,
      variables: [], initial: [], moves: [])
    return try prover.certify(true, excluding: goal, in: system)
  }

  /// `chosen` picks one of the candidates, and `goal` says that it breaks the claim.
  private func terms(in situation: ConnectionTerms) -> (premise: Term, chosen: [Term], goal: Term) {
    let premise: Term =
      situation.isAmong(hosts) && situation.isAmong(connections) && situation.isAmong(circumstances)
    let isExcused: Term = baseline.map { Ruling($0, in: situation).isAllowed } ?? false
    let breaks: [Term] = candidates.map {
      Ruling($0, in: situation).isAllowed.iff(Term(!mustAllow))
    }
    let chosen: [Term] = candidates.map { _ in situation.circuit.variable("settings") }
    let goal: Term =
      premise && !isExcused && .any(chosen) && .all(zip(chosen, breaks).map { $0.implies($1) })
    return (premise, chosen, goal)
  }

  /// One connection is no run, so a plain satisfiability check is a whole proof.
  private func prove(with prover: Prover) throws(ProverError) -> EngineFinding<Breach> {
    let situation: ConnectionTerms = ConnectionTerms(knowing: patterns)
    let (premise, chosen, goal): (Term, [Term], Term) = terms(in: situation)
    guard let values: [Bool] = try prover.satisfy(goal, reading: chosen + situation.variables)
    else {
      return try prover.satisfy(premise && .any(chosen), reading: []) == nil ? .vacuous : .holds
    }
    guard let index: Int = values.prefix(chosen.count).firstIndex(of: true),
      let (request, world): (LoadRequest, TransportWorld) = situation.reading(
        Array(values.dropFirst(chosen.count)), among: connections, circumstances.worlds)
    else { throw ProverError(reason: "its model is not a connection") }
    return .broken(by: Breach(settings: candidates[index], request: request, world: world))
  }

  private func explore(limits: SearchLimits) -> (EngineFinding<Breach>, Exploration) {
    let model: TransportModel = TransportModel(self)
    let sets: WorldSets = WorldSets()
    let worlds: [TransportWorld] = circumstances.worlds
    let search: Search = Search(
      model, universe: sets.worlds(agreeingWithAnyOf: worlds.map { WorldConstraint($0.answers) }),
      sets: sets)
    let exploration: Exploration = search.run(limits: limits)
    if let sighting: Sighting = exploration.sightings[0].first {
      let state: TransportModel.State? = search.moves(to: sighting).reduce(model.initialState) {
        state, move in state.flatMap { model.next($0, move: move) }
      }
      guard let state: TransportModel.State,
        let world: TransportWorld = worlds.first(where: { model.isBroken(state, on: $0) })
      else { return (.undecided(reason: "the explorer lost its counterexample"), exploration) }
      let breach: Breach = Breach(
        settings: candidates[state.settings], request: model.request(in: state), world: world)
      return (.broken(by: breach), exploration)
    }
    return (
      EngineFinding(cutShort: exploration) ?? (model.isEmpty ? .vacuous : .holds), exploration
    )
  }
}

extension Prover {
  convenience init(_ options: VerifierOptions) {
    self.init(
      limits: ProverLimits(
        megabytes: VerifierOptions.solverMegabytes, shouldStop: options.shouldStop))
  }
}
