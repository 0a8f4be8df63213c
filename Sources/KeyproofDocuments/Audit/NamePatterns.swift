/// Whether two patterns agree up to their first `*`, and after their last.
package func mayBeEqual(_ left: String, _ right: String) -> Bool {
  guard left.contains("*") || right.contains("*") else { return left == right }
  let agree: ([(Character, Character)]) -> Bool = { pairs in
    pairs.prefix { $0 != "*" && $1 != "*" }.allSatisfy { $0 == $1 }
  }
  return agree(Array(zip(left, right))) && agree(Array(zip(left.reversed(), right.reversed())))
}
