import KeyproofExplorer
import KeyproofLanguage

/// All of a state that is in no part.
final class ControlState {
  /// The secret that an `erased-by` claim is about.
  struct Watch: Equatable {
    let claim: Int
    /// False while the secret has only been chosen.
    var isErased: Bool
  }

  /// What the stages of one move or probe hand on to each other.
  struct Notes {
    /// The number of the conditions that are being judged, as far as they are still open.
    var conditions: Int?
    var keptItsWord: Bool = true
  }

  /// It has no rows, no backups, and a new phone in each slot.
  let household: Household
  let watch: Watch?
  let notes: Notes

  init(household: Household, watch: Watch?, notes: Notes) {
    (self.household, self.watch, self.notes) = (household, watch, notes)
  }

  /// A secret that has only been chosen for an erasure counts as one.
  var isBeforeTheftOrErasure: Bool { watch == nil && household.adversary == nil }
}

/// Numbers the controls, and the values of the parts that are no rows.
final class Controls {
  private(set) var all: [ControlState] = []
  /// The first is no phone.
  private(set) var phonesAside: [Phone?] = [nil]
  /// A household with a phone in each slot, each named for its place.
  let blank: Household
  private let layout: Layout
  private var keys: StateTable = StateTable()
  private var phoneNumbers: [Int: Int] = [:]

  init(in layout: Layout, setup: DeviceSetup) {
    self.layout = layout
    var blank: Household = Household(setup: setup)
    blank.clock = StandIn.clock
    for (position, slot) in layout.phoneSlots.enumerated() {
      while blank.phonesAside.count <= slot { blank.phonesAside.append(nil) }
      blank.phonesAside[slot] = Phone(uid: Self.uid(ofPlace: 1 + position), setup: setup)
    }
    self.blank = blank
  }

  static func uid(ofPlace place: Int) -> Identity {
    StandIn.uid(of: RowCopy.phoneInHand + UInt8(place))
  }

  func number(
    of household: borrowing Household, watch: ControlState.Watch?, notes: ControlState.Notes
  ) -> Int {
    let age: Int = layout.hasAgeInControl ? household.phone.ageValue : 0
    let (bits, thief): (Int, Adversary?) = (household.phone.bits, household.adversary)
    let seesNoDefaults: Bool = household.phone.hasCachedEmptyDefaults
    var contexts: [ContextState] = []
    for context: ContextIndex in layout.commonContexts {
      contexts.append(
        ContextState(of: household.phone.contexts[context], on: household.phone.enclave))
    }
    let number: Int = keys.number { key in
      key.append(bits, width: Phone.bitCount)
      key.append(thief.map { Int($0.rawValue) + 1 } ?? 0, width: 5)
      key.append(watch.map { 2 * $0.claim + ($0.isErased ? 2 : 1) } ?? 0, width: 24)
      key.append(notes.conditions.map { $0 + 1 } ?? 0, width: 32)
      key.append(notes.keptItsWord)
      key.append(seesNoDefaults)
      key.append(age, width: 9)
      for context: ContextState in contexts { context.pack(into: &key) }
    }
    if number == all.count {
      all.append(ControlState(household: stripped(household), watch: watch, notes: notes))
    }
    return number
  }

  func number(ofPhoneAside phone: Phone?) -> Int {
    guard var phone: Phone else { return 0 }
    if let known: Int = phoneNumbers[phone.bits] { return known }
    phoneNumbers[phone.bits] = phonesAside.count
    phone.rows = RowStore()
    phonesAside.append(phone)
    return phonesAside.count - 1
  }

  private func stripped(_ household: Household) -> Household {
    var bare: Household = blank
    (bare.phone, bare.adversary) = (household.phone, household.adversary)
    (bare.phone.rows, bare.phone.contexts) = (RowStore(), ContextStore())
    bare.phone.enclave.uid = Self.uid(ofPlace: 0)
    if layout.agePart != nil { bare.phone.biometricUnlockAge = StandIn.unseenAge }
    for context: ContextIndex in layout.commonContexts {
      bare.phone.setContext(
        context,
        to: ContextState(of: household.phone.contexts[context], on: household.phone.enclave))
    }
    // So that a step which revokes the contexts of rows that it does not read is seen to.
    for context: ContextIndex in layout.ownContexts.joined() {
      bare.phone.contexts[context] = Context(match: bare.phone.enclave.enrolment, proofs: .passcode)
    }
    return bare
  }
}
