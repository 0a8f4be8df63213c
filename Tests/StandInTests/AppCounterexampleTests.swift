import KeyproofAppTesting
import LocalAuthentication
import TestSupport
import Testing

/// Each test takes the counterexample of a faulty policy, and gives it faulty and mended code.
@MainActor
struct AppCounterexampleTests {
  typealias Describe = @MainActor (AppCode) -> Void

  /// Why the test of the policy's one counterexample fails; nil if it passes.
  private func failure(of policy: String, in code: @escaping Describe) async throws -> String? {
    let folder = try TemporaryFolder(policy: policy)
    _ = try folder.verify("--engine=explorer", "--no-hints", "--counterexamples", folder["found"])
    let found = try folder.texts(below: "found")
    try #require(found.count == 1, "\(found.keys)")
    do { try await AppCounterexample(found.values.joined()).checkHolds(in: code) } catch {
      return "\(error)"
    }
    return nil
  }

  private func expect(
    _ policy: String, breaks how: String, faulty: @escaping Describe, mended: @escaping Describe,
    at place: SourceLocation = #_sourceLocation
  ) async throws {
    let red = try await failure(of: policy, in: faulty) ?? "it passes"
    #expect(red.hasPrefix("The app breaks") && red.contains(how), "\(red)", sourceLocation: place)
    #expect(try await failure(of: policy, in: mended) == nil, sourceLocation: place)
  }

  /// Code that deletes and adds the item, with these fields.
  private func storing(_ fields: Fields, as name: String = "x") -> Describe {
    { app in
      app.store(name) { secret in
        delete(name)
        add(name, secret, fields)
      }
      app.read(name) { read(name).text }
      app.delete(name) { delete(name) }
    }
  }

  private func storing(in level: CFString, as name: String = "x") -> Describe {
    storing([kSecAttrAccessible: level], as: name)
  }

  private var plain: Describe { storing([:]) }
  private var early: Describe { storing(in: kSecAttrAccessibleAfterFirstUnlock) }
  private var deviceOnly: Describe { storing(in: kSecAttrAccessibleWhenUnlockedThisDeviceOnly) }

  @Test func promisesAboutAState() async throws {
    let locked = "locked and afterFirstUnlock"
    try await expect(
      "items: {x: {expect: {readable: \(locked)}}}", breaks: "cannot read 'x'", faulty: plain,
      mended: early)
    try await expect(
      "items: {x: {expect: {writable: \(locked)}}}", breaks: "no new value", faulty: plain,
      mended: early)
    try await expect(
      "items: {x: {flags: userPresence, expect: {silent: in-use}}}", breaks: "prompts",
      faulty: storing(acl(.userPresence)), mended: plain)
    try await expect(
      "items: {x: {accessible: afterFirstUnlock, expect: {unreadable: locked}}}",
      breaks: "can read 'x'", faulty: early, mended: plain)
  }

  @Test func promisesAboutSteps() async throws {
    let kept = "accessible: whenUnlockedThisDeviceOnly"
    try await expect(
      "items: {x: {\(kept), expect: {survives: transfer}}}", breaks: "'x' is lost",
      faulty: deviceOnly, mended: plain)
    try await expect(
      "items: {x: {\(kept), expect: {keeps: transfer}}}", breaks: "'x' is lost", faulty: deviceOnly,
      mended: plain)
    try await expect(
      "items: {x: {expect: {lost-by: transfer}}}", breaks: "still there", faulty: plain,
      mended: deviceOnly)
    try await expect(
      "items: {x: {expect: {erased-by: delete x}}}", breaks: "read again", faulty: plain,
      mended: storing(in: kSecAttrAccessibleWhenPasscodeSetThisDeviceOnly))
  }

  @Test func anItemThatNeedsAnother() async throws {
    let both = { (key: @escaping Describe) -> Describe in
      { app in for describe in [self.storing([:], as: "data"), key] { describe(app) } }
    }
    try await expect(
      "items: {data: {expect: {needs: x}}, x: {accessible: whenUnlockedThisDeviceOnly}}",
      breaks: "'x' is not", faulty: both(deviceOnly), mended: both(plain))
  }

  @Test func aThiefsCodeIsNotTheApps() async throws {
    try await expect(
      "items: {x: {flags: biometryAny, expect: {safe-from: passcode-thief}}}", breaks: "gets 'x'",
      faulty: storing(acl(.biometryAny)), mended: storing(acl(.biometryCurrentSet)))
    try await expect(
      "items: {x: {expect: {safe-from: backup-thief}}}", breaks: "gets 'x'",
      faulty: { app in
        app.store("x") { app.device.defaults.set($0, forKey: "x") }
        app.read("x") { app.device.defaults.string(forKey: "x") }
      }, mended: deviceOnly)
  }

