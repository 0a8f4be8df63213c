import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference
import KeyproofSimulator

/// A breadth-first search. An app cannot be copied, so a node is the trace that reaches it.
final class AppSearch<App> {
  private struct Identity: Hashable {
    let state: [Int]
    /// With no snapshot, all that the app has seen since its launch stands for its memory.
    let memory: Int
  }

  /// One more thing that an app has seen.
  private struct Experience: Hashable {
    let before: Identity
    let move: TraceStep
    let refusals: [String?]
  }

  private struct Node {
    let trace: [TraceStep]
    let identity: Identity
    let enabled: [TraceStep.Action]
    /// The choices of assumptions under which this trace is the first to reach the state.
    var worlds: Worlds
    /// The calls that the trace made in one of those worlds, for later runs to be held to.
    let witness: (world: [Bool], calls: [[LoggedCall]])
  }

  /// States that differ in the order of adds have been taken for one, and that has proved wrong.
  private struct OrderMatters: Error {}

  private var runner: Runner<App>
  private let site: CallSite
  private let sets: WorldSets = WorldSets()
  private var renamer: Renamer = Renamer()
  private var visited: [Identity: Worlds] = [:]
  private var memories: [Experience: Int] = [:]
  private var next: [Node] = []
  private var traces: Int = 0
  private var actionsTaken: Set<TraceStep.Action> = []

  private var harness: Harness<App> { runner.harness }

  init(_ runner: Runner<App>, at site: CallSite) throws(DeviceError) {
    for case .step(let step) in runner.events
    where step.isTheft || step.backupNumber != nil || step.oldPhoneNumber != nil {
      throw DeviceError(
        "\(Event.step(step).text.cited) cannot be one of explore's events, which leave out "
          + "thefts, older backups and phones left behind")
    }

    self.runner = runner
    self.site = site
  }

  nonisolated(nonsending) func run(maxSteps: Int, maxStates: Int) async throws -> Coverage {
    do {
      return try await search(maxSteps: maxSteps, maxStates: maxStates)
    } catch is OrderMatters {
      runner.notesOrder = true
      return try await AppSearch(runner, at: site).search(maxSteps: maxSteps, maxStates: maxStates)
    }
  }

  private nonisolated(nonsending) func search(maxSteps: Int, maxStates: Int) async throws
    -> Coverage
  {
    try await visit([], from: nil, in: sets.universe(of: harness.start.circumstances))
    var steps: Int = 0
    var isCut: Bool = false
    while !next.isEmpty && steps < maxSteps && !isCut {
      let level: [Node] = next
      next = []
      for node: Node in level {
        isCut = visited.count >= maxStates
        if isCut { break }
        for action: TraceStep.Action in node.enabled { try await expand(node, by: action) }
      }
      if !isCut { steps += 1 }
    }
    let isExhausted: Bool = next.isEmpty && !isCut
    let idle: [String] = harness.entryPoints.map(\.name).filter {
      !actionsTaken.contains(.run(entryPoint: $0))
    }
    if isExhausted, let name: String = idle.first {
      throw DeviceError(
        "the entry point \(name.cited) can never run: no event makes its condition hold")
    }
    let limit: Coverage.Limit? =
      isCut ? .states : harness.snapshot == nil ? .noSnapshot : isExhausted ? nil : .steps
    return Coverage(
      stateCount: visited.count, traceCount: traces, steps: steps, limit: limit,
      release: harness.start.circumstances.releases.text, idleEntryPoints: idle)
  }

  /// Tries an action undisturbed, and then with each further disturbance that its calls allow.
  private nonisolated(nonsending) func expand(_ node: Node, by action: TraceStep.Action)
    async throws
  {
    try Task.checkCancellation()
    actionsTaken.insert(action)
    var pending: [(move: TraceStep, worlds: Worlds)] = [(TraceStep(action: action), node.worlds)]
    while !pending.isEmpty {
      var (move, worlds): (TraceStep, Worlds) = pending.removeFirst()
      while !worlds.isEmpty {
        let (run, alike): (TraceRun, Worlds) = try await visit(
          node.trace + [move], from: node, in: worlds)
        worlds = sets.subtracting(alike, from: worlds)
        guard run.obstacle == nil else { continue }
        pending += disturbed(move, run).map { ($0, alike) }
      }
    }
  }

