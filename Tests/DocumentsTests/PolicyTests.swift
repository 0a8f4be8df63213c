import KeyproofDocuments
import KeyproofLanguage
import Testing

@Test func requirementsKeepTheFilesOrderAndText() throws {
  let read = try policy(
    """
    properties:
      outcome: {after: read no -> fails, description: Why.}
      all:
        for-any: X
        given: hasACL(X)
        expect: {unreadable: locked, needs: no}
    items:
      no:
        flags: [TouchIDAny, or, devicePasscode]
        expect:
          survives: [reboot, lock  then unlock]
          readable: Foreground
      null:
    accept: {no/readable/Foreground: Known., null/valid: Known.}
    """)
  #expect(
    read.requirements.map { "\($0.id) \($0.kind) \($0.location) \($0.claims.count)" } == [
      "outcome always p:2:3 1", "all expect p:3:3 2", "no/survives/reboot survives p:11:18 1",
      "no/survives/lock  then unlock survives p:11:26 1",
      "no/readable/Foreground readable p:12:17 1",
    ])
  #expect(read.items.map(\.name) == ["no", "null"])
  #expect(read.items[0].settings.protection.flags == [.biometryAny, .or, .devicePasscode])
  #expect(read.items[1].settings == ItemSettings())
  #expect(read.requirements[0].origin == "Why.")
  #expect(
    read.requirements[1].claims[1] == .promise(.needs(0), of: 2, selection: .setting(.hasACL, 2)))
  #expect(read.waivers.map(\.id) == ["no/readable/Foreground", "null/valid"])
}

@Test func overridesWinBeforeFlagsAreChecked() throws {
  let text = "ios: 8-10\nassume: {delete-prompts: yes}\nitems: {a: {flags: companion}}"
  let overrides = Overrides(
    releases: Release(18)...Release(18), assumptions: [.deletePrompts: false], opensDisputed: true)
  #expect(
    try policy(text, overrides).circumstances
      == Circumstances(
        releases: Release(18)...Release(18), pinned: [.deletePrompts: false], opensDisputed: true))
  #expect(try policy("ios: 11.10").circumstances.releases.lowerBound == Release(11, 10))
}

@Test func aPolicyWithoutPromisesLoadsButCannotBeVerified() throws {
  let read = try policy("items:\n  a: {expect: {readable: []}}")
  #expect(fault { try read.requireSomethingToCheck() }.hasPrefix("2:3: the policy has nothing"))
}

@Test func tenThousandItemsLoad() throws {
  let items = (0..<10_000).map { "  i\($0): {expect: {unreadable: alive(i\(9_999 - $0))}}\n" }
  let read = try policy("items:\n" + items.joined())
  #expect(read.requirements.count == 10_000)
  #expect(read.requirements.last?.claims == [.promise(.unreadable(.item(.alive, 0)), of: 9_999)])
}

