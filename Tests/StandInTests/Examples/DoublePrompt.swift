import KeyproofTesting
import LocalAuthentication
import Testing

/// The app asks for Face ID, and then the keychain asks again, because it was not given the context.
@Suite struct DoublePrompt {
  func revealSeed(isMended: Bool) async throws -> String? {
    let context = LAContext()
    try await context.evaluatePolicy(.deviceOwnerAuthentication, localizedReason: "Show the seed")
    return read("seed", isMended ? [kSecUseAuthenticationContext: context] : [:]).text
  }

  @Test(arguments: [(false, 2), (true, 1)])
  func promptsForOneReveal(isMended: Bool, prompts: Int) async throws {
    try await withDevice { device async throws in
      add("seed", "words", acl(.userPresence))
      #expect(try await revealSeed(isMended: isMended) == "words")
      #expect(device.promptCount == prompts)
    }
  }

  func harness(isMended: Bool) -> Harness<Void> {
    var harness = Harness { _ in }
    harness.answers = [.cancel, .passcode]
    harness.entryPoint("create", when: "foreground") { _, _ in
      delete("seed")
      add("seed", UUID().uuidString, acl(.userPresence))
    }
    harness.entryPoint("reveal", when: "foreground") { _, _ in
      _ = try? await revealSeed(isMended: isMended)
    }
    harness.invariant("at most one prompt for each action") { _, device in device.promptCount <= 1 }
    harness.snapshot { _ in 0 }
    return harness
  }

  @Test func faulty() async throws {
    let found = try await counterexample(harness(isMended: false))
    #expect(found.trace == ["launch", "run create", "run reveal"])
  }

  @Test func mended() async throws {
    #expect(try await explore(harness(isMended: true)).isFixedPoint)
  }
}
