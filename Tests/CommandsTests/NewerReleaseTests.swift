import TestSupport
import Testing

struct NewerReleaseTests {
  private static let items = "items: {x: {expect: {survives: reboot}}}"
  private static let warning = "iOS 27 is newer than this keyproof knows"

  @Test(arguments: ["17-27", "27", "26.2-27.1"])
  func verifyPassesWithAWarning(releases: String) throws {
    let run = try CommandRun("verify", on: "ios: \(releases)\n\(Self.items)")
    #expect(run.code == .success)
    #expect(run.json.warnings.all.map(\.kind.string) == ["newer-ios"])
  }

  @Test func otherCommandsAndTheFlagWarnToo() throws {
    let policy = "ios: 17-27\n\(Self.items)"
    let folder = try TemporaryFolder()
    let runs = [
      try CommandRun("matrix", on: policy), try CommandRun("suggest", "x", on: policy),
      try CommandRun("query", "does x survive reboot", on: policy),
      try CommandRun("verify", "--ios", "17-27", on: Self.items),
      CommandRun("replay", try folder.write("ios: 27\nsteps: [icloud-to-new-phone]")),
    ]
    for run in runs { #expect(run.code == .success && run.errors.contains(Self.warning)) }
    #expect(runs[0].json.ios.string == "17-26")
  }

  @Test(arguments: ["28-27", "17-22"])
  func aRangeThatCannotBeIsStillRefused(releases: String) throws {
    #expect(try CommandRun("verify", on: "ios: \(releases)\n\(Self.items)").code == .badInput)
  }
}
