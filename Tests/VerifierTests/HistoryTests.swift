import KeyproofCore
import KeyproofVerifier
import Testing

/// Promises that only an unusual history breaks. A missing move, a narrow slice or a wide reduction
/// would have both engines prove them.
@Suite struct HistoryTests {
  private func verdicts(_ policy: String) throws -> [Verdict] {
    try results(of: policy).map(\.verdict)
  }

  @Test(arguments: [
    ("delete-add", Verdict.violated), ("update-value", .proved),
    ("add-only", .proved),
  ])
  func aWriteThatDeletesFirstCanSplitAPair(write: String, verdict: Verdict) throws {
    let policy = "items: {flag: {expect: {needs: token}}, token: {write: \(write)}}"
    #expect(try verdicts(policy) == [verdict])
  }

  @Test func aGateFailsOnAReleaseThatHasNoStepForIt() throws {
    let policy =
      "ios: 8\nitems: {x: {gate: evaluatePolicy, expect: {readable: grace, silent: true}}}"
    #expect(try verdicts(policy) == [.violated, .violated])
  }

  @Test func aDeleteThatIsNotModelledExactlyProvesNothing() throws {
    let policy = """
      items:
        local: {account: k, wrapper: flutter_secure_storage, expect: {survives: [delete synced, reboot]}}
        synced: {account: k, wrapper: flutter_secure_storage, synchronizable: true}
      """
    #expect(try verdicts(policy) == [.undecided, .proved])
  }

  @Test func aSecretThatTheAppsQueryMissesIsNotErased() throws {
    let policy = """
      items:
        signer: {kind: secureEnclaveKey, flags: privateKeyUsage, match: accessible, expect: {erased-by: lock}}
      """
    #expect(try verdicts(policy) == [.violated])
  }

  @Test func aBorrowerReachesAGatedItemThroughItsNamesake() throws {
    let found = try results(
      of: """
        owner: passcodeSet
        groups: [own, family]
        items:
          notes: {account: n, group: family, gate: evaluatePolicy, expect: {safe-from: borrower}}
          draft: {account: n}
        """)
    #expect(found.map(\.trace) == [["add notes", "steal borrower", "read draft"]])
  }

  @Test(arguments: [VerifierOptions.Engine.explorer, .z3])
  func theOwnerCanGoBackToThePhoneThatStoredAnItem(engine: VerifierOptions.Engine) throws {
    let policy = """
      items: {moves: {}, stays: {accessible: aku}}
      properties:
        home:
          given: inBackup(moves) and inBackup(stays)
          after: restore same-device
          always: onOriginalDevice(moves) implies alive(stays)
      """
    #expect(try results(of: policy, engine: engine).map(\.verdict) == [.violated])
  }

  @Test func aGateIsPartOfTheRead() throws {
    let policy = """
      items:
        pin:
          accessible: always
          gate: evaluatePolicy
          expect: {readable: [background, foreground, foreground and passcodeSet], unreadable: background}
      """
    #expect(try verdicts(policy) == [.violated, .violated, .proved, .violated])
  }

  @Test(arguments: ["borrower", "snatcher"]) func aThiefUsesAKeptContext(thief: String) throws {
    let policy =
      "items: {x: {flags: biometryCurrentSet, context: fresh, expect: {safe-from: \(thief)}}}"
    #expect(try verdicts(policy) == [.proved])
    #expect(try verdicts(policy.replacing("fresh", with: "kept")) == [.violated])
  }

  @Test func aKeptContextCanOutlastTheEnrolment() throws {
    let policy =
      "items: {x: {flags: biometryCurrentSet, context: fresh, expect: {lost-by: enroll}}}"
    #expect(try verdicts(policy) == [.proved])
    #expect(try verdicts(policy.replacing("fresh", with: "kept")) == [.violated])
  }

  @Test func aContextOfThePromisesOwnStepsOutlastsThem() throws {
    let policy = """
      items: {x: {flags: biometryCurrentSet, expect: {erased-by: read x context=held then enroll}}}
      """
    #expect(try verdicts(policy) == [.violated])
  }

  @Test func anAppThatOnlyAddsCannotOverwrite() throws {
    let found = try results(of: "items: {x: {write: add-only, expect: {writable: foreground}}}")
    #expect(found.map(\.trace) == [["add x", "write x"]])
  }

  @Test func oneUpdateCanPutASecretInAWeakerRowToo() throws {
    let policy = """
      groups: [own, family]
      items:
        strong: {account: k, accessible: akpu, expect: {safe-from: backup-thief}}
        weak: {account: k, group: family}
      """
    #expect(try verdicts(policy) == [.violated])
  }

  @Test(arguments: [
    "{after: compare-domain-state -> fails}", "{after: read x app=other -> errSecItemNotFound}",
  ])
  func aHistoryHoldsWhatAnotherAppStoredAndWhatThisOneRemembers(property: String) throws {
    let policy = "owner: foreground\nitems: {x: {}}\nproperties: {p: \(property)}"
    #expect(try verdicts(policy) == [.violated])
  }
}
