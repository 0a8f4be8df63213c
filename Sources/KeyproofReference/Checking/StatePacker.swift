import KeyproofExplorer
import KeyproofProblems
import KeyproofVocabulary

/// Packs a household into the relations between its keys, phones and secrets. The numbers that
/// name them grow without end, but only how they compare affects what happens next.
package final class StatePacker {
  /// The relations that a search needs beyond those that decide steps.
  package struct Detail: Hashable, Sendable {
    /// On which phone each secret was stored.
    package var origins: Bool
    /// Which copies hold the same secret.
    package var secrets: Bool

    /// Which of two copies is newer, even where they never sync.
    package var order: Bool

    package init(origins: Bool, secrets: Bool = false, order: Bool = false) {
      self.origins = origins
      self.secrets = secrets
      self.order = order
    }
  }

  private struct Copy {
    let stamp: Stamp
    let content: Int
  }

  private let scope: Scope
  private let detail: Detail
  /// For each row, every protection that it can be stored under.
  private let forms: [[Protection]]
  private let isSynchronizable: [Bool]
  private let phoneSlots: [Int]
  private let backupSlots: [Int]
  /// The copies of the row being packed.
  private var copies: [Copy] = []

  package init(catalog: Catalog, scope: Scope, detail: Detail) {
    self.scope = scope
    self.detail = detail
    let settings: [[ItemSettings]] = (0..<catalog.rowCount).map { row in
      catalog.items(inRow: row).map { catalog.entries[$0].settings }
    }
    forms = settings.map { twins in
      (twins.map(\.protection) + scope.newClasses.map { Protection(accessible: $0) }).uniqued()
    }
    isSynchronizable = settings.map { $0.contains(where: \.isSynchronizable) }
    phoneSlots = (0...scope.phoneSlots).filter {
      $0 > 1 || ($0 == 0 ? scope.hasOtherDevice : scope.keepsOldPhone)
    }
    backupSlots = (0...scope.backupSlots).filter { $0 != 1 || scope.keepsOldBackup }
  }

  /// `watched` is a secret whose copies must be told from all others; 0 if there is none.
  package func pack(_ household: Household, watched: Stamp, into key: inout PackedState) {
    key.append(household.adversary.map { Int($0.rawValue) + 1 } ?? 0, width: 4)
    pack(household.phone, into: &key)
    packApp(on: household.phone, into: &key)
    for slot: Int in phoneSlots { pack(household.phonesAside[slot: slot], into: &key) }
    for slot: Int in backupSlots { key.append(household.backups[slot: slot] != nil) }
    for row: Int in forms.indices { pack(row: row, of: household, watched: watched, into: &key) }
  }

  private func pack(_ phone: Phone?, into key: inout PackedState) {
    guard let phone: Phone else { return key.append(0, width: 25) }
    let screen: Int =
      switch phone.screen {
      case .unlocked: 1
      case .locked: 2
      case .grace(let secondsLeft): 2 + Int(secondsLeft)
      }
    var bits: Int = screen << 10 | Int(phone.keybag.loaded) << 3 | Int(phone.enclave.failedMatches)
    func push(_ bit: Bool) { bits = bits << 1 | (bit ? 1 : 0) }
    push(phone.hasBeenUnlocked)
    push(phone.isAppInFront)
    push(phone.isBiometryDenied)
    push(phone.keybag.passcodeClassKey != nil)
    push(phone.enclave.hasPasscode)
    push(phone.enclave.isEnrolled)
    push(phone.enclave.intruderKnowsPasscode)
    push(phone.enclave.intruderIsEnrolled)
    push(phone.savedDomainState == phone.enclave.enrolment)
    key.append(bits, width: 25)
  }

  private func packApp(on phone: Phone, into key: inout PackedState) {
    if scope.tracksUnlockAge {
      key.append(phone.biometricUnlockAge.map { Int($0) + 1 } ?? 0, width: 9)
    }
    for index: ContextIndex in 0..<scope.contextCount {
      let context: Context = phone.contexts[index]
      key.append(Int(context.proofs.rawValue), width: 4)
      key.append(context.isInvalidated)
      key.append(context.match != nil)
      key.append(context.match?.database == phone.enclave.enrolment.database)
      key.append(context.match == phone.enclave.enrolment)
      for row: Int in forms.indices { key.append(phone.matchFits(context, row: row)) }
    }
  }

  private func pack(
    row index: Int, of household: Household, watched: Stamp, into key: inout PackedState
  ) {
    func note(_ row: Row?, on phone: Phone?, sealedTo seal: Identity? = nil) {
      var content: Int = 0
      if let row: Row, !row.isTombstone {
        content = 2 + (forms[index].firstIndex(of: row.protection) ?? forms[index].count)
        content = content << 1 | (row.stamp == watched ? 1 : 0)
        content = content << 3 | (phone?.soundness(of: row) ?? 7)
        content = content << 5 | (detail.origins ? place(of: row.origin, in: household) : 0)
      } else if row != nil {
        content = 1
      }
      key.append(content, width: 20)
      key.append(seal.map { place(of: $0, in: household) } ?? 0, width: 5)
      copies.append(Copy(stamp: row?.stamp ?? 0, content: content))
    }
    copies.removeAll(keepingCapacity: true)
    note(household.phone.rows[index], on: household.phone)
    for slot: Int in phoneSlots {
      let phone: Phone? = household.phonesAside[slot: slot]
      note(phone?.rows[index], on: phone)
    }
    for slot: Int in backupSlots {
      let backup: Backup? = household.backups[slot: slot]
      note(
        backup?.row(index), on: nil,
        sealedTo: backup?.sealedRows[index] == nil ? nil : backup?.maker)
    }
    if isSynchronizable[index] { note(household.cloud[index], on: nil) }
    if isSynchronizable[index] || detail.secrets {
      packOrder(
        isOrdered: isSynchronizable[index] || detail.order,
        tellsSecretsApart: detail.secrets && watched == 0, into: &key)
    }
  }

  /// Which of two copies is newer matters only if they differ in something else.
  private func packOrder(isOrdered: Bool, tellsSecretsApart: Bool, into key: inout PackedState) {
    for second: Int in copies.indices {
      let later: Copy = copies[second]
      var bits: Int = 0
      for first: Int in 0..<second {
        let earlier: Copy = copies[first]
        bits &<<= 2
        guard earlier.content != 0, later.content != 0,
          tellsSecretsApart || earlier.content != later.content
        else { continue }
        bits |= earlier.stamp == later.stamp ? 1 : isOrdered && earlier.stamp > later.stamp ? 2 : 0
      }
      key.append(bits, width: 2 * second)
    }
  }

  /// 1 for the phone in hand, 2 for a forgotten one, and from 3 the slots.
  private func place(of uid: Identity, in household: Household) -> Int {
    if uid == household.phone.enclave.uid { return 1 }
    for slot: Int in phoneSlots where household.phonesAside[slot: slot]?.enclave.uid == uid {
      return 3 + slot
    }
    return 2
  }
}

extension Phone {
  /// Whether the context holds a match that a row's biometric binding accepts.
  package func matchFits(_ context: Context, row index: Int) -> Bool {
    guard let row: Row = rows.live(index), row.rule.binding != .unbound,
      let match: EnrolmentStamp = context.match
    else { return false }
    return row.rule.accepts(match: match, boundTo: row.enrolment)
  }

  fileprivate func soundness(of row: Row) -> Int {
    (hasClassKey(of: row) ? 4 : 0) | (hasPasscodeSecret(of: row) ? 2 : 0)
      | (hasEnrolment(of: row) ? 1 : 0)
  }
}
