import TestSupport
import Testing

/// Pins the size of some whole searches. A move that is lost or gained changes these numbers.
struct StateCountTests {
  /// Each promise holds, so no search stops early.
  private static let searches: [(title: String, items: String)] = [
    ("plain", "x: {expect: {unreadable: locked}}"),
    ("access control", "x: {flags: [biometryCurrentSet], expect: {unreadable: locked}}"),
    (
      "enclave key",
      "x: {kind: secureEnclaveKey, flags: [privateKeyUsage], expect: {lost-by: transfer}}"
    ),
    ("synchronizable", "x: {synchronizable: true, expect: {unreadable: locked}}"),
    ("update-all", "x: {write: update-all, expect: {unreadable: locked}}, y: {account: x}"),
    ("theft", "x: {accessible: whenUnlockedThisDeviceOnly, expect: {safe-from: backup-thief}}"),
    (
      "erasure",
      "x: {accessible: whenPasscodeSetThisDeviceOnly, expect: {erased-by: remove-passcode}}"
    ),
    ("pair", "x: {expect: {needs: y}}, y: {}"),
    ("seconds", "x: {expect: {survives: lock briefly then wait 3s then fail-biometry 2}}"),
    ("written backup", "x: {expect: {survives: backup encrypted then restore new-device}}"),
  ]

  @Test func theSearchesAreAsLargeAsPinned() throws {
    var table = ""
    for (title, items) in Self.searches {
      let run = try CommandRun("verify", on: "items: {\(items)}")
      try #require(run.code == .success, "\(title): \(run.text)")
      let search = run.json.stats.explorer
      table += "\(title): \(try #require(search.states.number)) states, "
      table += "\(try #require(search.transitions.number)) transitions\n"
    }
    try expect(table, toBeGolden: "state-counts")
  }
}
