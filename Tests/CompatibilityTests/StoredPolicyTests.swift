import TestSupport
import Testing

struct StoredPolicyTests {
  @Test func noneIsMissing() throws { #expect(try storedFiles(in: "Policies").count == 11) }

  @Test(arguments: try storedFiles(in: "Policies"))
  func givesTheVerdictsOfTheRelease(policy: String) throws {
    let run = CommandRun(
      "verify", repository["\(policy).yaml"], "--engine=explorer", "--no-hints", "--format=json")
    // The release had no warning about any of them, so none may be understood only in part.
    try #require(run.errors == "")
    #expect(run.json.warnings.all.map(\.message.string) == [])
    let results = try run.decoded(as: VerifyReport.self).results.map { "\($0.verdict) \($0.id)" }
    let stored = try repository.read("\(policy).verdicts").split(separator: "\n").map(String.init)
    #expect(["exit \(run.code.rawValue)"] + results == stored)
  }
}
