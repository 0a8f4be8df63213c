import KeyproofPolicyDrift
import Security
import Testing

@Suite struct WebCredentialTests {
  func store(_ password: String?, at domain: String = "example.com") async -> Int? {
    await withCheckedContinuation { waiter in
      SecAddSharedWebCredential(domain as CFString, "ann", password as CFString?) {
        waiter.resume(returning: $0?.code)
      }
    }
  }

  func request() async -> (found: [[String: String]]?, error: Int?) {
    await withCheckedContinuation { waiter in
      SecRequestSharedWebCredential(nil, nil) {
        waiter.resume(returning: ($0 as? [[String: String]], $1?.code))
      }
    }
  }

  @Test func theUserConfirmsEachChangeAndRequest() async throws {
    try await withDevice(Device(webCredentialDomains: ["Example.com"])) { device in
      #expect(await [store("pw"), store("pw")] == [nil, nil])
      #expect(device.promptCount == 1)
      device.answer(.cancel)
      #expect(await store("other") == Int(errSecUserCanceled))
      #expect(await request().found == [["srvr": "example.com", "acct": "ann", "spwd": "pw"]])
      #expect(await store(nil) == nil)
      #expect(await request().error == Int(errSecItemNotFound))
      #expect(device.promptCount == 4 && device.policy.contains("domain: example.com"))
    }
  }

  @Test func aSiteThatIsNotAssociatedIsRefused() async {
    await withDevice { device in
      #expect(await store("pw") == Int(errSecMissingEntitlement))
      #expect(await request().error == Int(errSecMissingEntitlement))
      #expect(device.promptCount == 0)
    }
  }

  @Test func generatedPasswordsHaveFourGroups() {
    let password = SecCreateSharedWebCredentialPassword() as String?
    #expect(password?.split(separator: "-").map(\.count) == [3, 3, 3, 3])
  }
}
