import KeyproofLanguage

/// A copy of a keychain outside its phone.
package struct Backup {
  /// The rows that are wrapped under the backup's password, and so open anywhere.
  package internal(set) var portableRows: RowStore
  /// The rows that are wrapped under the hardware key of `maker`.
  package internal(set) var sealedRows: RowStore
  package let maker: Identity

  package func row(_ index: Int) -> Row? { portableRows[index] ?? sealedRows[index] }
}

extension Household {
  mutating func backUp(_ kind: BackupKind, on platform: Platform) {
    let exported: RowStore = phone.rows.filter { canExport($0, on: platform) }
    func isPortable(_ row: Row) -> Bool {
      kind == .encrypted && !row.protection.accessible.isBoundToDevice
    }
    let backup: Backup = Backup(
      portableRows: exported.filter(isPortable), sealedRows: exported.filter { !isPortable($0) },
      maker: phone.enclave.uid)
    backups[0] = backup
    backups.append(backup)
  }

  mutating func restore(_ target: RestoreTarget, from position: Int) {
    guard let backup: Backup = backups[position] else { return }
    if target == .newDevice {
      moveToNewPhone()
    } else {
      let kept: RowStore = phone.rows.filter(\.isForCloud)
      phone.erase(andSetUpAs: setup)
      phone.claim(by: adversary)
      phone.rows = kept
    }
    if adversary?.holding != .backupsAlone { importRows(backup.portableRows) }
    if backup.maker == phone.enclave.uid { importRows(backup.sealedRows) }
  }

  mutating func transfer(on platform: Platform) {
    let moved: RowStore = phone.rows.filter { row in
      if row.kind.isInEnclave { return platform.assumes(.transferCarriesDeviceOnly) }
      return canExport(row, on: platform)
        && (!row.protection.accessible.isBoundToDevice
          || platform.assumes(.transferCarriesDeviceOnly))
    }
    moveToNewPhone()
    importRows(moved)
  }

  /// The export has no context to authenticate with, and skips what it cannot or may not rewrap.
  private func canExport(_ row: Row, on platform: Platform) -> Bool {
    if row.isTombstone || row.kind.isInEnclave { return false }
    if row.protection.accessible == .whenPasscodeSetThisDeviceOnly { return false }
    return row.protection.flags == nil
      || (row.rule.asksForNothing && platform.assumes(.emptyAclIsBackedUp))
  }

  private mutating func moveToNewPhone() {
    phone.putAside()
    phonesAside.append(phone)
    phone = newPhone()
  }

  /// Wraps each row under this phone's keys, unless a later write is already there.
  private mutating func importRows(_ incoming: RowStore) {
    for index: Int in incoming.indices {
      guard var row: Row = incoming[index], row.stamp > phone.rows[index]?.stamp ?? 0 else {
        continue
      }
      row.classKey = phone.keybag.key(for: row.protection.accessible) ?? row.classKey
      row.passcodeSecret = phone.enclave.passcodeSecret
      row.enrolment = phone.enclave.enrolment
      phone.rows[index] = row
    }
  }
}
