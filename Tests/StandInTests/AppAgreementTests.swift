import KeyproofAppTesting
import LocalAuthentication
import TestSupport
import Testing

/// Holds tests of an app against `verify`, with code that does just what an item of the policy says.
@MainActor
struct AppAgreementTests {
  private struct Sample {
    let yaml: String
    let fields: Fields
    var hasGate = false
    var keepsContext = false

    @MainActor
    func describe(_ app: AppCode, as name: String) {
      let kept: Fields = keepsContext ? [kSecUseAuthenticationContext: LAContext()] : [:]
      let query = kept.merging([kSecAttrSynchronizable: fields[kSecAttrSynchronizable] ?? false]) {
        $1
      }
      app.store(name) { secret in
        guard update(name, value(secret), where: query) == errSecItemNotFound else { return }
        add(name, secret, fields.merging(kept) { $1 })
      }
      app.read(name) {
        if hasGate {
          _ = try await LAContext().evaluatePolicy(
            .deviceOwnerAuthentication, localizedReason: "Open")
        }
        return read(name, query).text
      }
      app.delete(name) { delete(name, query) }
    }
  }

  private let samples = [
    Sample(yaml: "accessible: ak", fields: [:]),
    Sample(
      yaml: "accessible: ck", fields: [kSecAttrAccessible: kSecAttrAccessibleAfterFirstUnlock]),
    Sample(
      yaml: "accessible: dku", fields: [kSecAttrAccessible: kSecAttrAccessibleAlwaysThisDeviceOnly]),
    Sample(
      yaml: "accessible: akpu",
      fields: [kSecAttrAccessible: kSecAttrAccessibleWhenPasscodeSetThisDeviceOnly]),
    Sample(yaml: "synchronizable: true", fields: [kSecAttrSynchronizable: true]),
    Sample(yaml: "gate: evaluatePolicy", fields: [:], hasGate: true),
    Sample(yaml: "flags: userPresence", fields: acl(.userPresence)),
    Sample(yaml: "flags: biometryCurrentSet", fields: acl(.biometryCurrentSet)),
    Sample(
      yaml: "flags: biometryAny, context: kept", fields: acl(.biometryAny), keepsContext: true),
  ]

  @Test(arguments: [
    "readable: foreground", "silent: background and afterFirstUnlock", "unreadable: locked",
    "unreadable: locked-out", "writable: locked", "survives: remove-passcode", "survives: enroll",
    "keeps: encrypted-to-new-phone", "survives: icloud-keychain", "lost-by: unenroll all",
    "lost-by: restore-same-phone", "erased-by: remove-passcode", "erased-by: delete X",
    "safe-from: forensic-bfu", "safe-from: forensic-afu", "safe-from: snatcher",
    "safe-from: borrower",
    "safe-from: passcode-thief", "safe-from: mdm-admin", "safe-from: backup-thief",
    "safe-from: icloud-thief",
  ])
  func itIsRedWhereViolatedAndNeverWhereProved(promise: String) async throws {
    let items = samples.enumerated().map {
      "  x\($0): {\($1.yaml), expect: {\(promise.replacing("X", with: "x\($0)"))}}\n"
    }
    let folder = try TemporaryFolder(policy: "items:\n" + items.joined())
    let verdicts = try folder.verify(
      "--no-hints", "--counterexamples", folder["found"]
    ).report.verdicts
    let found = try folder.texts(below: "found").sorted { $0.key < $1.key }.map(\.value)
    let violated = samples.indices.filter { verdicts[$0] == "violated" }
    try #require(!found.isEmpty && found.count == violated.count)
    for (faulty, counterexample) in zip(violated, found) {
      for code in [faulty] + samples.indices.filter({ verdicts[$0] == "proved" }) {
        var message = "it passes"
        do {
          try await AppCounterexample(counterexample).checkHolds { app in
            for (index, sample) in samples.enumerated() {
              (index == faulty ? samples[code] : sample).describe(app, as: "x\(index)")
            }
          }
        } catch { message = "\(error)" }
        #expect(
          message.hasPrefix("The app breaks") == (code == faulty),
          "With \(samples[code].yaml): \(message)\n\(counterexample)")
      }
    }
  }
}
