import Foundation
import KeyproofDocuments
import KeyproofLanguage
import TestSupport
import Testing

private let keychain = "keychain-access-groups"
private let appGroups = "com.apple.security.application-groups"
private let shared = "$(AppIdentifierPrefix)shared"

/// Loads a policy beside an XML file `app` and a binary file `push`.
private func load(_ text: String, app: [String: Any] = [:], push: [String: Any] = [:]) throws
  -> Policy
{
  let folder = try TemporaryFolder(["p": text])
  try folder.write(
    PropertyListSerialization.data(fromPropertyList: app, format: .xml, options: 0), to: "app")
  try folder.write(
    PropertyListSerialization.data(fromPropertyList: push, format: .binary, options: 0), to: "push")
  return try Policy.load(path: folder["p"])
}

/// For each access-group requirement, whether it lets the target in.
private func access(_ policy: Policy) -> [Bool] {
  policy.requirements.filter { $0.kind == "access-group" }
    .map { $0.claims[0].steps[0].step.options?.isOtherApp == false }
}

@Test(arguments: [
  (shared, true), ("${TeamIdentifierPrefix}shared", true), ("ABCDE12345.shared", true),
  ("shared", false), ("OTHER67890.shared", false), ("$(AppIdentifierPrefix).shared", false),
  ("$(AppIdentifierPrefix)app", true), ("group.a", true), ("ABCDE12345.group.a", false),
])
func aGroupMustMatchWithItsPrefix(group: String, isEntitled: Bool) throws {
  let read = try load(
    "entitlements: app\nitems: {a: {group: '\(group)'}}",
    app: [keychain: [shared], "application-identifier": "ABCDE12345.app", appGroups: ["group.a"]])
  #expect(read.items[0].settings.namesGroup)
  #expect(read.items[0].settings.isEntitled == isEntitled)
}

@Test func anItemWithNoGroupLivesInTheFirst() throws {
  let text = "entitlements: app\nitems: {a: , b: {account: a, group: group.a}}"
  let first = try load(text, app: [keychain: ["group.a"]]).items
  #expect(first[0].primaryKey == first[1].primaryKey)
  #expect(!first[0].settings.namesGroup)
  // The application identifier comes before app groups, even where the file leaves it out.
  let later = try load(text, app: [appGroups: ["group.a"]]).items
  #expect(later[0].primaryKey != later[1].primaryKey)
}

@Test(arguments: [
  ("example.com", true), ("Login.Example.org", true), ("example.org", false),
  ("badexample.org", false), ("links.com", false), ("example.com, site-names-app: false", false),
])
func aWebCredentialNeedsItsDomain(domain: String, isEntitled: Bool) throws {
  let read = try policy(
    """
    associated-domains:
      - webcredentials:example.com?mode=developer
      - webcredentials:*.example.org
      - applinks:links.com
    items: {a: {kind: sharedWebCredential, domain: \(domain)}}
    """)
  #expect(read.items[0].settings.isEntitled == isEntitled)
}

@Test func aTargetStandsForItsPromises() throws {
  let read = try load(
    """
    items: {a: {group: \(shared)}, b: {group: group.b}}
    targets:
      push: {runs: locked, prompts: false, reads: a, writes: [a, b], entitlements: push}
      widget: {reads: [b]}
    """, push: [keychain: [shared]])
  #expect(
    read.requirements.map(\.id) == [
      "a/silent/push", "a/access-group/push", "a/writable/push", "a/silent-write/push",
      "b/writable/push", "b/silent-write/push", "b/access-group/push", "b/readable/widget",
    ])
  #expect(read.requirements[0].claims == [.promise(.silent(.device(.locked)), of: 0)])
  #expect(
    read.requirements[3].claims[0].steps.text(read.names())
      == "write a -> success | fails prompts=0")
  #expect(access(read) == [true, false])
  #expect(
    read.requirements[6].origin
      == "The target 'push' uses 'b', which is in the group 'group.b', but 'push' lacks that "
      + "group. Add it to \(appGroups) there.")
}

@Test func accessToAnItemWithNoGroupIsNeverAssumed() throws {
  let reader = "items: {a: }\ntargets:\n  push: {reads: a, entitlements: push}\n"
  let writer = reader + "  main: {writes: a, entitlements: app}\n"
  let both = [keychain: [shared]]
  let perTarget = [keychain: ["$(AppIdentifierPrefix)$(PRODUCT_BUNDLE_IDENTIFIER)"]]
  #expect(try access(load(reader, push: both)) == [false])
  #expect(try access(load(reader + "entitlements: app", app: both, push: both)) == [true])
  #expect(try access(load(reader + "entitlements: app")) == [false])
  #expect(try access(load(writer, app: both, push: both)) == [true, true])
  #expect(try access(load(writer, app: [keychain: ["x", shared]], push: both)) == [false, true])
  #expect(try access(load(writer, app: perTarget, push: perTarget)) == [false, true])
}

@Test func badEntitlementsAreExplained() {
  #expect(
    fault { try load("entitlements: app", app: [keychain: shared]) }
      .hasSuffix("/app': 'keychain-access-groups' must be an array of strings"))
  #expect(
    fault { try load("entitlements: p") }.contains("line 1: the file is not an XML or binary"))
  #expect(fault { try load("entitlements: none") }.hasPrefix("1:15: "))
  #expect(
    fault { try load("entitlements: app\ngroups: []") }
      == "2:1: 'groups' cannot stand beside 'entitlements'")
}

private func granting(_ group: String) -> String {
  "<plist><dict><key>\(appGroups)</key><array><string>\(group)</string></array></dict></plist>"
}

@Test(arguments: [
  "<!-- retired: \(granting("group.old")) -->\n", "<!-- the build writes this <plist> -->",
  "<!-- \(String(repeating: "<dict>", count: 300)) -->", "Executable=/App.app/App\n",
  "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>\n",
])
func whatStandsBeforeThePlistGrantsNothing(preamble: String) throws {
  let folder = try TemporaryFolder([
    "app": preamble + granting("group.né"),
    "p": "entitlements: app\nitems: {a: {group: group.old}, b: {group: group.né}}",
  ])
  #expect(try Policy.load(path: folder["p"]).items.map(\.settings.isEntitled) == [false, true])
}
