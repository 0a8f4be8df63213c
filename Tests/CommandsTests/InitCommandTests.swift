import TestSupport
import Testing

struct InitCommandTests {
  @Test func theStarterHoldsAndIsNeverWrittenOverAFile() throws {
    let folder = try TemporaryFolder()
    let path = folder["keyproof.yaml"]
    #expect(CommandRun(["init", path]).code == .success)
    #expect(CommandRun(["verify", path, "--engine", "explorer"]).code == .success)
    let mine = try folder.write("mine", to: "mine.yaml")
    #expect(CommandRun(["init", mine]).code == .badInput)
    #expect(try folder.read("mine.yaml") == "mine")
  }
}
