import KeyproofCore
import KeyproofLanguage
import KeyproofSimulator

/// How far a search went that found no failure.
public struct Coverage: Sendable, CustomStringConvertible {
  enum Limit {
    case noSnapshot
    case steps
    case states
  }

  /// Distinct states, up to the renaming of fresh values.
  public let stateCount: Int
  public let traceCount: Int
  /// Every trace of up to this many steps is covered.
  public let steps: Int
  let limit: Limit?
  let release: String
  let idleEntryPoints: [String]

  /// No further step leads to a new state of the device, its defaults and notes, and the snapshot.
  /// Longer traces then fail only if the app keeps something that the snapshot leaves out.
  public var isFixedPoint: Bool { limit == nil }

  public var description: String {
    let counts: String = "\(stateCount) states, \(traceCount) traces, iOS \(release)"
    guard let limit: Limit else {
      return "Fixed point over the device, its defaults and the snapshot: no failure (\(counts))."
    }
    let cause: String =
      switch limit {
      case .noSnapshot: "A fixed point needs a snapshot of the app's memory."
      case .steps: "Raise maxSteps, or look for a stored value that grows without end."
      case .states: "Raise maxStates, or look for a stored value that grows without end."
      }
    let idle: String = idleEntryPoints.map { " \($0.cited) never ran." }.joined()
    return "Bounded: no failure in traces of up to \(steps) steps (\(counts)). \(cause)\(idle)"
  }
}

/// A trace that breaks an invariant, throws, or makes a call that keyproof does not support.
/// From `explore`, no trace with fewer steps fails.
public struct Counterexample: Error, CustomStringConvertible {
  public let reason: String
  /// The steps, as `replay` takes them.
  public let trace: [String]
  /// The open assumptions that are true in this trace, as `replay` takes them.
  public let assumptions: [String: Bool]
  /// Swift source that replays the trace. Nil from `replay` itself.
  public let regressionTest: String?
  public let description: String

  init(
    _ reason: String, trace: [TraceStep], calls: [[LoggedCall]], world: [Bool],
    circumstances: Circumstances, site: CallSite?
  ) {
    let assumed: [Assumption] = Assumption.allCases.filter {
      world[$0.question] && circumstances.pinned[$0] != true
    }
    self.reason = reason
    self.trace = trace.map(\.text)
    assumptions = Dictionary(uniqueKeysWithValues: assumed.map { ($0.name, true) })
    regressionTest = site?.regressionTest(trace: self.trace, assuming: assumed.map(\.name))
    var lines: [String] = ["On iOS \(circumstances.releases.text), \(reason.printable):", ""]
    lines += listing(trace, calls)
    lines += assumed.flatMap { ["", "This assumes \($0.name): \($0.meaning)"] }
    if let regressionTest: String { lines += ["", "To keep this as a test:", "", regressionTest] }
    description = lines.joined(separator: "\n") + "\n"
  }
}

/// Two runs of one trace differed in more than fresh values, so the search cannot be trusted.
public struct Nondeterminism: Error, CustomStringConvertible {
  /// The steps, as `replay` takes them.
  public let trace: [String]
  public let description: String

  init(in subject: String, trace: [TraceStep], runs: [[[LoggedCall]]]) {
    self.trace = trace.map(\.text)
    let listings: [String] = runs.map { listing(trace, $0).joined(separator: "\n") }
    description = """
      The app is not deterministic. Two runs of this trace differ in \(subject.printable):

      \(listings.joined(separator: "\n\nand:\n\n"))

      Look for state that outlives the app (a static, a singleton, a file, UserDefaults.standard), \
      a random choice, the order of a Set or Dictionary, or work that an entry point does not await.

      """
  }
}

/// The numbered steps, each with the calls that it made.
private func listing(_ trace: [TraceStep], _ calls: [[LoggedCall]]) -> [String] {
  zip(1..., zip(trace, calls)).flatMap { number, step in
    ["  \(number). \(step.0.text.printable)"]
      + step.1.map { call in
        let subject: String = call.subject.map { " \($0.text.cited)" } ?? ""
        let prompts: String = call.prompts == 0 ? "" : " prompts=\(call.prompts)"
        return "       \(call.function)\(subject) -> \(call.refusal ?? "success")\(prompts)"
      }
  }
}
