import KeyproofDocuments
import KeyproofLanguage
import TestSupport
import Testing

@Suite struct AppDataReaderTests {
  @Test(arguments: [
    (
      "x: {kind: file, flags: []}",
      "'flags' does not apply to a file, which takes 'kind', 'accessible', 'place', 'excluded-from-backup', 'group', 'source' or 'expect'"
    ),
    (
      "x: {place: caches}",
      "'place' is only for 'kind: file'; a genericPassword takes 'kind', 'accessible', 'flags'"
    ),
    (
      "x: {kind: userDefaults, accessible: none}",
      "which takes 'kind', 'group', 'source' or 'expect'"
    ),
    ("x: {kind: appAttestKey, group: g}", "does not apply to an appAttestKey"),
    ("x: {kind: file, accessible: whenUnlocked}", "expected 'complete', 'completeUnlessOpen'"),
    ("x: {kind: file, place: tmp}", "expected 'documents' or 'caches'"),
    ("x: {expect: {survives: open x}}", "'open' is only for a file, and 'x' is a genericPassword"),
    ("x: {kind: file, expect: {survives: read x ui=skip}}", "the option 'ui' means nothing here"),
  ])
  func aKeyThatDoesNotFitItsKindIsRefused(item: String, cause: String) throws {
    let error = try #require(message { try Policy.parse("items:\n  y: {}\n  \(item)", file: "p") })
    #expect(error.hasPrefix("p:3:") && error.contains(cause), "\(error)")
  }

  @Test(arguments: [
    ("type: widgit", "did you mean 'widget'? It must be 'app', 'notification-service'"),
    ("type: widget, prompts: true", "'prompts' cannot be true"),
    ("if-absent: {z: discard}", "unknown item 'z'"),
    ("if-absent: {}", "names no item; write 'ITEM: STEPS' under it, for 'token'"),
    ("if-absent: discard", "expected 'ITEM: STEPS' pairs"),
    ("if-absent: {token: }", "a reaction has 1 to 100 steps"),
    ("if-absent: {token: delete nothing}", "unknown item 'nothing'"),
    ("if-absent: {token: reboot}", "'reboot' is not the app's to do"),
    ("if-absent: {token: delete token -> success}", "leave out '->'"),
    ("part-of: nobody", "unknown target 'nobody'"),
    ("type: widget, part-of: app", "share its defaults with 'group'"),
  ])
  func aFaultyTargetIsRefused(keys: String, cause: String) throws {
    let policy = "items: {token: {}}\ntargets:\n  app: {type: app}\n  t: {\(keys)}"
    let error = try #require(message { try Policy.parse(policy, file: "p") })
    #expect(error.hasPrefix("p:4:") && error.contains(cause), "\(error)")
  }

  @Test(arguments: [
    ("NSFileProtectionComplete", FileClass.complete), (".completeFileProtection", .complete),
    ("FileProtectionType.completeUnlessOpen", .completeUnlessOpen),
    ("NSFileProtectionNone", .unprotected),
    ("noFileProtection", .unprotected), ("None", .unprotected),
    ("completeFileProtectionUntilFirstUserAuthentication", .completeUntilFirstUserAuthentication),
  ])
  func aFileClassHasApplesSpellings(text: String, meant: FileClass) throws {
    #expect(try FileClass(parsing: text) == meant)
  }

  @Test func aGroupThatTheAppLacksIsRefused() {
    let error = message {
      try Policy.parse("groups: [a]\nitems: {x: {kind: file, group: b}}", file: "p")
    }
    #expect(error?.contains("not entitled to the group 'b'") == true)
  }

  @Test func aCopyOfADefaultTakesNoDeclaredName() throws {
    let policy = try Policy.parse(
      """
      items: {flag: {kind: userDefaults}, w.flag: {}}
      targets: {w: {type: widget, reads: flag}}
      properties: {p: {for-any: X, always: alive(X)}}
      """, file: "p")
    #expect(policy.items.map(\.name) == ["flag", "w.flag", "w.flag-own"])
    #expect(policy.declaredIndices == 0..<2)
    #expect(policy.requirements.last?.claims[0].items == [3])
  }

  @Test(arguments: [
    ("kind: file, accessible: completeUnlessOpen", "if-unreadable", ["write-in-place"]),
    ("kind: file, accessible: complete", "if-unreadable", []),
    ("synchronizable: true", "if-absent", ["not-synced-yet"]),
    ("synchronizable: false", "if-absent", []),
  ])
  func aWriteThatCanDoMoreThanItsResultSaysGetsAWarning(
    settings: String, key: String, kinds: [String]
  ) throws {
    let text = "items: {x: {\(settings)}}\ntargets: {t: {\(key): {x: write x}}}"
    #expect(try Policy.parse(text, file: "p").warnings.map(\.kind) == kinds)
  }

  @Test func anExtensionsOwnFirstRunGetsAWarning() throws {
    let text =
      "items: {f: {kind: userDefaults}, x: {}}\ntargets: {s: {type: share, if-absent: {f: delete x then write f}}}"
    #expect(try Policy.parse(text, file: "p").warnings.map(\.kind) == ["own-first-run"])
  }

  @Test(arguments: [
    ("", "type: share", ["unshared-file", "own-first-run"]), ("", "type: app", []),
    (", place: caches", "type: app", ["purged-trigger"]),
  ])
  func aFileThatSetsOffAWipeMayGetAWarning(place: String, type: String, kinds: [String]) throws {
    let text =
      "items: {f: {kind: file\(place)}, x: {}}\ntargets: {t: {\(type), if-absent: {f: delete x then write f}}}"
    #expect(try Policy.parse(text, file: "p").warnings.map(\.kind) == kinds)
  }

  @Test func anExtensionThatUsesAnUnsharedFileGetsAWarning() throws {
    let policy = try Policy.parse(
      """
      items: {a: {kind: file}, b: {kind: file, group: g}}
      targets: {w: {type: widget, reads: [a, b]}, t: {type: background-task, reads: a}}
      """, file: "p")
    #expect(policy.warnings.map { "\($0.kind) \($0.id)" } == ["unshared-file a"])
  }
}
