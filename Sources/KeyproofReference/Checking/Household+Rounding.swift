import KeyproofLanguage

extension Household {
  /// The household as a search of this scope stands for it: with what the scope does not count
  /// put back to the value that its moves give.
  package func rounded(to scope: Scope) -> Household {
    var rounded: Household = self
    if !scope.countsFailures && !phone.enclave.isLockedOut {
      rounded.phone.enclave.clearFailedMatches()
    }
    if !scope.savesDomainState { rounded.phone.savedDomainState = nil }
    if !scope.countsSeconds {
      rounded.phone.biometricUnlockAge = phone.biometricUnlockAge.map { _ in 0 }
      if phone.holds(.grace) {
        rounded.phone.screen = .grace(secondsLeft: UInt8(Phone.graceSeconds))
      }
    }
    return rounded
  }

  /// Drops the rows in hand that were written after this moment.
  package mutating func forgetRows(writtenAfter moment: Stamp) {
    phone.rows = phone.rows.filter { $0.isTombstone || $0.stamp <= moment }
  }
}
