import KeyproofTesting
import Security
import TestSupport
import Testing

/// The SecItem calls must give what the reference gives for the step of the same name.
@Suite struct AgreementTests {
  static let events = [
    "lock", "lock briefly", "unlock", "unlock", "unlock", "reboot", "background", "enroll",
    "unenroll all", "remove-passcode", "set-passcode", "fail-biometry 5", "deny-biometry",
    "reinstall", "backup encrypted", "restore new-device", "transfer", "sync", "switch-device",
  ]

  @Test(arguments: [10.0, 14, 26]) func callsAgreeWithSteps(ios: Double) throws {
    let settings: [Fields] = [
      [:], [kSecAttrAccessible: kSecAttrAccessibleAfterFirstUnlockThisDeviceOnly],
      [kSecAttrAccessible: kSecAttrAccessibleWhenPasscodeSetThisDeviceOnly],
      [kSecAttrSynchronizable: true], acl([]), acl(.userPresence), acl(.biometryCurrentSet),
      acl([.biometryAny, .or, .devicePasscode], kSecAttrAccessibleAfterFirstUnlock),
    ]
    var random = SeededRandom(seed: UInt64(ios))
    var statuses: Set<OSStatus> = []
    for fields in settings {
      let key: Fields = [kSecAttrSynchronizable: kSecAttrSynchronizableAny]
      let calls: [(step: String, call: () -> OSStatus)] = [
        ("add a", { add("a", "1", fields) }), ("read a", { read("a", key).status }),
        ("find a", { search("a", key).status }), ("delete a", { delete("a", key) }),
        ("update a", { update("a", value("2"), where: key) }),
      ]
      let (coded, stepped) = (try Device(ios: ios), try Device(ios: ios))
      for device in [coded, stepped] { withDevice(device) { _ in add("a", "0", fields) } }
      for _ in 0..<150 {
        let event = try #require(Self.events.randomElement(using: &random))
        for device in [coded, stepped] { try? device.perform(event) }
        let (step, call) = try #require(calls.randomElement(using: &random))
        let earlier = coded.promptCount
        let status = withDevice(coded) { _ in call() }
        try stepped.perform("\(step) -> \(status) prompts=\(coded.promptCount - earlier)")
        statuses.insert(status)
      }
    }
    #expect(statuses.isSuperset(of: [0, -25293, -25299, -25300, -25308]))
  }
}
