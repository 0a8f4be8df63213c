import KeyproofLanguage

/// A probe that is no claim. It sees every state in which no secret is watched.
package struct Observer {
  /// It may make calls on these items, and look at the phone in hand.
  let items: [ItemIndex]
  /// It may judge these, which must name only its items.
  let conditions: [Condition]
  package let look: (Household) -> Int?

  package init(items: [ItemIndex], conditions: [Condition], look: @escaping (Household) -> Int?) {
    (self.items, self.conditions, self.look) = (items, conditions, look)
  }
}
