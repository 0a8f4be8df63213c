import Foundation
import KeyproofLanguage
import KeyproofReports
import TestSupport
import Testing

struct ExplainCommandTests {
  private struct Page: Decodable {
    struct Entry: Decodable {
      struct Rule: Decodable { let id: String }

      let id: String
      let kind: String
      let rules: [Rule]
    }

    let explanations: [Entry]
  }

  private func explain(_ id: String) throws -> [Page.Entry] {
    try CommandRun("explain", id, "--format", "json").decoded(as: Page.self).explanations
  }

  @Test func withNoIDItListsTheAssumptions() {
    let run = CommandRun("explain")
    #expect(run.code == .success && run.output.contains("'rules'"))
    for assumption in Assumption.allCases { #expect(run.output.contains(assumption.name)) }
  }

  @Test(arguments: Explanation.Kind.allCases)
  func everyListedNameIsExplainedWithRulesThatExist(kind: Explanation.Kind) throws {
    let all = Explanation.all(kind)
    #expect(try explain(kind.plural).map(\.id) == all.map(\.id))
    for expected in all {
      let found = try #require(try explain(expected.id).first { $0.kind == kind.rawValue })
      #expect(found.id == expected.id && found.rules.map(\.id) == expected.ruleIDs)
    }
  }

  @Test(arguments: [
    (
      "-25308",
      "when-unlocked-class after-first-unlock-class ui-not-allowed background-cannot-prompt"
    ),
    ("-25293", "biometry-locked-out biometry-not-enrolled biometry-not-available prompt-dismissed"),
    ("authFailed", "constraint-needs-passcode invalidated-row proof-not-given context-invalidated"),
    ("-128", "prompt-dismissed"),
    ("-25300", "skip-leaves-out group-needs-entitlement"),
    ("errSecItemNotFound", "no-such-item class-filters-query dead-row-is-absent invalidated-row"),
    ("-34018", "group-needs-entitlement web-credential-needs-domain"),
    ("kLAErrorTouchIDLockout", "biometry-locked-out"),
    ("-1004", "ui-not-allowed background-cannot-prompt"),
  ])
  func aStatusGivesItsCauses(status: String, causes: String) throws {
    let given = try explain(status).flatMap(\.rules).map(\.id)
    #expect(Set(causes.components(separatedBy: " ")).subtracting(given) == [])
    #expect(!given.contains("duplicate-item"))
    for cause in given { #expect(CommandRun("explain", status).output.contains("[\(cause), ")) }
  }

  @Test func anInvalidatedContextIsNoCauseOfInteractionNotAllowed() throws {
    #expect(try !explain("-25308").flatMap(\.rules).map(\.id).contains("context-invalidated"))
  }

  @Test(arguments: [
    ("-4", ["errSecUnimplemented", "systemCancel"]), ("akpu", ["whenPasscodeSetThisDeviceOnly"]),
    ("kSecAccessControlTouchIDAny", ["biometryAny"]), ("MDM-admin", ["mdm-admin"]),
  ])
  func otherSpellingsAreRead(spelling: String, ids: [String]) throws {
    #expect(try explain(spelling).map(\.id) == ids)
  }

  @Test(arguments: [
    ("current-set-die", "did you mean 'current-set-dies'?"), ("25308", "did you mean '-25308'?"),
    ("itemNotFond", "did you mean 'errSecItemNotFound'?"), ("fails", "nothing is called"),
    ("\u{1B}[2J", "For a list"), ("", "For a list"),
  ])
  func anUnknownIDIsBadInput(id: String, message: String) {
    let run = CommandRun("explain", id)
    #expect(run.code == .badInput && run.output.isEmpty)
    #expect(run.errors.contains(message) && !run.errors.contains("\u{1B}"), "\(run.errors)")
  }
}
