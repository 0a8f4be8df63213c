/// What an enrolment looks like from outside the Secure Enclave.
package struct EnrolmentStamp: Equatable {
  /// Which database of fingers and faces it is.
  package var database: Identity
  /// A hash of what is in it.
  package var contents: Identity
}

/// Keeps the passcode, the enrolment and the count of failed matches.
package struct SecureEnclave {
  package static let failuresToLockOut: UInt8 = 5

  /// The hardware key, which outlives an erase and so names the phone.
  package internal(set) var uid: Identity
  package let hasSensor: Bool
  package internal(set) var hasPasscode: Bool = false
  /// What constrained rows are sealed to. Removing the passcode may replace it.
  package internal(set) var passcodeSecret: Identity = 0
  package internal(set) var isEnrolled: Bool = false
  package internal(set) var enrolment: EnrolmentStamp = EnrolmentStamp(database: 0, contents: 0)
  package private(set) var failedMatches: UInt8 = 0
  package internal(set) var intruderKnowsPasscode: Bool = false
  package internal(set) var intruderIsEnrolled: Bool = false
  private var lastIdentity: Identity = 0

  init(uid: Identity, hasSensor: Bool) {
    self.uid = uid
    self.hasSensor = hasSensor
  }

  package var isLockedOut: Bool { failedMatches >= Self.failuresToLockOut }

  var canMatch: Bool { hasPasscode && isEnrolled && !isLockedOut }

  mutating func newIdentity() -> Identity {
    lastIdentity += 1
    return lastIdentity
  }

  mutating func recordFailedMatches(_ count: Int) {
    let room: Int = Int(Self.failuresToLockOut - failedMatches)
    failedMatches += UInt8(min(count, room))
  }

  /// The passcode was entered, or a match succeeded.
  mutating func clearFailedMatches() { failedMatches = 0 }

  mutating func changeEnrolmentContents() { enrolment.contents = newIdentity() }

  mutating func startEnrolmentDatabase() { enrolment.database = newIdentity() }

  mutating func emptyEnrolment(on platform: Platform) {
    isEnrolled = false
    intruderIsEnrolled = false
    changeEnrolmentContents()
    if platform.assumes(.biometryAnyDiesWithLastFinger) { startEnrolmentDatabase() }
  }

  /// Forgets everything but the hardware key.
  mutating func wipe() {
    var blank: SecureEnclave = SecureEnclave(uid: uid, hasSensor: hasSensor)
    blank.lastIdentity = lastIdentity
    blank.passcodeSecret = blank.newIdentity()
    blank.startEnrolmentDatabase()
    self = blank
  }
}
