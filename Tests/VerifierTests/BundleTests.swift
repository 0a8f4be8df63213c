import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import TestSupport
import Testing

/// A target has the device, the container and the entitlements of the bundle that it runs in.
@Suite struct BundleTests {
  /// The ids of the violated results. The app has the groups `own` and `shared`; `EXTENSION` only `shared`.
  private func violated(_ items: String, _ targets: String) throws -> [String] {
    func plist(_ groups: [String]) -> String {
      "<plist><dict><key>keychain-access-groups</key><array>"
        + groups.map { "<string>\($0)</string>" }.joined() + "</array></dict></plist>"
    }
    let folder = try TemporaryFolder([
      "app.plist": plist(["own", "shared"]), "extension.plist": plist(["shared"]),
    ])
    let text = "entitlements: APP\nitems: {\(items)}\ntargets: {\(targets)}"
      .replacing("RESPELLED", with: folder["./app.plist"])
      .replacing("APP", with: folder["app.plist"])
      .replacing("EXTENSION", with: folder["extension.plist"])
    let found = try results(of: text)
    #expect(found.allSatisfy { [.proved, .violated].contains($0.verdict) })
    return found.filter { $0.verdict == .violated }.map(\.id)
  }

  @Test(arguments: [
    ("", "", "reads: x", ["x/silent/part"]), (", synchronizable: true", "", "reads: x", []),
    ("", ", writes: x", "reads: x", []), ("", "", "if-absent: {x: discard}", ["x/reaction/part"]),
    (", synchronizable: true", "", "if-absent: {x: write x}", ["x/reaction/part"]),
  ])
  func aPartOfAWatchIsOnTheWatch(sync: String, watch: String, part: String, expected: [String])
    throws
  {
    let targets = "w: {type: watch\(watch)}, part: {type: background-task, part-of: w, \(part)}"
    #expect(try violated("x: {accessible: always\(sync)}", targets) == expected)
  }

  @Test(arguments: [
    ("accessible: always", "reads: x", ["x/readable/a"]),
    ("accessible: always", "if-absent: {x: discard}", ["x/reaction/a"]),
    ("accessible: always", "writes: x, if-absent: {x: discard}", []),
    ("accessible: always, synchronizable: true", "if-absent: {x: discard}", []),
    ("kind: userDefaults", "if-absent: {x: delete y}", ["x/reaction/a"]),
    ("kind: userDefaults", "if-absent: {x: delete y then write x}", []),
  ])
  func thePhoneLacksWhatOnlyAWatchStores(settings: String, keys: String, expected: [String]) throws
  {
    let targets =
      "a: {type: app, runs: unlocked, \(keys)}, w: {type: watch}, "
      + "part: {type: background-task, part-of: w, writes: x}"
    #expect(try violated("x: {\(settings)}, y: {}", targets) == expected)
  }

  @Test(arguments: [("", ["x/reaction/part", "x/access-group/part"]), (", group: shared", [])])
  func aPartHasItsBundlesEntitlements(group: String, expected: [String]) throws {
    let targets =
      "s: {type: share, entitlements: EXTENSION}, "
      + "part: {type: background-task, part-of: s, if-absent: {x: discard}}"
    #expect(try violated("x: {accessible: always\(group)}", targets) == expected)
  }

  @Test(arguments: [("s", []), ("a", ["x/access-group/part"])])
  func anExtensionsFileIsInItsOwnContainer(host: String, expected: [String]) throws {
    let targets =
      "a: {type: app}, s: {type: share, entitlements: EXTENSION, writes: x}, "
      + "part: {type: background-task, part-of: \(host), reads: x}"
    #expect(try violated("x: {kind: file}", targets) == expected)
  }

  @Test(arguments: [("EXTENSION", ["x/readable/t"]), ("APP", []), ("RESPELLED", [])])
  func otherEntitlementsMeanOtherDefaults(file: String, expected: [String]) throws {
    let targets =
      "a: {type: app, runs: unlocked, writes: x}, t: {runs: unlocked, entitlements: \(file), reads: x}"
    #expect(try violated("x: {kind: userDefaults}", targets) == expected)
  }

  @Test(arguments: [
    ("[own, shared]", []), ("[shared, own]", ["x/readable/t"]),
    ("[shared]", ["x/readable/t", "y/access-group/t"]),
  ])
  func groupsStandForAnEntitlementsFile(groups: String, expected: [String]) throws {
    let found = try results(
      of: """
        groups: [own, shared]
        items: {x: {kind: userDefaults}, y: {}}
        targets:
          a: {type: app, runs: unlocked, writes: x}
          t: {runs: unlocked, groups: \(groups), reads: [x, y]}
        """, engine: .explorer)
    #expect(found.filter { $0.verdict != .proved }.map(\.id) == expected)
  }

  @Test func aPartCannotHaveOtherEntitlements() throws {
    let error = #expect(throws: DocumentError.self) {
      try violated("x: {}", "a: {type: app}, t: {part-of: a, entitlements: EXTENSION, reads: x}")
    }
    #expect(error?.message.hasPrefix("one bundle has one set of entitlements") == true)
  }
}
