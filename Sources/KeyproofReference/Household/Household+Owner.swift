extension Household {
  /// The same household with the owner at the phone, whoever has taken it.
  package var inOwnersHands: Household {
    var returned: Household = self
    returned.adversary = nil
    return returned
  }
}