  @Test func aGateStopsOnlyABorrower() async throws {
    let gated: Describe = { app in
      plain(app)
      app.read("x") {
        try await LAContext().evaluatePolicy(.deviceOwnerAuthentication, localizedReason: "Open")
          ? read("x").text : nil
      }
    }
    let policy = "owner: passcodeSet\nitems: {x: {expect: {safe-from: THIEF}}}"
    try await expect(
      policy.replacing("THIEF", with: "borrower"), breaks: "gets 'x'", faulty: plain, mended: gated)
    try await expect(
      policy.replacing("THIEF", with: "snatcher"), breaks: "gets 'x'", faulty: gated,
      mended: storing(acl(.userPresence)))
  }

  @Test func aThiefUsesTheContextThatTheAppKeeps() async throws {
    let code = { (keeps: Bool) -> Describe in
      { app in
        let context = LAContext()
        self.storing(acl(.biometryCurrentSet))(app)
        app.read("x") { read("x", keeps ? [kSecUseAuthenticationContext: context] : [:]).text }
      }
    }
    try await expect(
      """
      owner: biometryReady
      items: {x: {flags: biometryCurrentSet, context: kept, expect: {safe-from: snatcher}}}
      """, breaks: "gets 'x'", faulty: code(true), mended: code(false))
  }

  @Test func aPropertyAndAnUpgrade() async throws {
    try await expect(
      "items: {x: {}}\nproperties: {p: {never: inBackup(x)}}", breaks: "`inBackup(x)` is true",
      faulty: plain, mended: storing(in: kSecAttrAccessibleWhenPasscodeSetThisDeviceOnly))
    let upgrade = { (migrates: Bool) -> Describe in
      { app in
        app.store("old") { add("old", $0) }
        app.read("new") { read("new").text ?? (migrates ? read("old").text : nil) }
      }
    }
    try await expect(
      "items: {old: {}, new: {}}\nproperties: {p: {after: add old then read new -> success}}",
      breaks: "last step", faulty: upgrade(false), mended: upgrade(true))
  }

  @Test func aReactionRunsTheAppsOwnCode() async throws {
    let launch = { (isGuarded: Bool) -> Describe in
      { app in
        self.plain(app)
        app.store("ran") { _ in app.device.defaults.set(true, forKey: "ran") }
        app.read("ran") { app.device.defaults.bool(forKey: "ran") }
        app.run("launch") {
          if isGuarded && !app.device.isProtectedDataAvailable { return }
          if !app.device.defaults.bool(forKey: "ran") { delete("x") }
        }
      }
    }
    try await expect(
      "items: {x: {}, ran: {kind: userDefaults}}\ntargets: {launch: {if-absent: {ran: delete x}}}",
      breaks: "'x' is lost", faulty: launch(false), mended: launch(true))
    let signingOut = { (isGone: @escaping (OSStatus) -> Bool) -> Describe in
      { app in
        self.plain(app)
        app.discards("push") { isGone(read("x").status) }
      }
    }
    try await expect(
      "items: {x: {}}\ntargets: {push: {if-unreadable: {x: discard}}}", breaks: "as if",
      faulty: signingOut { $0 != errSecSuccess }, mended: signingOut { $0 == errSecItemNotFound })
  }

  @Test func aCopyInMemoryMendsNothing() async throws {
    try await expect(
      "items: {x: {expect: {readable: locked and afterFirstUnlock}}}", breaks: "cannot read",
      faulty: { app in
        var cached: String?
        app.store("x") {
          cached = $0
          add("x", $0)
        }
        app.read("x") { cached ?? read("x").text }
      }, mended: early)
  }

  @Test func codeThatTestsNothingFails() async throws {
    let secret = "items: {x: {expect: {safe-from: backup-thief}}}"
    let unfilled = try await failure(of: secret) { _ in }
    #expect(unfilled?.contains("\n  app.store(\"x\") { secret in <#") == true)
    let idle: [Describe] = [
      { $0.store("x") { _ in } }, { $0.read("x") { "constant" } }, { $0.read("x") { UUID() } },
    ]
    for change in idle {
      let message = try await failure(of: secret) { app in
        deviceOnly(app)
        change(app)
      }
      #expect(message?.contains("does not return what") == true)
    }
    var outside: String?
    let cached = try await failure(of: secret) { app in
      app.store("x") { outside = $0 }
      app.read("x") { outside }
    }
    #expect(cached?.contains("not on the phone") == true)
    let harmless = try await failure(
      of: "items: {x: {}}\ntargets: {t: {if-unreadable: {x: delete x}}}"
    ) {
      plain($0)
      $0.run("t") {}
    }
    #expect(harmless?.contains("makes no keychain call") == true)
    let wipe =
      "items: {x: {}, ran: {kind: userDefaults}}\ntargets: {t: {if-absent: {ran: delete x}}}"
    let blind = try await failure(of: wipe) { app in
      plain(app)
      app.store("ran") { _ in app.device.defaults.set(true, forKey: "ran") }
      app.read("ran") { app.device.defaults.bool(forKey: "ran") }
      app.run("t") { read("x") }
    }
    #expect(blind?.contains("reads nothing from app.device.defaults") == true)
    let untested = try await failure(
      of: "items: {x: {flags: biometryAny, expect: {readable: no-biometry}}}",
      in: storing(acl(.biometryCurrentSet)))
    #expect(untested?.contains("do not test") == true)
  }
}
