import KeyproofExplorer
import KeyproofLanguage

/// One row in one place, told by how it stands to the keys and phones around it.
struct RowCopy: Hashable {
  /// Names a phone that is no longer kept. Any other has 2 more than its place.
  static let forgottenPhone: UInt8 = 1
  static let phoneInHand: UInt8 = 2

  /// 0 for none, 1 for a tombstone, and from 2 the number of its protection.
  var form: UInt8 = 0
  /// The complement of `Phone.soundness(of:)`.
  var damage: UInt8 = 0
  /// The phone on which its secret was stored.
  var origin: UInt8 = 0
  /// The phone that a copy in a backup is sealed to; 0 if none. App data never is, so for it this
  /// says whether it is in the clear.
  var seal: UInt8 = 0
  /// The number of the list of rows that one update gave its secret.
  var sharers: UInt16 = 0
  var stamp: Stamp = 0

  var isLive: Bool { form > 1 }
}

/// An LAContext, told by how its match stands to the phone's enrolment.
struct ContextState: Hashable {
  var proofs: Proofs = []
  var isInvalidated: Bool = false
  var hasMatch: Bool = false
  var isDatabaseCurrent: Bool = false
  var isMatchCurrent: Bool = false

  init(of context: Context, on enclave: SecureEnclave) {
    (proofs, isInvalidated) = (context.proofs, context.isInvalidated)
    hasMatch = context.match != nil
    isDatabaseCurrent = context.match?.database == enclave.enrolment.database
    isMatchCurrent = context.match == enclave.enrolment
  }

  func pack(into key: inout PackedState) {
    key.append(Int(proofs.rawValue), width: 4)
    key.append(isInvalidated)
    key.append(hasMatch)
    key.append(isDatabaseCurrent)
    key.append(isMatchCurrent)
  }
}

/// What the app's process holds for one row of the phone in hand.
struct RowMemory: Hashable {
  var isHeld: Bool = false
  /// One for each of the row's own contexts.
  var contexts: [ContextState] = []
  /// The contexts with a match that the row's biometric binding accepts.
  var fittingContexts: [ContextIndex] = []
}

/// One row with all its copies: the value of a part.
struct RowState {
  /// By place.
  var copies: [RowCopy]
  /// The number of its `RowMemory`.
  var memory: Int = 0
  /// A secret whose copies are told from all others; 0 if there is none.
  var watched: Stamp = 0
  /// Whether it matters which copies hold the same secret.
  var tellsSecretsApart: Bool
  /// In an outline, what means nothing in its copies.
  var omissions: ModelOutline.Omissions

  func isWatched(at place: Int) -> Bool { copies[place].isLive && copies[place].stamp == watched }

  /// Later than every copy, and than the watched secret.
  var nextStamp: Stamp { 1 + copies.reduce(watched) { max($0, $1.stamp) } }

  var holdsWatchedSecret: Bool { watched != 0 && copies.indices.contains(where: isWatched) }

  /// Stamps grow without end, so the key holds only how they compare.
  func pack(syncs: Bool, tracksOrigins: Bool, into key: inout PackedState) {
    let hasOrigins: Bool = tracksOrigins && !omissions.contains(.origins)
    key.append(
      memory &<< 5 | Int(omissions.rawValue) &<< 1 | (tellsSecretsApart ? 1 : 0), width: 27)
    for second: Int in copies.indices {
      let later: RowCopy = copies[second]
      let seal: Int = omissions.contains(.seals) ? 0 : Int(later.seal)
      key.append(contents(at: second, withOrigin: hasOrigins) &<< 8 | seal, width: 44)
      for first: Int in 0..<second {
        let earlier: Stamp = copies[first].stamp
        let order: Int = earlier == later.stamp ? 1 : syncs && earlier > later.stamp ? 2 : 0
        let isKept: Bool = keepsOrder(
          of: first, and: second, syncs: syncs, tracksOrigins: hasOrigins)
        key.append(isKept ? order : 0, width: 2)
      }
    }
  }

  /// Which of two copies is newer matters if the row syncs, and they differ in something else.
  @inline(__always)
  func keepsOrder(of first: Int, and second: Int, syncs: Bool, tracksOrigins: Bool) -> Bool {
    guard copies[first].form != 0 && copies[second].form != 0 && !omissions.contains(.order)
    else { return false }
    if tellsSecretsApart || !syncs { return tellsSecretsApart }
    return contents(at: first, withOrigin: tracksOrigins)
      != contents(at: second, withOrigin: tracksOrigins)
  }

  @inline(__always)
  private func contents(at place: Int, withOrigin: Bool) -> Int {
    let copy: RowCopy = copies[place]
    return Int(copy.form) | Int(copy.damage) &<< 8 | (isWatched(at: place) ? 1 : 0) &<< 11
      | (withOrigin ? Int(copy.origin) : 0) &<< 12 | Int(copy.sharers) &<< 20
  }
}

/// What a stage can tell of a row. A step sees only the first three.
struct RowView: Hashable {
  var form: UInt8 = 0
  var damage: UInt8 = 0
  var memory: Int = 0
  var isWatched: Bool = false
  var sharers: UInt16 = 0
  var isFromAnotherPhone: Bool = false
  var isInBackup: Bool = false
  var isInCloud: Bool = false
}

/// What a step on the phone in hand leaves of a row there.
struct HandChange: Hashable {
  /// Its stamp means nothing, and nor do its origin and sharers unless it `isNew`.
  var copy: RowCopy
  var memory: Int
  /// The step wrote it, so it is newer than every other copy.
  var isNew: Bool
  /// The new secret is the one to be watched.
  var startsWatch: Bool = false
}
