import KeyproofReference

extension Household {
  /// A hash of the rough shape of things. A walk that reaches a new one is worth going on from.
  var outline: UInt64 {
    var hash: UInt64 = 0
    func note(_ fact: Bool) { hash = (hash ^ (fact ? 2 : 1)) &* 0x100_0000_01B3 }
    func note(_ rows: RowStore) {
      for index: Int in rows.indices {
        note(rows[index] != nil)
        guard let row: Row = rows[index] else { continue }
        note(row.isTombstone)
        note(row.origin == phone.enclave.uid)
        note(row.stamp == phone.rows[index]?.stamp)
      }
      hash &+= 7
    }
    note(phone.isUnlocked)
    note(phone.screen == .locked)
    note(phone.hasBeenUnlocked)
    note(phone.isAppInFront)
    note(phone.isBiometryDenied)
    note(phone.enclave.hasPasscode)
    note(phone.enclave.isEnrolled)
    note(phone.enclave.isLockedOut)
    note(phone.biometricUnlockAge == nil)
    note(phone.savedDomainState == nil)
    note(phone.rows)
    for row: Row in phone.rows.indices.compactMap(phone.rows.live) {
      note(phone.hasClassKey(of: row))
      note(phone.hasEnrolment(of: row) && phone.hasPasscodeSecret(of: row))
    }
    note(cloud)
    if let backup: Backup = backups[0] {
      note(backup.maker == phone.enclave.uid)
      note(backup.portableRows)
      note(backup.sealedRows)
    }
    note(phonesAside.count > 1)
    return hash
  }
}
