/// An unsigned number whose bits are terms.
package struct Number: Hashable {
  /// Lowest first.
  package var bits: [Term]

  package init(bits: [Term]) {
    self.bits = bits
  }

  package init(_ value: Int, width: Int) {
    precondition(value >= 0 && value >> width == 0, "\(value) does not fit in \(width) bits")
    bits = (0..<width).map { Term(Number.bit($0, of: value)) }
  }

  /// The value, if every bit has folded to a constant.
  package var constant: Int? {
    var value: Int = 0
    for bit in bits.reversed() {
      guard let isSet: Bool = bit.constant else { return nil }
      value = 2 * value + (isSet ? 1 : 0)
    }
    return value
  }

  package func equals(_ value: Int) -> Term {
    guard value >= 0 && value >> bits.count == 0 else { return false }
    return .all(bits.indices.map { Number.bit($0, of: value) ? bits[$0] : !bits[$0] })
  }

  package func isAtLeast(_ value: Int) -> Term {
    if value <= 0 { return true }
    if value >> bits.count != 0 { return false }
    var result: Term = true
    for (index, bit) in bits.enumerated() {
      result = Number.bit(index, of: value) ? bit && result : bit || result
    }
    return result
  }

  /// The lesser of `self + amount` and `cap`. It is wider than `self` only if `cap` needs it.
  package func adding(_ amount: Int, cappedAt cap: Int) -> Number {
    precondition(amount >= 0 && cap >= 0, "numbers are unsigned")
    let width: Int = max(bits.count, Int.bitWidth - cap.leadingZeroBitCount)
    let ceiling: Number = Number(cap, width: width)
    if amount >= cap { return ceiling }
    var sum: [Term] = []
    var carry: Term = false
    for index in 0..<width {
      let own: Term = self[index]
      let adds: Bool = Number.bit(index, of: amount)
      sum.append(adds ? own.iff(carry) : !own.iff(carry))
      carry = adds ? own || carry : own && carry
    }
    return .select(isAtLeast(cap - amount), ceiling, Number(bits: sum))
  }

  /// The result is as wide as the wider branch.
  package static func select(_ condition: Term, _ then: Number, _ otherwise: Number) -> Number {
    let width: Int = max(then.bits.count, otherwise.bits.count)
    return Number(bits: (0..<width).map { Term.select(condition, then[$0], otherwise[$0]) })
  }

  private subscript(index: Int) -> Term { index < bits.count ? bits[index] : Term(false) }

  private static func bit(_ index: Int, of value: Int) -> Bool { (value >> index) & 1 == 1 }
}
