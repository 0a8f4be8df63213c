import KeyproofLanguage
import KeyproofProver

/// A term for each fact. A fact that has none is false.
package struct State {
  private var terms: [Fact: Term] = [:]

  package subscript(fact: Fact) -> Term {
    get { terms[fact] ?? false }
    set { terms[fact] = newValue.constant == false ? nil : newValue }
  }

  /// A fact about the phone in hand.
  subscript(hand fact: PhoneFact) -> Term {
    get { self[.phone(.hand, fact)] }
    set { self[.phone(.hand, fact)] = newValue }
  }

  subscript(number bits: [Fact]) -> Number { Number(bits: bits.map { self[$0] }) }

  mutating func set(_ fact: Fact, to value: Term, when condition: Term) {
    self[fact] = .select(condition, value, self[fact])
  }

  mutating func set(_ bits: [Fact], to number: Number, when condition: Term) {
    for (fact, bit) in zip(bits, number.bits) { set(fact, to: bit, when: condition) }
  }

  mutating func clear(_ facts: [Fact], when condition: Term) {
    if condition.constant == false { return }
    for fact: Fact in facts { self[fact] = self[fact] && !condition }
  }

  func exists(_ row: Int, at place: Place) -> Term {
    self[.copy(row: row, place, .holdsSecret)] || self[.copy(row: row, place, .tombstone)]
  }

  var isUnlocked: Term { !self[hand: .grace] && !self[hand: .locked] }

  var isBiometryUsable: Term {
    self[hand: .passcodeSet] && self[hand: .enrolled] && !self[hand: .lockedOut]
  }

  var isBiometryReady: Term { isBiometryUsable && !self[hand: .biometryDenied] }

  var isStolen: Term { isStolen(byOneOf: Adversary.allCases) }

  /// The same state, with the owner making the calls.
  package var withoutTheft: State {
    var owned: State = self
    owned.clear(Adversary.allCases.map(Fact.stolen), when: true)
    return owned
  }

  func isStolen(byOneOf thieves: [Adversary]) -> Term {
    .any(thieves.map { self[.stolen(by: $0)] })
  }
}

extension [PhoneFact] {
  var inHand: [Fact] { map { .phone(.hand, $0) } }
}
