import Foundation
import KeyproofCore
import KeyproofLanguage
import TestSupport
import Testing

private let names = Names(items: ["pin", "key (old)", "my token", "then"])

private func condition(_ text: String) throws -> Condition {
  try Condition(parsing: text, names: names)
}

private func steps(_ text: String) throws -> [ScriptedStep] {
  var names = names
  return try [ScriptedStep](parsing: text, names: &names)
}

private func query(_ text: String) throws -> Query {
  var names = names
  return try Query(parsing: text, names: &names)
}

@Test func applesSpellingsAreRead() throws {
  for text in ["akpu", "WhenPasscodeSet", "kSecAttrAccessibleWhenPasscodeSetThisDeviceOnly"] {
    #expect(try Accessibility(parsing: text) == .whenPasscodeSetThisDeviceOnly)
  }
  for text in [".biometryAny", "TOUCHIDANY", "kSecAccessControlTouchIDAny"] {
    #expect(try AccessFlag(parsing: text) == .biometryAny)
  }
  #expect(try AccessFlag(parsing: "watch") == .companion)
  #expect(try ItemKind(parsing: "kSecClassKey") == .key)
  for text in ["kLAErrorBiometryLockout", "touchIDLockout", "LAError.biometryLockout", "-8"] {
    #expect(Status.matching(text) == [.biometryLockout])
  }
  #expect(Status.matching("itemNotFound") == [.errSecItemNotFound])
  #expect(Status.matching("-4") == [.errSecUnimplemented, .systemCancel])
  #expect(Status.matching("errSecUserCancel").isEmpty)
  #expect(try Release.range(parsing: "11.3 - 18.3.1") == Release(11, 3)...Release(18, 3))
}

@Test func operatorsBindAsDocumented() throws {
  let (a, b, c) = (Condition.device(.locked), Condition.device(.grace), Condition.constant(true))
  #expect(try condition("not locked == grace") == .not(.iff(a, b)))
  #expect(try condition("not locked and grace or true") == .or(.and(.not(a), b), c))
  #expect(try condition("locked or grace and true") == .or(a, .and(b, c)))
  #expect(try condition("locked implies grace implies true") == .implies(a, .implies(b, c)))
  #expect(try condition("locked or grace implies true") == .implies(.or(a, b), c))
  #expect(try condition("status(pin) == fails") == .not(.status(0, .errSecSuccess)))
  #expect(try condition("has(pin, or) OR Locked") == .or(.setting(.has(.or), 0), a))
}

@Test func oddNamesNeedNoQuotesWhereTheyAreClear() throws {
  #expect(try condition("alive(key (old))") == .item(.alive, 1))
  #expect(try condition("alive( 'my token' )") == .item(.alive, 2))
  #expect(
    try steps("read my token ui=fail then add then then find pin->0") == [
      ScriptedStep(.call(.read, 2, CallOptions(ui: .fail))), ScriptedStep(.call(.add, 3)),
      ScriptedStep(.call(.find, 0), expecting: .success),
    ])
}

@Test func contextsAreNumberedAsTheyAppear() throws {
  var names = Names(items: ["pin"], contexts: ["old"])
  let read = try [ScriptedStep](parsing: "read pin context=new then invalidate old", names: &names)
  #expect(read.map(\.step.context) == [1, 0])
  #expect(names.contexts == ["old", "new"])
}

@Test func queriesAreReadLeniently() throws {
  #expect(
    try query("Can item pin be read by a snatcher?") == Query(item: 0, form: .by([.snatcher])))
  #expect(try query("can my token be read by passcode thief").form == .by([.passcodeThief]))
  #expect(
    try query("can pin be read when locked ?").form
      == .attempt(Query.Attempt(.read, .when(.device(.locked)))))
  #expect(
    try query("can pin be read after reboot").form
      == .attempt(Query.Attempt(.read, .after([ScriptedStep(.reboot)]))))
  var names = Names(items: ["x", "item"])
  #expect(try Query(parsing: "can item be read when true", names: &names).item == 1)
}

@Test(arguments: [
  ("", "0: expected a condition, but the text ends"),
  ("lockd", "0: unknown word 'lockd'; did you mean 'locked'?"),
  (
    "locked adn grace",
    "7: expected 'and', 'or', 'implies' or the end, found 'adn'; did you mean 'and'?"
  ),
  ("locked && grace", "7: unknown operator '&&'; did you mean 'and'?"),
  ("(locked", "7: expected 'and', 'or', 'implies' or ')', but the text ends"),
  ("alive(pni)", "6: unknown item 'pni'; did you mean 'pin'?"),
  ("alive()", "6: expected an item's name, found ')'"),
  ("alive(\"pin)", "6: this quote is never closed"),
  ("pin", "0: 'pin' is an item, not a condition; did you mean 'alive(pin)'?"),
  ("status(pin)", "11: expected == or != after 'status(...)', but the text ends"),
  (
    "status(pin) == itemNotFond",
    "15: unknown status 'itemNotFond'; did you mean 'errSecItemNotFound'?"
  ),
  ("locked == grace == true", "16: comparisons do not chain; add brackets"),
  ("has(pin, TouchIDAnny)", "9: unknown flag 'TouchIDAnny'; did you mean 'touchIDAny'?"),
  ("\u{1B}[2J", "0: expected a condition, found '\\u{1B}'"),
])
func aBadConditionIsExplained(text: String, expected: String) {
  #expect(fault { try condition(text) } == expected)
}

