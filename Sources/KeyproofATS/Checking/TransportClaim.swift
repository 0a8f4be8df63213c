import KeyproofATSReference
import KeyproofCore
import KeyproofExplorer
import KeyproofProver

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

  /// A proof comes with its SMT-LIB, if that was asked for.
  typealias Decision = Agreement<String?, Breach>
  private typealias Finding = Answer<String?, Breach>

  static func decide(_ claims: [TransportClaim], on runner: inout EngineRunner) -> [Decision] {
    let options: VerifierOptions = runner.options
    let answers: [EngineAnswers<String?, Breach>] = runner.answers(
      to: claims, search: { $0.explore(limits: options.searchLimits) },
      makeProver: Prover.maker(options) { claim, prover throws(ProverError) in
        try claim.prove(with: prover, certifying: options.certifies)
      })
    return zip(claims, answers).map { claim, answers in
      answers.agreement { claim.isBroken(by: $0) ? $0 : nil }
    }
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

  /// For a claim that no connection breaks.
  private func certificate(from prover: Prover) throws(ProverError) -> String {
    let situation: ConnectionTerms = ConnectionTerms(knowing: patterns)
    let (_, chosen, goal): (Term, [Term], Term) = terms(in: situation)
    let system: TransitionSystem = TransitionSystem(
      circuit: situation.circuit, constants: chosen + situation.variables, admissible: true,
      variables: [], initial: [], moves: [])
    guard let certificate: Certificate = try prover.certify(true, excluding: goal, in: system)
    else { throw ProverError(reason: "it gave no certificate") }
    return certificate.smtlib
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
  private func prove(with prover: Prover, certifying certifies: Bool) throws(ProverError) -> Finding
  {
    let situation: ConnectionTerms = ConnectionTerms(knowing: patterns)
    let (premise, chosen, goal): (Term, [Term], Term) = terms(in: situation)
    guard let values: [Bool] = try prover.satisfy(goal, reading: chosen + situation.variables)
    else {
      if try prover.satisfy(premise && .any(chosen), reading: []) == nil { return .vacuous }
      return .proved(certifies ? try certificate(from: prover) : nil)
    }
    guard let index: Int = values.prefix(chosen.count).firstIndex(of: true),
      let (request, world): (LoadRequest, TransportWorld) = situation.reading(
        Array(values.dropFirst(chosen.count)), among: connections, circumstances.worlds)
    else { throw ProverError(reason: "its model is not a connection") }
    return .violated(Breach(settings: candidates[index], request: request, world: world))
  }

  private func explore(limits: SearchLimits) -> (Finding, SearchSize) {
    let model: TransportModel = TransportModel(self)
    let sets: WorldSets = WorldSets()
    let worlds: [TransportWorld] = circumstances.worlds
    let search: Search<TransportModel> = Search(
      model, universe: sets.worlds(agreeingWithAnyOf: worlds.map { WorldConstraint($0.answers) }),
      sets: sets)
    let exploration: Exploration = search.run(limits: limits)
    if let sighting: Sighting = exploration.sightings[0].first {
      let state: TransportModel.State? = search.moves(to: sighting).reduce(model.initialState) {
        state, move in state.flatMap { model.next($0, move: move) }
      }
      guard let state: TransportModel.State,
        let world: TransportWorld = worlds.first(where: { model.isBroken(state, on: $0) })
      else { return (.undecided(reason: "the explorer lost its counterexample"), exploration.size) }
      let breach: Breach = Breach(
        settings: candidates[state.settings], request: model.request(in: state), world: world)
      return (.violated(breach), exploration.size)
    }
    let obstacle: Finding? = exploration.ending.obstacle.map(Answer.undecided)
    return (obstacle ?? (model.isEmpty ? .vacuous : .proved(nil)), exploration.size)
  }
}
