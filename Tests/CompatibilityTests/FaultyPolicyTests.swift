import KeyproofPolicyTesting
import TestSupport
import Testing

/// The calls that pass on mended.yaml in `Generated`, made on the policy that they came from.
struct FaultyPolicyTests {
  private let faulty = repository["\(version1)/Policies/faulty.yaml"]

  @Test func theCheckOfAPromiseThrows() {
    let text = message {
      try KeychainPolicy(faulty).checkPromises(
        of: "token", key: "readable", replaying: ["add token", "lock", "read token"])
    }
    #expect(text?.contains("is violated by the recorded steps") == true)
  }

  @Test func theCheckOfAPropertyThrows() {
    let text = message {
      try KeychainPolicy(faulty).checkResult(
        "seed-stays-home", replaying: ["add seed", "transfer"])
    }
    #expect(text?.contains("is violated by the recorded steps") == true)
  }

  @Test func theCheckOfATransportPromiseThrows() {
    let text = message {
      try AppTransportPolicy(faulty).checkResult(
        "transport/no-cleartext/shop.example",
        replaying: "{url: \"http://shop.example/\", load: app}")
    }
    #expect(text?.contains("is violated: http://shop.example/ is allowed") == true)
  }
}
