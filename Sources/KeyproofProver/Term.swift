/// A Boolean formula. Equal terms mean the same; terms that mean the same need not be equal.
package struct Term: Hashable, ExpressibleByBooleanLiteral {
  let literal: Circuit.Literal
  /// Nil exactly for the two constants.
  let circuit: Circuit?

  init(literal: Circuit.Literal, circuit: Circuit?) {
    self.literal = literal
    self.circuit = circuit
  }

  package init(_ value: Bool) {
    self.init(literal: value ? 1 : 0, circuit: nil)
  }

  package init(booleanLiteral value: Bool) {
    self.init(value)
  }

  /// The value, if the term has folded to one.
  package var constant: Bool? { literal < 2 ? literal == 1 : nil }

  package static func == (left: Term, right: Term) -> Bool {
    left.literal == right.literal && left.circuit === right.circuit
  }

  package func hash(into hasher: inout Hasher) {
    hasher.combine(literal)
  }

  package static prefix func ! (term: Term) -> Term {
    Term(literal: term.literal ^ 1, circuit: term.circuit)
  }

  package static func && (left: Term, right: Term) -> Term {
    if right.literal < 2 { return right.literal == 1 ? left : right }
    guard let circuit: Circuit = left.circuit else { return left.literal == 1 ? right : left }
    return circuit.term(circuit.and(left.literal, circuit.literal(of: right)))
  }

  package static func || (left: Term, right: Term) -> Term {
    !(!left && !right)
  }

  package func implies(_ consequence: Term) -> Term {
    !self || consequence
  }

  package func iff(_ other: Term) -> Term {
    .select(self, other, !other)
  }

  package static func select(_ condition: Term, _ then: Term, _ otherwise: Term) -> Term {
    if let value: Bool = condition.constant { return value ? then : otherwise }
    if then == otherwise { return then }
    if then.constant == true || then == condition { return condition || otherwise }
    if then.constant == false || then == !condition { return !condition && otherwise }
    if otherwise.constant == true || otherwise == !condition { return !condition || then }
    if otherwise.constant == false || otherwise == condition { return condition && then }
    let taken: Term = condition && then
    return taken || (!condition && otherwise)
  }

  package static func all(_ terms: [Term]) -> Term {
    terms.reduce(Term(true)) { $0 && $1 }
  }

  package static func any(_ terms: [Term]) -> Term {
    terms.reduce(Term(false)) { $0 || $1 }
  }

  package static func exactlyOne(_ terms: [Term]) -> Term {
    var atLeastOne: Term = false
    var atLeastTwo: Term = false
    for term in terms {
      atLeastTwo = atLeastTwo || (atLeastOne && term)
      atLeastOne = atLeastOne || term
    }
    return atLeastOne && !atLeastTwo
  }
}
