import Foundation
import KeyproofPolicyTesting
import TestSupport
import Testing

struct KeychainCounterexampleTests {
  func example(_ accessible: String, steps: String = "add token, lock") -> KeychainCounterexample {
    KeychainCounterexample(
      """
      items: {token: {accessible: \(accessible)}}
      steps: [\(steps)]
      violates: {id: p, item: token, readable: background}
      """)
  }

  @Test func aRefutationPassesOnlyWhileItReproduces() {
    #expect(message(of: example("whenUnlocked").checkViolated) == nil)
    let cases = [
      (example("always"), "do not break it"),
      (example("whenUnlocked", steps: "add token -> fails, lock"), "step 1 gives another outcome"),
      (example("whenUnlocked", steps: "add token, lock, enroll"), "step 3 cannot happen"),
    ]
    for (example, reason) in cases {
      #expect(message(of: example.checkViolated)?.contains(reason) == true)
    }
  }

  @Test func anInvariantPassesOnlyIfNothingBreaksIt() {
    #expect(message(of: example("always", steps: "add token -> fails, lock").checkHolds) == nil)
    #expect(message(of: example("whenUnlocked").checkHolds)?.contains("by the recorded") == true)
    #expect(message(of: example("afterFirstUnlock").checkHolds)?.contains("reboot") == true)
    #expect(message(of: KeychainCounterexample("steps: lock").checkHolds) != nil)
  }
}
