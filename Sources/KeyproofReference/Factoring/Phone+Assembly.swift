import KeyproofLanguage

/// The numbers that stand for relations when a household is put together from parts. They lie
/// beyond any that the reference gives out.
enum StandIn {
  /// A key that the phone no longer has, and from here on the enrolments that it no longer has.
  static let lostKey: Identity = 1 << 30
  /// For the secret that is watched. Any other has the number of its row added.
  static let watchedSecret: Stamp = 1 << 20
  /// Later than every secret.
  static let clock: Stamp = 1 << 21

  /// The age of an unlock to a step that does not read it. No step sets it to this.
  static let unseenAge: UInt16 = 1 << 14

  /// `phone` is as a `RowCopy` names it.
  static func uid(of phone: UInt8) -> Identity { 1 << 29 + Identity(phone) }
}

extension Phone {
  /// The age of its biometric unlock as the value of a part: 0 for none, or else one more.
  var ageValue: Int {
    get { biometricUnlockAge.map { Int($0) + 1 } ?? 0 }
    set { biometricUnlockAge = newValue == 0 ? nil : UInt16(newValue - 1) }
  }

  /// A row as it would lie on this phone with this damage.
  func wrapping(_ example: Row, damage: UInt8) -> Row {
    var row: Row = example
    let key: Identity? = damage & 4 == 0 ? keybag.key(for: row.protection.accessible) : nil
    row.classKey = key ?? StandIn.lostKey
    row.passcodeSecret = damage & 2 == 0 ? enclave.passcodeSecret : StandIn.lostKey
    row.enrolment =
      damage & 1 == 0
      ? enclave.enrolment : EnrolmentStamp(database: StandIn.lostKey, contents: StandIn.lostKey)
    return row
  }

  /// An old match gets an enrolment of its own, which no row is bound to.
  mutating func setContext(_ index: ContextIndex, to state: ContextState) {
    let lost: Identity = StandIn.lostKey + 1 + Identity(index)
    let match: EnrolmentStamp = EnrolmentStamp(
      database: state.isDatabaseCurrent ? enclave.enrolment.database : lost,
      contents: state.isMatchCurrent ? enclave.enrolment.contents : lost)
    contexts[index] = Context(
      match: state.hasMatch ? match : nil, proofs: state.proofs, isInvalidated: state.isInvalidated)
  }

  /// Binds a row whose enrolment is gone to the old match of each of these contexts, which thereby
  /// become the same. A context is left out where no state could have it so: where that would alter
  /// how any of `all` stands to the enclave, or to another row.
  mutating func bind(row index: Int, to fitting: [ContextIndex], among all: [ContextIndex]) {
    guard let row: Row = rows.live(index), !hasEnrolment(of: row) else { return }
    func relations(on phone: Phone) -> ([ContextState], [Bool]) {
      let others: [Int] = rows.indices.filter { $0 != index }
      return (
        all.map { ContextState(of: phone.contexts[$0], on: enclave) },
        all.flatMap { context in others.map { phone.matchFits(phone.contexts[context], row: $0) } }
      )
    }
    var bound: EnrolmentStamp?
    for context: ContextIndex in fitting {
      guard let match: EnrolmentStamp = contexts[context].match else { continue }
      guard let first: EnrolmentStamp = bound else {
        rows[index]?.enrolment = match
        bound = match
        continue
      }
      var joined: Phone = self
      joined.replaceEnrolment(
        match, by: first, inContents: row.rule.binding == .contents, among: all)
      if relations(on: joined) == relations(on: self) { self = joined }
    }
  }

  private mutating func replaceEnrolment(
    _ old: EnrolmentStamp, by new: EnrolmentStamp, inContents: Bool, among all: [ContextIndex]
  ) {
    func replaced(_ stamp: EnrolmentStamp) -> EnrolmentStamp {
      EnrolmentStamp(
        database: stamp.database == old.database ? new.database : stamp.database,
        contents: inContents && stamp.contents == old.contents ? new.contents : stamp.contents)
    }
    for context: ContextIndex in all {
      contexts[context].match = contexts[context].match.map(replaced)
    }
    for index: Int in rows.indices {
      if let row: Row = rows[index] { rows[index]?.enrolment = replaced(row.enrolment) }
    }
  }
}
