import KeyproofLanguage
import KeyproofSimulator

/// Tries every order of the harness's launches, entry points and events, shortest traces first,
/// under every assumption that its device leaves open.
///
/// - Parameters:
///   - harness: The app, and what may happen to it.
///   - maxSteps: The longest trace: by default 30 with a snapshot, and 6 without.
///   - maxStates: The search stops once it has seen about this many.
/// - Returns: What was covered. A bounded result is also printed, so that it is not overlooked.
/// - Throws: `Counterexample`, `Nondeterminism`, or an error about the harness itself.
#if canImport(Darwin)
  @available(*, unavailable, message: "here the app's calls would reach the real keychain")
#endif
@discardableResult
public nonisolated(nonsending) func explore<App>(
  _ harness: Harness<App>, maxSteps: Int? = nil, maxStates: Int = 10_000,
  function: StaticString = #function, filePath: StaticString = #filePath, line: UInt = #line
) async throws -> Coverage {
  let steps: Int = maxSteps ?? (harness.snapshot == nil ? 6 : 30)
  guard steps >= 1, maxStates >= 2, harness.interruptions >= 0 else {
    throw DeviceError("maxSteps must be at least 1, maxStates 2, and interruptions 0")
  }
  let site: CallSite = CallSite(
    function: "\(function)", path: "\(filePath)", line: Int(line))
  let search: AppSearch<App> = try AppSearch(Runner(harness), at: site)
  let coverage: Coverage = try await search.run(maxSteps: steps, maxStates: maxStates)
  if !coverage.isFixedPoint { print("\(filePath):\(line): note: \(coverage)") }
  return coverage
}

/// Runs one trace as `explore` writes it, and checks the invariants after each step.
///
/// - Parameters:
///   - harness: The app. Its events and answers do not limit the trace.
///   - trace: `launch`, `run NAME` and device steps.
///   - assume: Assumptions beyond those that the device pins. Any other is false.
/// - Throws: `Counterexample`, or an error if a step cannot happen.
#if canImport(Darwin)
  @available(*, unavailable, message: "here the app's calls would reach the real keychain")
#endif
public nonisolated(nonsending) func replay<App>(
  _ harness: Harness<App>, _ trace: [String], assume: [String: Bool] = [:]
) async throws {
  let runner: Runner<App> = try Runner(harness)
  let moves: [TraceStep] = try trace.map {
    try TraceStep(parsing: $0, entryPoints: harness.entryPoints.map(\.name))
  }
  var circumstances: Circumstances = harness.start.circumstances
  circumstances.pinned.merge(try Device.pins(assume)) { $1 }
  let world: [Bool] = Unknown.allCases.map { circumstances.answer(to: $0) ?? false }
  // Each prefix has its own run, so that an invariant cannot disturb the steps after it.
  for length: Int in moves.indices.map({ $0 + 1 }) {
    let prefix: [TraceStep] = Array(moves.prefix(length))
    let run: TraceRun = await runner.run(prefix, in: world)
    if let obstacle: DeviceError = run.obstacle {
      throw DeviceError("step \(run.calls.count): \(obstacle)")
    }
    if let failure: String = run.failure {
      throw Counterexample(
        failure, trace: Array(prefix.prefix(run.calls.count)), calls: run.calls, world: world,
        circumstances: harness.start.circumstances, site: nil)
    }
  }
}
