import TestSupport
import Testing

struct GroupingTests {
  /// 21 items of three kinds, of which the last kind breaks the promise.
  private static let policy =
    "expect: {safe-from: backup-thief}\nitems:\n"
    + ["aku", "cku", "ak"].flatMap { kind in
      (0..<7).map { "  a-long-name-for-\(kind)-\($0): {accessible: \(kind)}\n" }
    }.joined()

  private func output(_ command: String, _ words: String...) throws -> String {
    let folder = try TemporaryFolder()
    return CommandRun([command, try folder.write(Self.policy)] + words).output
  }

  @Test(arguments: ["text", "markdown"])
  func oneCauseIsToldOnceAndProofsAreCounted(format: String) throws {
    let text = try output("verify", "--format", format)
    #expect(text.ranges(of: "steal backup-thief").count == 1)
    #expect((0..<7).allSatisfy { text.contains("for-ak-\($0)/safe-from") })
    #expect(text.contains("14 proved, 7 violated") && !text.contains("for-aku-0"))
  }

  @Test func proofsComeAfterFailuresWhenTheyAreAskedFor() throws {
    let text = try output("verify", "--proofs")
    #expect(text.hasPrefix("VIOLATED") && text.ranges(of: "\nproved ").count == 14)
  }

  @Test func jsonKeepsEachResultInTheFilesOrder() throws {
    let results = JSON(try output("verify", "--format", "json")).results.all
    #expect(results.map(\.hint.exists) == (0..<21).map { $0 >= 14 })
  }

  @Test func theMatrixGroupsItemsThatBehaveAlike() throws {
    let text = try output("matrix")
    #expect(text.count { $0 == "\n" } <= 90)
    #expect(["aku", "cku", "ak"].allSatisfy { text.contains("for-\($0)-6") })
    #expect(JSON(try output("matrix", "--format", "json")).items.all.count == 21)
  }
}
