import KeyproofCommands
import TestSupport
import Testing

/// A CI system obeys `##[name]` anywhere in its log, and `::name::` at the start of a line.
struct LogSafetyTests {
  private static let name = "::error ::a ##[error]b ##vso[task.complete]"

  private static let commands: [[String]] = {
    var all = [["import", "dump.json"], ["verify", name], ["verify", "--\(name)"]]
    for words in [["verify", "NEW"], ["diff", "OLD", "NEW"], ["audit", "."]] {
      all += ReportFormat.allCases.map { words + ["--engine=explorer", "--format=\($0)"] }
    }
    let question = "who can read \"\(name)\""
    for words in [["matrix", "NEW"], ["suggest", name], ["query", question], ["scan", "."]] {
      all += [words, words + ["--format=json"]]
    }
    return all
  }()

  @Test(arguments: commands)
  func aNameIsNeverACommand(words: [String]) throws {
    let item = "items: {\"\(Self.name)\": {account: a, expect: {safe-from: backup-thief}"
    let folder = try TemporaryFolder([
      "keyproof.yaml": item + "}}", "NEW": item + "}}",
      "OLD": item + ", accessible: whenUnlockedThisDeviceOnly}}",
      "dump.json": """
      [{"item_class": "kSecClassGenericPassword", "accessible_attribute": "ak", "account": "\(Self.name)"}]
      """,
      "\(Self.name).swift": """
      func keep(_ data: Data) {
        SecItemAdd([kSecClass: kSecClassGenericPassword, kSecAttrAccount: "\(Self.name)",
          kSecValueData: data] as CFDictionary, nil)
      }
      """,
    ])
    let run = try ProcessRun([ProcessRun.keyproof] + words, in: folder.path)
    #expect(
      ["error]b", "error\\]b", "error%5Db"].contains(where: run.text.contains), "\(run.text)")
    #expect(!run.text.contains("##[") && !run.text.contains("##vso["), "\(run.text)")
    let commands = run.text.split(separator: "\n").filter { $0.drop { $0 == " " }.hasPrefix("::") }
    #expect(commands.allSatisfy { words.contains("--format=github") && $0.contains(" file=") })
  }

  @Test func jsonStillHoldsTheName() throws {
    let policy = "items: {\"\(Self.name)\": {expect: {survives: reboot}}}"
    #expect(try CommandRun("verify", on: policy).json.results[0].item.string == Self.name)
  }
}
