import TestSupport
import Testing

struct AnswerTests {
  @Test(arguments: [
    ("can token be written when locked", "depends"),
    ("can I save refresh-token while locked", "no"),
    ("can first-run be written before first unlock", "no"),
    ("can refresh-token be deleted while locked", "yes"),
    ("can seed be stored after the passcode is removed", "no"),
    ("does token survive an uninstall", "yes"),
    ("is token lost on uninstall", "no"),
    ("does pin survive turning off the passcode", "depends"),
    ("what happens to seed if the user adds a finger", "no"),
    ("does token keep its value after a restart", "yes"),
    ("does token keep its value after I overwrite it", "no"),
    // The shortest run changes it, but before first unlock the write is dropped.
    ("does first-run keep its value after I overwrite it", "depends"),
    ("does token survive set-passcode then set-passcode", "unreachable"),
    ("is token in iCloud backup", "yes"),
    ("is seed in an encrypted backup", "no"),
    ("does password sync", "yes"),
    ("is token in iCloud Keychain", "no"),
    ("can refresh read token", "yes"),
    ("can the notification extension read token", "depends"),
    ("can the notification extension read token after a restart", "no"),
    ("can the widget read token", "no"),
    ("is first-run visible to the widget", "no"),
    ("can refresh read token before first unlock", "unreachable"),
    ("can pin be read with the passcode", "yes"),
    ("does seed need Face ID", "yes"),
    ("does pin need Face ID", "no"),
    ("does pin prompt", "yes"),
    ("does database prompt when locked", "no"),
    ("does pin prompt in the background", "no"),
    ("can a thief read seed", "no"),
    ("is token safe from a thief", "no"),
  ])
  func aQuestionAndItsFormalWordingGetTheAnswer(question: String, answer: String) throws {
    let json = ask(question).json
    #expect(json.answer.string == answer)
    #expect(ask(try #require(json.understood.string)).json.answer.string == answer)
  }

  @Test func whoListsThoseWhoCanAndWhatTheOthersRestOn() {
    let token = ask("who can read refresh-token").json
    #expect(token.answer.string == "yes")
    #expect(token.adversaries.strings == ["snatcher", "borrower", "passcode-thief", "mdm-admin"])
    let seed = ask("who can read seed").json
    #expect(seed.answer.string == "no" && seed.adversaries.exists && seed.adversaries.all.isEmpty)
    #expect(seed.provisos.all.map(\.kind.string).contains("fresh-contexts"))
  }

  @Test func twoReadingsAreBothAnswered() {
    let json = ask("can token be read after restoring to a new phone").json
    #expect(json.answer.string == "depends")
    #expect(json.readings.all.map(\.answer.string) == ["no", "yes"])
  }

  @Test func stepsThatNoClaimCanHoldAreRefused() {
    for steps in ["restore same-device backup=2", "open token", "read token -> maybe success"] {
      #expect(ask("does token survive \(steps)").code == .badInput)
    }
  }
}
