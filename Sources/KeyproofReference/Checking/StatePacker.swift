import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage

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
    /// Which rows one update gave the same secret.
    package var sharing: Bool = false

    package init(origins: Bool, secrets: Bool = false, order: Bool = false) {
      self.origins = origins
      self.secrets = secrets
      self.order = order
    }
  }

  /// One row in one place.
  private struct Copy: Equatable {
    /// 0 for none, 1 for a tombstone, and from 2 its protection.
    var form: Int = 0
    var soundness: Int = 7
    var stamp: Stamp = 0
    var origin: Identity = 0
    /// The phone that a copy in a backup is sealed to. App data never is, so for it this says
    /// whether it is in the clear.
    var seal: Identity?
  }

  private let detail: Detail
  private let tracksUnlockAge: Bool
  private let contextCount: Int
  /// The rows that the app's process can hold; nil if there are none.
  private let holdableRows: [Int]?
  private let hasDefaults: Bool
  private let thiefWidth: Int = Int.bitWidth - Adversary.allCases.count.leadingZeroBitCount
  private let rowCount: Int
  /// For each row, every protection that it can be stored under.
  private let forms: [[Protection]]
  private let rows: UnsafeMutableBufferPointer<(syncs: Bool, firstForm: Protection?)>
  private let phoneSlots: [Int]
  private let backupSlots: [Int]
  private let formWidth: Int
  private let placeWidth: Int
  /// The places are the phone in hand, the phones aside, the backups and iCloud, in that order.
  private let firstBackup: Int
  private let cloud: Int
  /// Row by row, a copy for each place.
  private let copies: UnsafeMutableBufferPointer<Copy>
  /// For each copy, all that the key says of it but its seal and its age.
  private let contents: UnsafeMutableBufferPointer<Int>
  /// For each place, its state as bits and, if it is a phone, its hardware key.
  private let places: UnsafeMutableBufferPointer<(bits: Int, uid: Identity?)>
  /// What `copies` and `places` were last read from. Most steps leave both arrays alone, and while
  /// they are held here, the same storage means the same elements.
  private var lastPhonesAside: [Phone?] = []
  private var lastBackups: [Backup?] = []
  private var lastStorage: (phonesAside: UnsafeRawPointer?, backups: UnsafeRawPointer?) = (nil, nil)
  /// The last key, but for the phone in hand's own state. Most steps change no more than that.
  private var rest: PackedState = PackedState()
  private var isRestStale: Bool = true
  private var sharerLists: Numbering<[Int]> = Numbering()
  private var lastWatched: Stamp = 0

  package init(catalog: Catalog, scope: Scope, detail: Detail) {
    self.detail = detail
    tracksUnlockAge = scope.tracksUnlockAge
    contextCount = max(scope.contextCount, catalog.keptContextCount)
    let holdable: [Int] = catalog.entries.filter {
      $0.suite != nil || $0.settings.gainsFromStayingOpen
    }.map(\.row)
    (holdableRows, hasDefaults) = (holdable.isEmpty ? nil : holdable, catalog.hasDefaults)
    rowCount = catalog.rowCount
    let settings: [[ItemSettings]] = (0..<catalog.rowCount).map { row in
      catalog.writers(ofRow: row).map { catalog.entries[$0].settings }
    }
    forms = settings.map { twins in
      (twins.map(\.protection) + scope.newClasses.map { Protection(accessible: $0) }).uniqued()
    }
    rows = .allocate(capacity: rowCount)
    _ = rows.initialize(
      fromContentsOf: settings.map {
        (syncs: $0.contains(where: \.isSynchronizable), firstForm: $0.first?.protection)
      })
    (phoneSlots, backupSlots) = (scope.usedPhoneSlots, scope.usedBackupSlots)
    firstBackup = 1 + phoneSlots.count
    cloud = firstBackup + backupSlots.count
    formWidth = Int.bitWidth - (2 + (forms.map(\.count).max() ?? 0)).leadingZeroBitCount
    placeWidth = Int.bitWidth - (firstBackup + 1).leadingZeroBitCount
    copies = .allocate(capacity: rowCount * (cloud + 1))
    copies.initialize(repeating: Copy())
    contents = .allocate(capacity: copies.count)
    contents.initialize(repeating: 0)
    places = .allocate(capacity: cloud)
    places.initialize(repeating: (0, nil))
  }

  deinit {
    rows.deallocate()
    copies.deallocate()
    contents.deallocate()
    places.deallocate()
  }

  /// `watched` is a secret whose copies must be told from all others; 0 if there is none.
  package func pack(_ household: Household, watched: Stamp, into key: inout PackedState) {
    // Changes nothing, but a household that is not `inout` is copied each time that it is passed on.
    var household: Household = household
    read(&household.phone, at: 0)
    if household.phonesAside.storage != lastStorage.phonesAside { read(household.phonesAside) }
    if household.backups.storage != lastStorage.backups { read(household.backups) }
    for row: Int in 0..<rowCount where rows[row].syncs {
      note(copy(household.cloud[row], row), at: start(of: row) &+ cloud)
    }
    if isRestStale || watched != lastWatched || detail.sharing {
      packRest(of: &household, watched: watched)
    }

    let thief: Int = household.adversary.map { Int($0.rawValue) &+ 1 } ?? 0
    key.append(places[0].bits &<< thiefWidth | thief, width: Phone.bitCount + thiefWidth)
    key.append(rest)
    if tracksUnlockAge || contextCount > 0 || holdableRows != nil {
      packApp(on: household.phone, into: &key)
    }
  }

  private func packRest(of household: inout Household, watched: Stamp) {
    var key: PackedState = PackedState()
    swap(&key, &rest)
    key.reset()
    for place: Int in 0...cloud { pack(place: place, watched: watched, into: &key) }
    if detail.sharing { packSharing(in: household, watched: watched, into: &key) }
    for row: Int in 0..<rowCount where rows[row].syncs || detail.secrets {
      let syncs: Bool = rows[row].syncs
      packOrder(
        of: start(of: row)..<start(of: row) &+ cloud &+ (syncs ? 1 : 0),
        isOrdered: syncs || detail.order, tellsSecretsApart: detail.secrets && watched == 0,
        into: &key)
    }
    swap(&key, &rest)
    (isRestStale, lastWatched) = (false, watched)
  }

  @inline(__always)
  private func note(_ copy: Copy, at index: Int) {
    if copies[index] == copy { return }
    copies[index] = copy
    isRestStale = true
  }

  @inline(__always)
  private func start(of row: Int) -> Int { row &* (cloud &+ 1) }

  @inline(__always)
  private func read(_ phone: inout Phone, at place: Int) {
    if places[place].uid != phone.enclave.uid { isRestStale = true }
    places[place] = (phone.bits, phone.enclave.uid)
    for index: Int in 0..<rowCount {
      let row: Row? = phone.rows[index]
      var copy: Copy = copy(row, index)
      if let row: Row, !row.isTombstone { copy.soundness = phone.soundness(of: row) }
      note(copy, at: start(of: index) &+ place)
    }
  }

  private func read(_ phonesAside: [Phone?]) {
    (lastPhonesAside, lastStorage.phonesAside) = (phonesAside, phonesAside.storage)
    isRestStale = true
    for place: Int in 1..<firstBackup {
      let slot: Int = phoneSlots[place - 1]
      if slot < phonesAside.count, var phone: Phone = phonesAside[slot] {
        read(&phone, at: place)
      } else {
        empty(place)
      }
    }
  }

  private func read(_ backups: [Backup?]) {
    (lastBackups, lastStorage.backups) = (backups, backups.storage)
    isRestStale = true
    for place: Int in firstBackup..<cloud {
      let slot: Int = backupSlots[place - firstBackup]
      guard slot < backups.count, let backup: Backup = backups[slot] else {
        empty(place)
        continue
      }
      places[place].bits = 1
      for index: Int in 0..<rowCount {
        var copy: Copy = copy(backup.row(index), index)
        if backup.sealedRows[index] != nil { copy.seal = backup.maker }
        if backup.portableRows[index]?.isInClear == true { copy.seal = .max }
        copies[start(of: index) &+ place] = copy
      }
    }
  }

  private func empty(_ place: Int) {
    places[place] = (0, nil)
    for row: Int in 0..<rowCount { copies[start(of: row) &+ place] = Copy() }
  }

  @inline(__always)
  private func copy(_ row: Row?, _ index: Int) -> Copy {
    guard let row: Row else { return Copy() }
    if row.isTombstone { return Copy(form: 1, stamp: row.stamp) }
    let form: Int =
      row.protection == rows[index].firstForm
      ? 0 : forms[index].firstIndex(of: row.protection) ?? forms[index].count
    return Copy(form: 2 &+ form, stamp: row.stamp, origin: row.origin)
  }

  private func packApp(on phone: Phone, into key: inout PackedState) {
    if tracksUnlockAge {
      key.append(phone.biometricUnlockAge.map { Int($0) + 1 } ?? 0, width: 9)
    }
    if hasDefaults { key.append(phone.hasCachedEmptyDefaults) }
    for row: Int in holdableRows ?? [] { key.append(phone.rows[row]?.isHeld == true) }
    for index: ContextIndex in 0..<contextCount {
      let context: Context = phone.contexts[index]
      ContextState(of: context, on: phone.enclave).pack(into: &key)
      for row: Int in 0..<rowCount { key.append(phone.matchFits(context, row: row)) }
    }
  }

  @inline(__always)
  private func pack(place: Int, watched: Stamp, into key: inout PackedState) {
    if place > 0 && place < cloud {
      key.append(places[place].bits, width: place < firstBackup ? Phone.bitCount : 1)
    }
    let width: Int = formWidth &+ 1 &+ (detail.origins ? placeWidth : 0)
    for row: Int in 0..<rowCount where place < cloud || rows[row].syncs {
      let copy: Copy = copies[start(of: row) &+ place]
      var content: Int = copy.form
      if copy.form > 1 {
        content |= (copy.stamp == watched ? 1 : 0) &<< formWidth
        if detail.origins { content |= self.place(of: copy.origin) &<< (formWidth &+ 1) }
      }
      let damage: Int = copy.soundness ^ 7
      contents[start(of: row) &+ place] = content | damage &<< width
      if place < firstBackup {
        key.append(content | damage &<< width, width: width &+ 3)
      } else {
        let seal: Int = copy.seal.map(self.place(of:)) ?? 0
        key.append(content | seal &<< width, width: width &+ placeWidth)
      }
    }
  }

  /// Which of two copies is newer matters only if they differ in something else.
  private func packOrder(
    of range: Range<Int>, isOrdered: Bool, tellsSecretsApart: Bool, into key: inout PackedState
  ) {
    let start: Int = range.lowerBound
    for second: Int in range {
      let later: Copy = copies[second]
      for first: Int in start..<second {
        let earlier: Copy = copies[first]
        let matters: Bool =
          earlier.form != 0 && later.form != 0
          && (tellsSecretsApart
            || (isOrdered && contents[first] != contents[second]))
        let order: Int =
          earlier.stamp == later.stamp ? 1 : isOrdered && earlier.stamp > later.stamp ? 2 : 0
        key.append(matters ? order : 0, width: isOrdered ? 2 : 1)
      }
    }
  }

  /// An erasure is about one secret, and a theft about all that a row has ever held.
  private func packSharing(in household: Household, watched: Stamp, into key: inout PackedState) {
    for (index, copy) in copies.enumerated() {
      let row: Int = index / (cloud + 1)
      if detail.secrets {
        for other: Copy in copies[..<start(of: row)] {
          key.append(watched == 0 && copy.form > 1 && other.form > 1 && copy.stamp == other.stamp)
        }
      } else {
        let sharers: [Int] = copy.form > 1 ? household.rows(sharing: copy.stamp) : []
        for other: Int in 0..<rowCount where other != row { key.append(sharers.contains(other)) }
        // Copies that are shared with other rows are not alike, so their order matters.
        contents[index] |= sharerLists.number(of: sharers) << 32
      }
    }
  }

  /// 1 for a forgotten phone, and from 2 the places.
  @inline(__always)
  private func place(of uid: Identity) -> Int {
    for place: Int in 0..<firstBackup where places[place].uid == uid { return 2 &+ place }
    return 1
  }
}

extension Array {
  @inline(__always)
  fileprivate var storage: UnsafeRawPointer? {
    withUnsafeBufferPointer { UnsafeRawPointer($0.baseAddress) }
  }
}
