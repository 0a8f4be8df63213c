import Foundation
import TestSupport
import Testing

struct BeliefFilesTests {
  @Test func theBeliefsAreAllFalseAndNothingIsStale() throws {
    let project = try TemporaryFolder(
      policy: repository.read("specs/beliefs.yaml"))
    let output = CommandRun(
      "verify", project["keyproof.yaml"], "--engine=explorer", "--counterexamples", project["found"]
    )
    let found = try project.texts(below: "found").mapValues {
      $0.replacing("  policy: \"../keyproof.yaml\"\n", with: "")
    }
    #expect(found.count >= 10 && output.text.contains("\n\(found.count) violated. "))
    #expect(try repository.texts(below: "counterexamples") == found, "Run `make counterexamples`.")

    CommandRun("gen-tests", repository["counterexamples"], "--output", project["Tests"])
    let committed = try repository.texts(below: "Tests/PolicyTestingTests/Beliefs")
    #expect(try project.texts(below: "Tests") == committed, "Run `make counterexamples`.")
  }
}
