import KeyproofTesting
import Security
import Testing

/// The keychain outlives a reinstall, so the app wipes it on its first run. Before first unlock
/// the defaults look empty, and every run looks like the first.
@Suite struct FirstRunWipe {
  struct App {
    let isMended: Bool
    let defaults: UserDefaults
    let isProtectedDataAvailable: () -> Bool

    func wipeOnFirstRun() {
      if isMended && !isProtectedDataAvailable() { return }
      guard !defaults.bool(forKey: "hasRun") else { return }
      delete(nil)
      defaults.set(true, forKey: "hasRun")
    }

    func signIn() {
      wipeOnFirstRun()
      add("token", UUID().uuidString, [kSecAttrAccessible: kSecAttrAccessibleAfterFirstUnlock])
    }

    func isSignedIn() -> Bool {
      wipeOnFirstRun()
      return read("token").text != nil
    }
  }

  func harness(isMended: Bool) -> Harness<App> {
    var harness = Harness { device in
      let app = App(isMended: isMended, defaults: device.defaults) {
        device.isProtectedDataAvailable
      }
      app.wipeOnFirstRun()
      return app
    }
    harness.events.append("reinstall")
    // The flag is kept in the defaults, so that it too goes with a reinstall.
    harness.entryPoint("sign in", when: "foreground") { app, device in
      app.signIn()
      device.defaults.set(true, forKey: "test.signedIn")
    }
    harness.invariant("signed in exactly if the user signed in since installing") { app, device in
      try !device.holds("foreground")
        || app.isSignedIn() == device.defaults.bool(forKey: "test.signedIn")
    }
    harness.snapshot { _ in 0 }
    return harness
  }

  @Test func faulty() async throws {
    let found = try await counterexample(harness(isMended: false))
    #expect(found.trace == ["launch", "run sign in", "reboot", "launch", "unlock"])
  }

  @Test func mended() async throws {
    #expect(try await explore(harness(isMended: true)).isFixedPoint)
  }
}
