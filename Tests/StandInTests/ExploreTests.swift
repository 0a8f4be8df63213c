import KeyproofTesting
import LocalAuthentication
import Synchronization
import Testing

@Suite struct ExploreTests {
  /// An app that keeps nothing in memory, and has one entry point.
  func stateless(
    on device: Device = Device(), events: [String] = [], _ body: @escaping (Device) throws -> Void
  ) -> Harness<Void> {
    var harness = Harness(on: device) { _ in }
    harness.events = events
    harness.entryPoint("go") { _, device in try body(device) }
    harness.snapshot { _ in 0 }
    return harness
  }

  @Test func freshValuesAreNeitherNewStatesNorNondeterminism() async throws {
    let coverage = try await explore(
      stateless { device in
        delete(nil)
        add(UUID().uuidString, #"{"token": "\#(UUID())"}"#)
        device.defaults.set(Date(), forKey: "lastRun")
      })
    #expect(coverage.isFixedPoint && coverage.stateCount == 3)
  }

  @Test func aSnapshotMayHoldFreshValues() async throws {
    enum Mode: Hashable {
      case idle
      case busy(key: [UInt8])
      case done(key: [UInt8])
    }
    struct Memory: Hashable {
      var mode = Mode.idle
      var ids: Set<UUID> = []
      var since: [String: Date] = [:]
    }
    func key() -> [UInt8] { Array(UUID().uuidString.utf8) }
    var harness = Harness { _ in Memory() }
    harness.events = []
    harness.entryPoint("start") { memory, _ in
      memory = Memory(mode: .busy(key: key()), ids: [UUID(), UUID()], since: ["start": Date()])
    }
    harness.entryPoint("finish") { memory, _ in
      if memory.mode != .idle { memory.mode = .done(key: key()) }
    }
    harness.snapshot { $0 }
    let coverage = try await explore(harness)
    #expect(coverage.isFixedPoint && coverage.stateCount == 4)
  }

  @Test(arguments: ["%d", #"{"tries": %d, "token": "%@"}"#])
  func constantsAreNotRenamed(format: String) async throws {
    var harness = stateless { _ in
      let tries = read("a").text?.first(where: \.isNumber)?.wholeNumberValue ?? 0
      delete("a")
      add("a", String(format: format, tries + 1, UUID().uuidString))
    }
    harness.invariant("under four") { _, _ in read("a").text?.first(where: \.isNumber) != "4" }
    #expect(try await counterexample(harness).trace.count == 5)
  }

  @Test func whereAFreshValueOccursIsState() async throws {
    var harness = stateless { device in
      delete("a")
      add("a", UUID().uuidString)
      if device.notes["copy"] == nil { device.notes["copy"] = read("a").text }
    }
    harness.entryPoint("check") { _, device in
      if device.notes["copy"] != read("a").text { throw CancellationError() }
    }
    #expect(try await counterexample(harness).trace == ["launch", "run go", "run go", "run check"])
  }

  @Test func theOrderOfAddsIsStateOnlyIfTheAppCanSeeIt() async throws {
    var harness = stateless { _ in add("a") }
    harness.entryPoint("other") { _, _ in add("b") }
    #expect(try await explore(harness).stateCount == 5)
    harness.entryPoint("list") { _, _ in
      if accounts() == ["b", "a"] { throw CancellationError() }
    }
    #expect(
      try await counterexample(harness).trace == ["launch", "run other", "run go", "run list"])
  }

  @Test func aSearchThatCannotEndSaysThatItIsBounded() async throws {
    let counting = stateless { $0.defaults.set($0.defaults.integer(forKey: "n") + 1, forKey: "n") }
    let bySteps = try await explore(counting, maxSteps: 4)
    #expect(!bySteps.isFixedPoint && bySteps.description.hasPrefix("Bounded") && bySteps.steps == 4)
    let byStates = try await explore(counting, maxStates: 5)
    #expect(!byStates.isFixedPoint && byStates.description.contains("maxStates"))
  }

  @Test func withNoSnapshotMemoryIsStillSearchedButNothingIsClaimed() async throws {
    var harness = Harness { _ in 0 }
    harness.events = ["lock", "unlock"]
    harness.entryPoint("count", when: "locked") { count, _ in count += 1 }
    #expect(try await explore(harness).description.contains("needs a snapshot"))
    harness.invariant("under three") { count, _ in count < 3 }
    #expect(try await counterexample(harness).trace.count == 5)
  }

  @Test func stateThatOutlivesTheAppIsReported() async {
    let hasRun = Atomic(false)
    let harness = stateless { _ in if !hasRun.exchange(true, ordering: .relaxed) { add("a") } }
    let found = await #expect(throws: Nondeterminism.self) { try await explore(harness) }
    #expect(found?.trace == ["launch", "run go"])
  }

  @Test func aStoredValueThatComesAndGoesIsReported() async {
    var tosses = 0
    let harness = stateless(events: ["lock", "unlock"]) { device in
      tosses += 1
      device.notes["coin"] = tosses % 3 == 0 ? "heads" : "tails"
    }
    let text = await message { try await explore(harness) }
    #expect(text.contains("differ in the note 'coin'"))
  }

  @Test func eventsComeBetweenCallsOnlyOnRequest() async throws {
    var harness = stateless(events: ["terminate"]) { device in
      delete("a")
      if add("a") == errSecSuccess { device.notes["saved"] = "" }
    }
    harness.invariant("kept") { _, device in device.notes.isEmpty || !device.items.isEmpty }
    #expect(try await explore(harness).isFixedPoint)
    harness.interruptions = 1
    let found = try await counterexample(harness)
    #expect(found.trace == ["launch", "run go", "run go [terminate before call 2]", "launch"])
    await #expect(throws: Counterexample.self) { try await replay(harness, found.trace) }
  }

  @Test func eachAnswerIsTriedAtEachPrompt() async throws {
    let device = Device()
    withDevice(device) { _ in add("a", "1", acl(.userPresence)) }
    var harness = stateless(on: device) { _ in
      if read("a").text != nil && read("a").text == nil { throw CancellationError() }
    }
    #expect(try await explore(harness).isFixedPoint)
    harness.answers = [.cancel]
    #expect(try await counterexample(harness).trace == ["launch", "run go [cancel at call 2]"])
  }

  @Test func openAssumptionsAreTriedBothWays() async throws {
    func harness(on device: Device) -> Harness<Void> {
      var harness = stateless(on: device) { _ in add("a", "1", acl(.userPresence)) }
      harness.invariant("silent") { _, device in device.promptCount == 0 }
      return harness
    }
    let open = harness(on: Device())
    let found = try await counterexample(open)
    #expect(found.assumptions == ["duplicate-add-prompts": true])
    try await replay(open, found.trace)
    await #expect(throws: Counterexample.self) {
      try await replay(open, found.trace, assume: found.assumptions)
    }
    let pinned = harness(on: try Device(assume: ["duplicate-add-prompts": false]))
    #expect(try await explore(pinned).isFixedPoint)
  }

  @Test func settingsAndBackupsReachAFixedPoint() async throws {
    let events = [
      "enroll", "remove-passcode", "set-passcode", "backup icloud", "restore new-device",
    ]
    let harness = stateless(events: events) { _ in
      delete(nil)
      add("a", UUID().uuidString, acl(.biometryCurrentSet))
    }
    #expect(try await explore(harness).isFixedPoint)
  }

  @Test func aContextThatTheAppKeepsIsState() async throws {
    let device = Device()
    withDevice(device) { _ in add("a", "1", acl(.userPresence)) }
    var harness = Harness(on: device) { _ in LAContext() }
    harness.events = ["lock", "unlock"]
    harness.entryPoint("show", when: "foreground") { context, device in
      read("a", [kSecUseAuthenticationContext: context])
      if device.promptCount == 0 { throw CancellationError() }
    }
    harness.snapshot { _ in 0 }
    #expect(try await counterexample(harness).trace == ["launch", "run show", "run show"])
  }

  @MainActor @Test func aFailureShowsTheCallsAndATestToPaste() async throws {
    var harness = stateless(events: ["lock"]) { _ in add("a") }
    harness.invariant("fine") { _, _ in read("a").status != errSecInteractionNotAllowed }
    let found = await #expect(throws: Counterexample.self) {
      try await explore(harness, maxSteps: 5)
    }
    #expect(
      found?.description == """
        On iOS 26, the invariant 'fine' is broken:

          1. launch
          2. run go
               SecItemAdd 'a' -> success
          3. lock

        To keep this as a test:

        @MainActor @Test func aFailureShowsTheCallsAndATestToPasteRegression() async throws {
          var harness = stateless(events: ["lock"]) { _ in add("a") }
          harness.invariant("fine") { _, _ in read("a").status != errSecInteractionNotAllowed }
          try await replay(harness, [
            "launch",
            "run go",
            "lock",
          ])
        }

        """)
  }

  @Test func anUnsupportedCallIsACounterexample() async throws {
    let harness = stateless { _ in read("a", [kSecMatchCaseInsensitive: true]) }
    #expect(try await counterexample(harness).reason.contains("does not support"))
  }

  @Test func anExclusiveHarnessServesADispatchQueue() async throws {
    var harness = Harness { _ in }
    harness.isExclusive = true
    harness.entryPoint("save") { _, _ in
      await withCheckedContinuation { waiter in
        DispatchQueue.global().async {
          add("a")
          waiter.resume()
        }
      }
    }
    harness.invariant("empty") { _, device in device.items.isEmpty }
    #expect(try await counterexample(harness).trace == ["launch", "run save"])
  }

  @Test func aFaultyHarnessIsExplained() async {
    func exploring(_ change: (inout Harness<Void>) -> Void) async -> String {
      var harness = stateless { _ in }
      change(&harness)
      return await message { try await explore(harness) }
    }
    #expect(await exploring { $0.events = ["rebot"] }.contains("did you mean 'reboot'"))
    #expect(await exploring { $0.events = ["list"] }.contains("is a call"))
    #expect(await exploring { $0.events = ["steal snatcher"] }.contains("leave out thefts"))
    #expect(await exploring { $0.entryPoint("go") { _, _ in } }.contains("two entry points"))
    #expect(await exploring { $0.entryPoint("x", when: "grace") { _, _ in } }.contains("never run"))
    let early = await message { try await replay(stateless { _ in }, ["run go"]) }
    #expect(early == "step 1: 'run go' cannot happen: the app is not running")
  }
}
