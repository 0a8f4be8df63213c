import KeyproofLanguage

/// Something that happens at one of an entry point's calls, which count from 1.
package enum Disturbance: Hashable, Sendable {
  case event(Event, beforeCall: Int)
  case answer(CallOptions.User, atCall: Int)

  package var call: Int {
    switch self {
    case .event(_, let call), .answer(_, let call): call
    }
  }
}

/// One call that the app made.
package struct LoggedCall: Sendable {
  package let function: String
  package let subject: AttributeValue?
  /// Nil for success.
  package let refusal: String?
  package let prompts: Int

  /// The subject is left out, as it may be made up afresh.
  package func isAlike(_ other: LoggedCall) -> Bool {
    function == other.function && refusal == other.refusal && prompts == other.prompts
  }
}

/// Follows one step of a trace: logs its calls, and disturbs them as planned.
package struct Journal {
  let plan: [Disturbance]
  package private(set) var calls: [LoggedCall] = []
  /// A planned event could not happen.
  package private(set) var obstacle: DeviceError?
  /// The state in which the process was killed. Code cannot be stopped half-way, so it runs on,
  /// and this state is put back afterwards.
  package private(set) var stateAtDeath: Simulation?

  package init(plan: [Disturbance]) { self.plan = plan }

  mutating func willCall(on simulation: inout Simulation) {
    guard stateAtDeath == nil else { return }
    for disturbance: Disturbance in plan where disturbance.call == calls.count + 1 {
      switch disturbance {
      case .answer(let answer, _): simulation.answers = [answer]
      case .event(let event, _):
        let ends: Int = simulation.processEnds
        do { try simulation.perform(event) } catch { obstacle = error }
        if simulation.processEnds != ends { stateAtDeath = simulation }
      }
    }
  }

  mutating func didCall(_ call: LoggedCall) {
    if stateAtDeath == nil { calls.append(call) }
  }
}
