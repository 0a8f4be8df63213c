import KeyproofTesting
import Security
import Testing

@Suite struct DeviceTests {
  @Test(arguments: 0..<8) func parallelTestsDoNotMeet(number: Int) async {
    await withDevice { _ in
      #expect(add("a", "\(number)") == errSecSuccess)
      await Task.yield()
      #expect(await Task { read("a").text }.value == "\(number)")
    }
  }

  @Test(arguments: 0..<4) func anExclusiveDeviceServesManyThreads(number: Int) async {
    await withDevice(exclusive: true) { device in
      await withCheckedContinuation { waiter in
        DispatchQueue.global().async {
          DispatchQueue.concurrentPerform(iterations: 100) { add("\($0 % 25)", "\(number)") }
          waiter.resume()
        }
      }
      #expect(device.items.map(\.data) == Array(repeating: Data("\(number)".utf8), count: 25))
    }
  }

  @Test func aCallWithNoDeviceStopsTheProcess() async {
    let result = await #expect(processExitsWith: .failure, observing: [\.standardErrorContent]) {
      add("a")
    }
    let text = String(decoding: result?.standardErrorContent ?? [], as: UTF8.self)
    #expect(text.contains("SecItemAdd was called with no current device"))
  }

  @Test func typedMethodsAreTheSteps() throws {
    let steps: [(String, (Device) throws -> Void)] = [
      ("lock briefly", { try $0.lockBriefly() }), ("wait 10s", { try $0.wait(seconds: 10) }),
      ("unlock biometry", { try $0.unlockWithBiometry() }), ("background", { try $0.background() }),
      ("foreground", { try $0.foreground() }), ("deny-biometry", { try $0.denyBiometry() }),
      ("allow-biometry", { try $0.allowBiometry() }), ("backup icloud", { try $0.backup(.iCloud) }),
      ("fail-biometry 5", { try $0.failBiometry(times: 5) }),
      ("change-passcode", { try $0.changePasscode() }), ("unenroll", { try $0.unenroll() }),
      ("unenroll all", { try $0.unenrollAll() }), ("enroll", { try $0.enroll() }),
      ("remove-passcode", { try $0.removePasscode() }), ("set-passcode", { try $0.setPasscode() }),
      ("reboot", { try $0.reboot() }), ("mdm-clear-passcode", { try $0.mdmClearPasscode() }),
      ("erase", { try $0.erase() }), ("restore same-device", { try $0.restore(to: .sameDevice) }),
      ("transfer", { try $0.transfer() }), ("switch-device", { try $0.switchDevice() }),
      ("switch-device old=1", { try $0.switchDevice(old: 1) }),
      ("reinstall", { try $0.reinstall() }),
    ]
    let words =
      "grace locked beforeFirstUnlock passcodeSet biometryEnrolled biometryReady foreground"
    func look(at device: Device) throws -> [Bool] {
      try words.split(separator: " ").map { try device.holds(String($0)) }
        + [device.items.isEmpty, device.defaults.bool(forKey: "flag")]
    }
    let (written, typed) = (Device(), Device())
    for device in [written, typed] {
      try device.perform("add a")
      device.defaults.set(true, forKey: "flag")
    }
    for (text, method) in steps {
      try written.perform(text)
      try method(typed)
      #expect(try look(at: written) == look(at: typed), "\(text)")
    }
  }

  @Test func callStepsActOnTheItemsThatTheCodeStored() throws {
    try withDevice { device in
      add("pin", "1", acl(.userPresence, kSecAttrAccessibleWhenPasscodeSetThisDeviceOnly))
      try device.perform(
        "read pin context=c -> success prompts=1 then read pin context=c -> 0 prompts=0")
      try device.perform("terminate then read pin context=c ui=fail -> errSecInteractionNotAllowed")
      try device.perform(
        "read pin app=other -> errSecItemNotFound then add pin app=other -> success")
      try device.perform("add note -> success then list -> success count=2 then update pin")
      #expect(device.items.map(\.account) == ["note", "pin"] && read("pin").text != "1")
      try device.perform("remove-passcode")
      #expect(device.items.map(\.account) == ["note"])
    }
  }

  @Test func mistakesAreExplained() async {
    let cases: [(() throws -> Void, String)] = [
      ({ try Device().perform("lokc") }, "did you mean 'lock'"),
      (
        { try Device().perform("lock then sync") },
        "'sync' cannot happen: the phone is not unlocked"
      ),
      ({ try Device().perform("add a -> fails") }, "'add a' gave success, not fails"),
      ({ try Device().perform("add a -> maybe fails") }, "leave out 'maybe'"),
      ({ try Device().perform("read tokn") }, "'tokn'"),
      ({ try Device().restore(to: .newDevice) }, "no such backup"),
      ({ try Device().failBiometry(times: -1) }, "'times' must be at least 1, not -1"),
      ({ _ = try Device().holds("lockd") }, "did you mean 'locked'"),
      ({ _ = try Device(ios: 19) }, "iOS 19 is not modelled"),
      ({ _ = try Device(assume: ["delete-prompt": true]) }, "did you mean 'delete-prompts'"),
      ({ _ = try Device(passcode: false, biometry: .faceID) }, "no passcode"),
      ({ _ = try Device(accessGroups: []) }, "at least one access group"),
    ]
    for (mistake, expected) in cases {
      let text = await message(of: mistake)
      #expect(text.contains(expected))
    }
  }

  @Test func theReleaseAndAssumptionsReachTheReference() throws {
    func readAfterEnrolling(on device: Device) throws -> OSStatus {
      try withDevice(device) { device in
        add("a", "1", acl(.biometryCurrentSet))
        try device.enroll()
        return read("a").status
      }
    }
    #expect(try readAfterEnrolling(on: Device()) == errSecAuthFailed)
    #expect(try readAfterEnrolling(on: Device(ios: 11.3)) == errSecItemNotFound)
    try withDevice(Device(assume: ["locked-read-says-not-found": true])) { device in
      add("a")
      try device.lock()
      #expect(read("a").status == errSecItemNotFound)
    }
  }

  @Test func valuesFollowTheirRowsThroughBackupsAndSync() throws {
    try withDevice { device in
      let cloud: Fields = [kSecAttrSynchronizable: true]
      add("plain", "1")
      add("bound", "2", [kSecAttrAccessible: kSecAttrAccessibleWhenUnlockedThisDeviceOnly])
      add("cloud", "3", cloud)
      try device.perform("backup encrypted then sync then switch-device")
      #expect(update("cloud", value("4"), where: cloud) == errSecSuccess)
      try device.perform("sync then switch-device")
      #expect(read("cloud", cloud).text == "4")
      try device.restore(to: .newDevice)
      #expect(
        [read("plain").text, read("bound").text, read("cloud", cloud).text] == ["1", nil, "3"])
    }
  }

  @Test func defaultsBehaveLikeAProtectedFile() throws {
    let device = Device()
    let defaults = device.defaults
    defaults.set(3, forKey: "count")
    defaults.set(["a": [true]], forKey: "tree")
    defaults.set(URL(fileURLWithPath: "/a"), forKey: "url")
    defaults.register(defaults: ["name": "nobody"])
    #expect(
      defaults.string(forKey: "name") == "nobody" && defaults.url(forKey: "url")?.path == "/a")
    #expect(defaults.dictionary(forKey: "tree") as? [String: [Bool]] == ["a": [true]])
    #expect(Device().defaults.object(forKey: "count") == nil)
    try device.perform("backup icloud then reboot")
    #expect(defaults.dictionaryRepresentation().isEmpty)
    defaults.set(4, forKey: "count")
    try device.perform("unlock then lock")
    #expect(defaults.integer(forKey: "count") == 3 && defaults.double(forKey: "count") == 3)
    try device.perform("unlock then reinstall")
    #expect(defaults.object(forKey: "count") == nil)
    try device.perform("restore new-device then transfer")
    #expect(defaults.integer(forKey: "count") == 3)
    withKnownIssue { withDevice(device) { _ in defaults.set(UUID(), forKey: "id") } }
  }
}