@Test(arguments: [
  ("version: 2\nnew: x", "1:10: unknown version '2'; this keyproof reads version 1"),
  ("itmes: {}", "1:1: unknown key 'itmes'; did you mean 'items'?"),
  ("- a", "1:1: expected a policy as 'key: value' pairs, found a list"),
  ("ios: 15-19", "1:9: iOS 19 is not modelled; the releases are 8 to 18, and 26"),
  ("ios: 18-15", "1:6: the range '18-15' runs backwards; did you mean '15-18'?"),
  (
    "assume: {delete-prompt: true}",
    "1:10: unknown assumption 'delete-prompt'; did you mean 'delete-prompts'?"
  ),
  ("assume: {delete-prompts: maybe}", "1:26: expected true or false, found 'maybe'"),
  ("items: {'': {}}", "1:9: a name cannot be empty"),
  (
    "items: {a: {accessible: whenUnlockd}}",
    "1:25: unknown class 'whenUnlockd'; did you mean 'whenUnlocked'?"
  ),
  (
    "items:\n  a:\n    flags:",
    "3:11: 'flags' has no value; leave it out for no ACL, or write [] for an empty one"
  ),
  (
    "items: {a: {flags: [watch]}}",
    "1:21: the flag 'companion' needs iOS 18, but iOS 15 is checked; raise 'ios'"
  ),
  (
    "ios: 8\nitems: {a: {kind: secureEnclaveKey}}",
    "2:19: the kind 'secureEnclaveKey' needs iOS 9, but iOS 8 is checked; raise 'ios'"
  ),
  ("items: {a: {readable: locked}}", "1:13: 'readable' is a promise; put it under 'expect'"),
  (
    "items: {a: {kind: appAttestKey, domain: x.org}}",
    "1:33: 'domain' is only for 'kind: sharedWebCredential'; an appAttestKey takes 'kind', 'source' or 'expect'"
  ),
  ("items: {a: {kind: sharedWebCredential}}", "1:12: the key 'domain' is missing"),
  (
    "items: {a: {kind: sharedWebCredential, flags: []}}",
    "1:40: 'flags' does not apply to a sharedWebCredential, which takes 'kind', 'domain', 'account', 'site-names-app', 'source' or 'expect'"
  ),
  (
    "items: {a: {expect: {silent: }}}",
    "1:22: 'silent' has no value; give one, or leave the key out"
  ),
  (
    "items: {a: {expect: {silent: [grace, grace]}}}",
    "1:38: 'a/silent/grace' is promised twice; it is first on line 1"
  ),
  ("items: {a: {expect: {needs: a}}}", "1:29: an item cannot need itself"),
  (
    "items: {a: {expect: {needs: b}}, b: {account: a}}",
    "1:29: 'a' cannot need 'b': they are one row"
  ),
  (
    "items: {a: {expect: {survives: lock then read a -> maybe 0}}}",
    "1:42: 'maybe' is only for the steps of a scenario"
  ),
  (
    "items: {a: {expect: {survives: restore new-device backup=1}}}",
    "1:32: 'backup=1' counts the backups of these steps, which have made 0"
  ),
  (
    "items: {a: {expect: {lost-by: transfer then switch-device old=2}}}",
    "1:45: 'old=2' counts the phones that these steps leave behind, so far 1"
  ),
  (
    "properties: {p: {after: evaluate companion -> 0}}",
    "1:25: the policy 'companion' needs iOS 18, but iOS 15 is checked; raise 'ios'"
  ),
  (
    "properties: {p: {after: lock}}",
    "1:14: a property needs 'always', 'never' or 'possible', or an 'after' that ends in a call with '-> OUTCOME'"
  ),
  (
    "properties: {p: {always: true, never: true}}",
    "1:32: 'never' cannot stand beside 'always'; write two properties"
  ),
  ("properties: {p: {expect: {silent: true}}}", "1:18: 'expect' here needs 'for-any'"),
  ("properties: {p: {for-any: X, expect: {}}}", "1:30: 'expect' holds no promise"),
  (
    "properties: {p: {for-any: X, given: locked, expect: {silent: true}}}",
    "1:37: beside promises, 'given' may ask only about settings (class, kind, has, hasACL, synchronizable), not 'locked'"
  ),
  (
    "properties: {p: {for-any: X, always: true}, q: {never: alive(X)}}",
    "1:62: unknown item 'X'; no items are declared"
  ),
  (
    "items: {X: }\nproperties: {p: {for-any: X, always: true}}",
    "2:27: 'X' is already an item; give 'for-any' another name"
  ),
  (
    "properties: {safe: {always: true}}\naccept: {safe: }",
    "2:10: give the reason why this result is accepted"
  ),
])
func aBadPolicyIsExplained(text: String, expected: String) {
  #expect(fault { try policy(text) } == expected)
}

@Test(arguments: [
  ("owner: locked and oops", "1:19"),
  ("owner: &a \"locked\\tand\\x20\\u0067race or oops\"", "1:41"),
  ("items: {\"e\u{301}🔑\": }\nowner: 'alive(''e\u{301}🔑'') or oops'", "2:27"),
  ("owner: >- # why\n  locked and\n    oops", "3:5"),
  ("owner: locked\r\n  and oops", "2:7"),
  ("owner: locked and # no more", "1:18"),
])
func anErrorInsideAScalarHasItsColumn(text: String, place: String) {
  #expect(fault { try policy(text) }.hasPrefix("\(place): "))
}
