import TestSupport
import Testing

struct StoredCounterexampleTests {
  @Test func thereIsOneForEachResultOfTheFaultyPolicy() throws {
    let violated = try repository.read("\(version1)/Policies/faulty.verdicts")
      .split(separator: "\n").count { $0.hasPrefix("violated ") }
    #expect(try storedFiles(in: "Counterexamples").count == violated && violated == 19)
  }

  @Test(arguments: try storedFiles(in: "Counterexamples"))
  func reproduces(file: String) {
    let run = CommandRun("replay", repository["\(file).yaml"])
    #expect(run.code == .success && run.output.contains("  reproduced: "), "\(run.text)")
  }

  @Test(arguments: try storedFiles(in: "Counterexamples"), ["policy", "refutation"])
  func becomesATest(file: String, form: String) throws {
    let folder = try TemporaryFolder()
    let run = CommandRun(
      "gen-tests", repository["\(file).yaml"], "--form", form, "--output", folder.path)
    #expect(run.code == .success && run.errors.isEmpty, "\(run.text)")
    #expect(try folder.names().count == 1)
  }
}
