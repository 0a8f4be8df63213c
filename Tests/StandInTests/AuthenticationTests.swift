import KeyproofTesting
import LocalAuthentication
import Testing

@Suite struct AuthenticationTests {
  let biometrics = LAPolicy.deviceOwnerAuthenticationWithBiometrics

  func failure(_ context: LAContext = LAContext()) async -> LAError.Code? {
    do {
      try await context.evaluatePolicy(biometrics, localizedReason: "Test")
      return nil
    } catch {
      return (error as? LAError)?.code
    }
  }

  @Test func scriptedAnswersGoToTheCallsThatPrompt() async {
    await withDevice { device in
      device.answer(.cancel, .fallback, .interrupted, .cancel)
      add("a", "1", acl(.biometryAny))
      #expect(
        await [failure(), failure(), failure()] == [.userCancel, .userFallback, .systemCancel])
      #expect([read("a").status, read("a").status] == [errSecUserCanceled, errSecSuccess])
      #expect(device.promptCount == 5)
    }
  }

  @Test func wrongFacesLockBiometryOut() async throws {
    try await withDevice { device in
      device.answer(.wrong, .wrong, .wrong)
      #expect(await [failure(), failure()] == [.authenticationFailed, .authenticationFailed])
      #expect(await failure() == .biometryLockout)
      #expect(device.assumptionsUsed == ["prompt-allows-three-tries"])
      try device.unlock()
      #expect(await failure() == nil)
    }
  }

  @Test func errorsCastAsTheyDoOnIOS() throws {
    try withDevice(Device(biometry: .notEnrolled)) { _ in
      var error: NSError?
      #expect(!LAContext().canEvaluatePolicy(biometrics, error: &error))
      #expect(error?.domain == LAErrorDomain && error?.code == Int(kLAErrorBiometryNotEnrolled))
      #expect((error as? LAError)?.code == .biometryNotEnrolled)
      let thrown: any Error = LAError(.userCancel)
      #expect((thrown as NSError).code == -2)
      #expect(LAError.userCancel ~= thrown && !(LAError.appCancel ~= thrown))
    }
  }

  @Test func aCallbackStillHasItsDevice() async {
    await withDevice { _ in
      add("a", "1")
      let text = await withCheckedContinuation { waiter in
        LAContext().evaluatePolicy(biometrics, localizedReason: "Test") { success, _ in
          waiter.resume(returning: success ? read("a").text : nil)
        }
      }
      #expect(text == "1")
    }
  }

  @Test func aContextIsReusedUntilItOrTheProcessEnds() throws {
    try withDevice { device in
      add("a", "1", acl(.userPresence))
      let context = LAContext()
      let using: Fields = [kSecUseAuthenticationContext: context]
      #expect([read("a", using).text, read("a", using).text] == ["1", "1"])
      #expect(device.promptCount == 1)
      try device.terminate()
      context.interactionNotAllowed = true
      #expect(read("a", using).status == errSecInteractionNotAllowed)
      context.interactionNotAllowed = false
      context.invalidate()
      #expect(read("a", using).status == errSecAuthFailed)
    }
  }

  @Test func aNewContextInheritsNothingFromAReleasedOne() {
    withDevice { device in
      add("a", "1", acl(.userPresence))
      for _ in 0..<3 { read("a", [kSecUseAuthenticationContext: LAContext()]) }
      #expect(device.promptCount == 3)
    }
  }

  @Test func aRecentBiometricUnlockCanBeReused() async throws {
    try await withDevice { device in
      try device.perform("lock then unlock biometry then wait 20s")
      for (seconds, prompts) in [(30.0, 0), (10, 1), (.nan, 2), (.infinity, 2)] {
        let context = LAContext()
        context.touchIDAuthenticationAllowableReuseDuration = seconds
        #expect(await failure(context) == nil)
        #expect(device.promptCount == prompts)
      }
    }
  }

  @Test func evaluatingAnAccessControlSparesTheReadItsPrompt() async throws {
    try await withDevice { device in
      let fields = acl(.biometryCurrentSet)
      add("a", "1", fields)
      let context = LAContext()
      let control = try #require(fields[kSecAttrAccessControl] as? SecAccessControl)
      try await context.evaluateAccessControl(control, operation: .useItem, localizedReason: "Test")
      #expect(read("a", [kSecUseAuthenticationContext: context]).text == "1")
      #expect(device.promptCount == 1)
    }
  }

  @Test func theApplicationPasswordIsComparedByteForByte() {
    func using(_ password: String) -> Fields {
      let context = LAContext()
      context.setCredential(Data(password.utf8), type: .applicationPassword)
      return [kSecUseAuthenticationContext: context]
    }
    withDevice { _ in
      #expect(add("a", "1", acl(.applicationPassword).merging(using("pw")) { $1 }) == errSecSuccess)
      #expect(read("a", using("PW")).status == errSecAuthFailed)
      #expect(update("a", value("2"), where: using("PW")) == errSecAuthFailed)
      #expect(update("a", value("3"), where: using("pw")) == errSecSuccess)
      #expect(read("a", using("pw")).text == "3")
    }
  }

  @Test func theDomainStateChangesWithTheEnrolment() throws {
    try withDevice(Device(biometry: .touchID)) { device in
      func state() -> Data? {
        let context = LAContext()
        #expect(context.evaluatedPolicyDomainState == nil && context.biometryType == .none)
        #expect(
          context.canEvaluatePolicy(biometrics, error: nil) && context.biometryType == .touchID)
        return context.evaluatedPolicyDomainState
      }
      let first = try #require(state())
      try device.perform("reboot then unlock")
      #expect(state() == first && LAContext().domainState.biometry.stateHash == first)
      try device.enroll()
      #expect(state() != first)
    }
  }

  @Test func anEmptyReasonFailsTheTest() {
    withKnownIssue {
      withDevice { _ in LAContext().evaluatePolicy(biometrics, localizedReason: "") { _, _ in } }
    }
  }
}
