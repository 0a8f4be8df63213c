import KeyproofPolicyDrift
import Security
import TestSupport
import Testing

@Suite struct PolicyDriftTests {
  /// The differences, without the path that starts each.
  func drift(_ device: Device, from policy: String, notStoring names: Set<String> = []) throws
    -> [String]
  {
    let folder = try TemporaryFolder(policy: policy)
    let path = folder["keyproof.yaml"]
    do {
      try device.checkPolicy(at: path, notStoring: names)
      return []
    } catch let drift as PolicyDrift {
      return drift.differences.map { String($0.dropFirst(path.count)) }
    }
  }

  @Test func aDeviceWritesWhatTheCodeStored() {
    withDevice { device in
      delete("token")
      add("token", "x", [kSecAttrAccessible: kSecAttrAccessibleAfterFirstUnlock])
      add("seed", "x", acl([.biometryAny, .or, .devicePasscode]))
      read("token", [kSecAttrAccessible: kSecAttrAccessibleAfterFirstUnlock])
      delete(nil)
      #expect(
        device.policy == """
          version: 1
          ios: 15-26
          items:
            token:
              accessible: afterFirstUnlock
              service: app
              match: accessible
              write: delete-add
            seed:
              accessible: whenUnlocked
              flags: [biometryAny, devicePasscode, or]
              service: app

          """)
    }
  }

  @Test func aWrittenPolicyReadsBackWithoutDrift() throws {
    try withDevice(Device(accessGroups: ["ABCDE12345.app", "ABCDE12345.shared"])) { device throws in
      #expect(try drift(device, from: device.policy) == [])
      for account in ["a", "a-2", "", "no", "x: y\n# \"z\""] { add(account) }
      add("a", "x", [kSecAttrSynchronizable: true])
      add("a", "x", [kSecAttrService: ""])
      add("needs iOS 18", "x", acl(.companion))
      add("b", "x", [kSecAttrAccessGroup: "ABCDE12345.shared"])
      update("no", [kSecAttrAccessible: kSecAttrAccessibleAlways, kSecValueData: Data()])
      #expect(device.policy.contains("no-old:"))
      #expect(try drift(device, from: device.policy) == [])
    }
  }

  @Test func eachDifferenceNamesItsPlace() throws {
    let policy = """
      version: 1
      items:
        token: {accessible: afterFirstUnlock, write: delete-add}
        seed: {flags: userPresence}
        shared: {group: $(AppIdentifierPrefix)shared}
        gone: {}
        excused: {}
      """
    try withDevice(Device(accessGroups: ["ABCDE12345.app", "ABCDE12345.shared"])) { device throws in
      add("token")
      update("token", value("2"))
      add("seed", "x", [kSecAttrSynchronizable: true])
      add("shared", "x", [kSecAttrAccessGroup: "ABCDE12345.shared"])
      add("extra")
      #expect(
        try drift(device, from: policy, notStoring: ["excused"]) == [
          ":3:3: 'token' has accessible: afterFirstUnlock in the policy, but whenUnlocked in the code",
          ":3:3: 'token' has write: delete-add in the policy, but update-value in the code",
          ":4:3: 'seed' has flags: [userPresence] in the policy, but none in the code",
          ":4:3: 'seed' has synchronizable: false in the policy, but true in the code",
          ": the code stores 'extra' in the service 'app', a genericPassword that the policy does not declare",
          ":6:3: 'gone' is never stored; store it in this test, or list it in notStoring",
        ])
    }
  }

  @Test func aMissingFileIsAnErrorThatNamesIt() {
    let text = message { try Device().checkPolicy(at: "no-such-policy.yaml") }
    #expect(text?.hasPrefix("no-such-policy.yaml: error:") == true)
  }
}
