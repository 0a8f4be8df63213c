import KeyproofTesting
import Testing

/// The text of the error that `body` throws.
nonisolated(nonsending) func message(of body: nonisolated(nonsending) () async throws -> Void) async
  -> String
{
  do {
    try await body()
    return "nothing was thrown"
  } catch {
    return "\(error)"
  }
}

func counterexample<App>(_ harness: Harness<App>) async throws -> Counterexample {
  try await #require(throws: Counterexample.self) { try await explore(harness) }
}
