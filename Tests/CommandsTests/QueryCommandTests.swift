import TestSupport
import Testing

private let wallet = repository["specs/examples/wallet.yaml"]

struct QueryCommandTests {
  @Test(arguments: [
    ("can wallet-seed be read when locked", "no", [-25308]),
    ("can wallet-seed be read when foreground and biometryReady", "yes", [0]),
    ("can wallet-seed be read when not passcodeSet", "no", [-25300]),
    ("can wallet-seed be read when locked and foreground", "unreachable", []),
    ("can session-token be read when locked", "depends", [0, -25308]),
    ("can wallet-seed be read after remove-passcode then set-passcode", "no", [-25300]),
    ("can wallet-seed be read after lock then backup encrypted", "unreachable", []),
    ("can session-token be read after lock", "yes", [0]),
    ("can session-token be read by forensic-afu", "yes", [0]),
    ("can session-token be read by backup-thief", "no", [-25300]),
  ])
  func queriesAnswerWithTheirStatuses(question: String, answer: String, statuses: [Int]) {
    let json = CommandRun("query", question, "--policy", wallet, "--format", "json").json
    #expect(json.answer.string == answer)
    #expect(json.statuses.value as? [Int] == statuses)
    #expect((json.rules.value as? [Any])?.isEmpty == (answer == "unreachable"))
  }

  @Test func dependsNamesWhatItDependsOn() {
    #expect(
      CommandRun("query", "--accessible", "ck", "--when", "locked").output.hasPrefix(
        "understood: can item be read when locked\ndepends: While `locked` holds, item can be read only when afterFirstUnlock."
      ))
    #expect(
      CommandRun(
        "query", "--accessible", "ak", "--flags", "UserPresence", "--after",
        "remove-passcode then set-passcode"
      )
      .output.contains("only when acl-works-after-new-passcode is true."))
  }

  @Test func anAnswerSaysWhatTheUserCanPresent() {
    func answer(_ flag: String) -> String {
      CommandRun(
        "query", "--accessible", "ak", "--flags", flag, "--when", "foreground and biometryReady"
      ).output
    }
    #expect(answer("userPresence").contains("must present a finger or face, or else the passcode."))
    #expect(answer("biometryAny").contains("must present a finger or face."))
  }

  @Test func expectMakesAnyOtherAnswerFail() {
    #expect(
      CommandRun("query", "--accessible", "ak", "--when", "locked", "--expect", "no").code
        == .success)
    #expect(
      CommandRun("query", "--accessible", "ak", "--when", "locked", "--expect", "yes").code
        == .failure)
  }

  @Test func aThiefsBestTryIsShown() {
    let run = CommandRun("query", "--accessible", "akpu", "--by", "mdm-admin")
    #expect(run.answer == "no" && run.output.contains("mdm-clear-passcode"))
  }
}