@Test(arguments: [
  ("rebot", "0: unknown step 'rebot'; did you mean 'reboot'?"),
  ("lock then", "9: expected a step, but the text ends"),
  ("lock breifly", "5: expected 'then' or the end, found 'breifly'; did you mean 'briefly'?"),
  ("wait 30", "5: expected a whole duration such as 30s, 5m, 2h or 1d, found '30'"),
  ("wait 99999999999999999999d", "5: a duration may be at most 10000d"),
  ("fail-biometry 0", "14: expected a whole number from 1 to 1000000, found '0'"),
  ("backup", "6: expected 'encrypted', 'unencrypted' or 'icloud', but the text ends"),
  ("read", "4: expected an item's name, but the text ends"),
  ("read pin success", "9: expected '->', 'then' or the end, found 'success'"),
  ("read pin accessible=ak", "9: the option 'accessible' means nothing on 'read'"),
  ("read pin ui=fail ui=skip", "17: 'ui' is given twice"),
  ("read pin contxt=a", "9: unknown option 'contxt'; did you mean 'context'?"),
  ("read pin -> 0 count=1", "14: 'count' is only for the outcome of 'list'"),
  ("read pin -> 0 ui=fail", "14: the option 'ui' goes before '->'"),
  ("lock ui=fail", "5: 'lock' takes no options"),
  ("lock -> fails", "5: 'lock' is not a call, so it has no outcome"),
])
func aBadStepIsExplained(text: String, expected: String) {
  #expect(fault { try steps(text) } == expected)
}

@Test func whatIsPrintedParsesBack() throws {
  var dice = SeededRandom(seed: 1)
  let names = Names(items: awkwardNames, contexts: awkwardNames)
  for _ in 0..<1_000 {
    let condition = dice.condition(items: names.items.count, depth: 4)
    #expect(try Condition(parsing: condition.text(names), names: names) == condition)
    let steps = (0...dice.below(3)).map { _ in dice.step(names) }
    var after = names
    #expect(try [ScriptedStep](parsing: steps.text(names), names: &after) == steps)
    #expect(after == names)
    #expect(steps.text(names).printable == steps.text(names))
  }
}

@Test func mangledTextIsRefusedOrPrintsBack() throws {
  var dice = SeededRandom(seed: 2)
  let start = Names(items: ["pin", "a b", "x)"], contexts: ["c"])
  var accepted = 0
  for _ in 0..<4_000 {
    let samples = [
      dice.condition(items: 3, depth: 2).text(start), dice.step(start).text(start),
      "can pin be read by a snatcher?",
    ]
    let text = dice.mangle(dice.pick(samples))
    var names = start
    _ = try? Query(parsing: text, names: &names)
    if let steps = try? [ScriptedStep](parsing: text, names: &names) {
      accepted += 1
      #expect(try [ScriptedStep](parsing: steps.text(names), names: &names) == steps)
    }
    do {
      let condition = try Condition(parsing: text, names: names)
      #expect((try? Condition(parsing: condition.text(names), names: names)) == condition)
    } catch {
      #expect((0...text.count).contains(error.offset))
      #expect(error.message.printable == error.message)
    }
  }
  #expect(accepted > 10)
}

@Test func theLargestConditionsFitASmallStack() async {
  let texts = [
    String(repeating: "(", count: 48) + "alive(pin)" + String(repeating: ")", count: 48),
    String(repeating: "locked and (", count: 47) + "grace" + String(repeating: ")", count: 47),
    String(repeating: "not ", count: 47) + "locked",
    Array(repeating: "alive(pin)", count: 1_000).joined(separator: " or "),
  ]
  let survivors = await withCheckedContinuation { continuation in
    let thread = Thread {
      let count = texts.count { text in
        guard let parsed = try? condition(text) else { return false }
        return (try? condition(parsed.renumbered { $0 }.text(names))) == parsed
      }
      continuation.resume(returning: count)
    }
    thread.stackSize = 256 << 10
    thread.start()
  }
  #expect(survivors == texts.count)
}

@Test func largerConditionsAreRefused() {
  let deep = "a condition may nest at most 48 deep"
  #expect(fault { try condition(String(repeating: "(", count: 10_000)) } == "48: \(deep)")
  #expect(fault { try condition(String(repeating: "not ", count: 9_999) + "true") }.hasSuffix(deep))
  #expect(
    fault { try condition(String(repeating: "true implies ", count: 99) + "true") }.hasSuffix(deep))
  #expect(
    fault { try condition(String(repeating: "true and ", count: 10_000) + "true") }
      == "9000: a condition may have at most 1000 words")
}
