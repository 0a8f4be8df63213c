// What the keys of states hold of a phone.
extension Phone {
  static var bitCount: Int { 24 }

  /// All but its rows and its app's memory; never 0.
  @inline(__always)
  var bits: Int {
    let screen: Int =
      switch screen {
      case .unlocked: 16
      case .locked: 1
      case .grace(let secondsLeft): 1 + Int(secondsLeft)
      }
    var bits: Int = screen &<< 10 | Int(keybag.loaded) &<< 3 | Int(enclave.failedMatches)
    func push(_ bit: Bool) { bits = bits &<< 1 | (bit ? 1 : 0) }
    push(hasBeenUnlocked)
    push(isAppInFront)
    push(isBiometryDenied)
    push(keybag.passcodeClassKey != nil)
    push(enclave.hasPasscode)
    push(enclave.isEnrolled)
    push(enclave.intruderKnowsPasscode)
    push(enclave.intruderIsEnrolled)
    push(savedDomainState == enclave.enrolment)
    return bits
  }

  /// Whether the context holds a match that a row's biometric binding accepts.
  package func matchFits(_ context: Context, row index: Int) -> Bool {
    guard let row: Row = rows.live(index), row.rule.binding != .unbound,
      let match: EnrolmentStamp = context.match
    else { return false }
    return row.rule.accepts(match: match, boundTo: row.enrolment)
  }

  @inline(__always)
  func soundness(of row: Row) -> Int {
    (hasClassKey(of: row) ? 4 : 0) | (hasPasscodeSecret(of: row) ? 2 : 0)
      | (hasEnrolment(of: row) ? 1 : 0)
  }
}