  /// Runs a trace in one of the worlds, and returns those in which it would go the same way.
  @discardableResult
  private nonisolated(nonsending) func visit(
    _ trace: [TraceStep], from parent: Node?, in worlds: Worlds
  )
    async throws -> (TraceRun, Worlds)
  {
    let world: [Bool] = sets.likeliestWorld(in: worlds) ?? []
    let run: TraceRun = await runner.run(trace, in: world)
    let rerun: TraceRun = await runner.run(trace, in: world)
    traces += 1
    if run.hasSeenOrder && !runner.notesOrder { throw OrderMatters() }
    try compare(run, rerun, of: trace, earlier: parent?.witness.world == world ? parent : nil)
    let alike: Worlds = run.answersUsed.map(sets.worlds(agreeingWith:)).reduce(
      worlds, sets.intersection)
    if run.obstacle != nil { return (run, alike) }
    if let failure: String = run.failure {
      throw Counterexample(
        failure, trace: trace, calls: run.calls, world: world,
        circumstances: harness.start.circumstances, site: site)
    }
    let state: [Int]
    do {
      state = try renamer.identity(of: run.facts, and: rerun.facts)
    } catch {
      throw Nondeterminism(in: error.subject, trace: trace, runs: [run.calls])
    }
    let identity: Identity = Identity(state: state, memory: memory(after: run, trace.last, parent))
    let unseen: Worlds = sets.subtracting(visited[identity] ?? .empty, from: alike)
    guard !unseen.isEmpty else { return (run, alike) }
    visited[identity] = sets.union(visited[identity] ?? .empty, unseen)
    let siblings: ArraySlice<Node> = next.suffix(next.reversed().prefix { $0.trace == trace }.count)
    if let twin: Int = siblings.firstIndex(where: { $0.identity == identity }) {
      next[twin].worlds = sets.union(next[twin].worlds, unseen)
    } else {
      next.append(
        Node(
          trace: trace, identity: identity, enabled: run.enabled, worlds: unseen,
          witness: (world, run.calls)))
    }
    return (run, alike)
  }

  private func compare(_ run: TraceRun, _ rerun: TraceRun, of trace: [TraceStep], earlier: Node?)
    throws
  {
    func areAlike(_ one: [[LoggedCall]], _ other: [[LoggedCall]]) -> Bool {
      one.elementsEqual(other) { $0.elementsEqual($1) { $0.isAlike($1) } }
    }
    guard areAlike(run.calls, rerun.calls) else {
      throw Nondeterminism(in: "the calls", trace: trace, runs: [run.calls, rerun.calls])
    }
    // The words of a thrown error may hold a fresh value, so only the fact of it is compared.
    guard (run.failure == nil) == (rerun.failure == nil), run.calls.count == trace.count,
      (run.obstacle == nil) == (rerun.obstacle == nil)
    else {
      let what: String =
        run.failure ?? rerun.failure ?? "\(run.obstacle ?? rerun.obstacle, default: "")"
      throw Nondeterminism(in: "whether \(what)", trace: trace, runs: [run.calls])
    }
    if let calls: [[LoggedCall]] = earlier?.witness.calls, !areAlike(calls, run.calls.dropLast()) {
      throw Nondeterminism(
        in: "the calls", trace: trace.dropLast(), runs: [calls, run.calls.dropLast()])
    }
  }

  private func memory(after run: TraceRun, _ move: TraceStep?, _ parent: Node?) -> Int {
    guard harness.snapshot == nil, run.isAppRunning, let move: TraceStep, let parent: Node else {
      return 0
    }
    if case .event = move.action { return parent.identity.memory }
    let experience: Experience = Experience(
      before: parent.identity, move: move, refusals: run.calls.last?.map(\.refusal) ?? [])
    if memories[experience] == nil { memories[experience] = memories.count + 1 }
    return memories[experience] ?? 0
  }

  /// The move with one more disturbance, later than those that it has.
  private func disturbed(_ move: TraceStep, _ run: TraceRun) -> [TraceStep] {
    var interruptions: Int = harness.interruptions
    var firstCall: Int = 1
    for disturbance: Disturbance in move.disturbances {
      if case .event = disturbance {
        interruptions -= 1
        firstCall = disturbance.call
      } else {
        firstCall = disturbance.call + 1
      }
    }
    var additions: [Disturbance] = []
    for (number, call) in zip(1..., run.calls.last ?? []) where number >= firstCall {
      if interruptions > 0 { additions += runner.events.map { .event($0, beforeCall: number) } }
      guard call.prompts > 0 else { continue }
      additions += harness.answers.filter { $0 != .willing }.map {
        .answer($0.user, atCall: number)
      }
    }
    return additions.map { TraceStep(action: move.action, disturbances: move.disturbances + [$0]) }
  }
}
