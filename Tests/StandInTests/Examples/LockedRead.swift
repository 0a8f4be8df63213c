import KeyproofTesting
import Security
import Testing

/// A push arrives on a locked phone. The app cannot read its token, and signs the user out.
@Suite struct LockedRead {
  final class Session {
    let isMended: Bool
    var token: String?

    init(isMended: Bool) { self.isMended = isMended }

    func signIn() -> Bool {
      signOut()
      let fresh = UUID().uuidString
      if add("token", fresh) == errSecSuccess { token = fresh }
      return token != nil
    }

    func signOut() {
      token = nil
      delete("token")
    }

    func refresh() {
      guard token == nil else { return }
      let (status, stored) = read("token")
      token = stored
      // The fault: every failure is taken to mean that there is no token.
      if isMended ? status == errSecItemNotFound : stored == nil { signOut() }
    }
  }

  func harness(isMended: Bool) -> Harness<Session> {
    var harness = Harness { _ in Session(isMended: isMended) }
    harness.entryPoint("sign in", when: "foreground") { app, device in
      if app.signIn() { device.notes["user"] = "signed in" }
    }
    harness.entryPoint("sign out", when: "foreground") { app, device in
      app.signOut()
      device.notes["user"] = nil
    }
    harness.entryPoint("push") { app, _ in app.refresh() }
    harness.invariant("only the user signs out") { _, device in
      device.notes["user"] == nil || !device.items.isEmpty
    }
    harness.snapshot { $0.token }
    return harness
  }

  @Test func faulty() async throws {
    let found = try await counterexample(harness(isMended: false))
    #expect(found.trace == ["launch", "run sign in", "reboot", "launch", "run push"])
    try await replay(harness(isMended: true), found.trace)
  }

  @Test func mended() async throws {
    let coverage = try await explore(harness(isMended: true))
    #expect(coverage.isFixedPoint)
    // The phone's 4 states, signed in or not, running or not; and 3 with the token in memory.
    #expect(coverage.stateCount == 4 * 2 * 2 + 3)
  }
}
