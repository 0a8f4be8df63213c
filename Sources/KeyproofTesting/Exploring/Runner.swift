import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference
import KeyproofSimulator

/// What came of running one trace.
struct TraceRun {
  /// The calls of each step that was taken.
  var calls: [[LoggedCall]] = []
  /// Why the last of those steps could not happen.
  var obstacle: DeviceError?
  /// What the last of those steps broke.
  var failure: String?
  var facts: [StatePart] = []
  var isAppRunning: Bool = false
  /// The app or an invariant has seen in which order items were added.
  var hasSeenOrder: Bool = false
  /// What can happen next.
  var enabled: [TraceStep.Action] = []
  /// The last step and the invariants go the same way in every world that gives these answers.
  var answersUsed: [WorldConstraint] = []
}

/// Runs traces, each on a fresh device with a fresh app.
struct Runner<App> {
  let harness: Harness<App>
  let events: [Event]
  /// Whether the order of adds is among a run's facts. It multiplies the states.
  var notesOrder: Bool = false
  private let conditions: [String: Condition]

  init(_ harness: Harness<App>) throws(DeviceError) {
    self.harness = harness
    var conditions: [String: Condition] = [:]
    for entry: Harness<App>.EntryPoint in harness.entryPoints {
      guard conditions[entry.name] == nil else {
        throw DeviceError("two entry points are called \(entry.name.cited)")
      }
      conditions[entry.name] = try Condition(aboutPhone: entry.condition ?? "locked or not locked")
    }
    self.conditions = conditions
    events = try harness.events.map { text throws(DeviceError) in try Event(parsing: text) }
  }

  /// `world` answers each of `Unknown.allCases`. Invariants are judged only after the last step.
  nonisolated(nonsending) func run(_ trace: [TraceStep], in world: [Bool]) async -> TraceRun {
    var start: Simulation = harness.start
    start.endProcess()
    start.hasShownOrder = false
    start.platform = Self.platform(for: world)
    let device: Device = Device(start)
    device.core.startWatching()
    var run: TraceRun = await withCurrent(device, exclusive: harness.isExclusive) {
      var run: TraceRun = TraceRun()
      var app: App?
      for move: TraceStep in trace where run.obstacle == nil && run.failure == nil {
        if run.calls.count == trace.count - 1 {
          device.core.access { $0.platform = Self.platform(for: world) }
        }
        await take(move, &app, on: device, into: &run)
      }
      if run.obstacle == nil && run.failure == nil { await judge(app, on: device, into: &run) }
      let oracle: Oracle = device.core.access { $0.platform.oracle }
      run.answersUsed = [oracle.fixed, oracle.branch]
      return run
    }
    if let fault: String = device.core.stopWatching().first { run.failure = fault }
    return run
  }

  /// An open question reads as false, and the oracle notes that it was asked.
  private static func platform(for world: [Bool]) -> Platform {
    let platform: Platform = Platform(world: [])
    for question: Int in world.indices where world[question] {
      platform.oracle.fixed[question] = true
    }
    return platform
  }

  private nonisolated(nonsending) func take(
    _ move: TraceStep, _ app: inout App?, on device: Device, into run: inout TraceRun
  ) async {
    let ends: Int = device.core.access { simulation in
      simulation.promptCount = 0
      simulation.answers = []
      run.obstacle = obstacle(to: move.action, in: simulation, isAppRunning: app != nil)
      return simulation.processEnds
    }
    guard run.obstacle == nil else { return run.calls.append([]) }
    device.core.exchangeJournal(for: Journal(plan: move.disturbances))
    var thrown: (any Error)?
    do { try await act(move.action, &app, on: device) } catch { thrown = error }
    await device.core.waitForReplies()
    let journal: Journal? = device.core.exchangeJournal(for: nil)
    run.calls.append(journal?.calls ?? [])
    run.obstacle = journal?.obstacle
    if let thrown: any Error, journal?.stateAtDeath == nil {
      run.failure = "\(move.text.cited) threw: \(thrown)"
    }
    guard device.core.access({ $0.processEnds }) != ends else { return }
    // A killed process runs no deinit, so whatever one does here is undone.
    let state: Simulation = journal?.stateAtDeath ?? device.core.access { $0 }
    app = nil
    device.core.access { $0 = state }
  }

  private nonisolated(nonsending) func act(
    _ action: TraceStep.Action, _ app: inout App?, on device: Device
  ) async throws {
    switch action {
    case .event(let event): try device.core.access { try $0.perform(event) }
    case .launch: app = try await harness.launch(device)
    case .run(let name):
      guard var running: App = app else { return }
      try await harness.entryPoints.first { $0.name == name }?.body(&running, device)
      app = running
    }
  }

  private nonisolated(nonsending) func judge(
    _ app: App?, on device: Device, into run: inout TraceRun
  )
    async
  {
    let state: Simulation = device.core.access { $0 }
    let actions: [TraceStep.Action] =
      [.launch] + harness.entryPoints.map { .run(entryPoint: $0.name) } + events.map { .event($0) }
    run.isAppRunning = app != nil
    run.enabled = actions.filter { isEnabled($0, in: state, isAppRunning: app != nil) }
    run.facts = state.facts(withOrder: notesOrder)
    run.hasSeenOrder = state.hasShownOrder
    guard let app: App else { return }
    var memory: StatePart = StatePart("the snapshot")
    if let snapshot: Any = await harness.snapshot?(app) { memory.note(reflecting: snapshot) }
    run.facts.append(memory)
    for invariant: Harness<App>.Invariant in harness.invariants where run.failure == nil {
      device.core.access { $0 = state }
      do {
        let holds: Bool = try await invariant.holds(app, device)
        if !holds { run.failure = "the invariant \(invariant.name.cited) is broken" }
      } catch {
        run.failure = "the invariant \(invariant.name.cited) threw: \(error)"
      }
      await device.core.waitForReplies()
      if device.core.access({ $0.hasShownOrder }) { run.hasSeenOrder = true }
    }
  }

  private func isEnabled(_ action: TraceStep.Action, in state: Simulation, isAppRunning: Bool)
    -> Bool
  {
    switch action {
    case .launch: !isAppRunning
    case .run(let name): isAppRunning && conditions[name].map(state.holds) == true
    case .event(let event): state.obstacle(to: event) == nil
    }
  }

  private func obstacle(to action: TraceStep.Action, in state: Simulation, isAppRunning: Bool)
    -> DeviceError?
  {
    if isEnabled(action, in: state, isAppRunning: isAppRunning) { return nil }
    let reason: String =
      switch action {
      case .launch: "the app is already running"
      case .run: isAppRunning ? "its condition does not hold" : "the app is not running"
      case .event(let event): state.obstacle(to: event)?.rawValue ?? ""
      }
    return DeviceError("\(TraceStep(action: action).text.cited) cannot happen: \(reason)")
  }
}
