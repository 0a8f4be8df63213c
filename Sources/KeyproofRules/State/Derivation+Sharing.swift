import KeyproofProver

// The bookkeeping of secrets that two rows share. No rule of the platform is here.
extension Derivation {
  /// The copies in hand of both rows have just been given one secret.
  func markShared(_ partner: Int, with subject: Int, when condition: Term) {
    let pair: Sharing.Pair = Sharing.Pair(partner: partner, subject: subject)
    if specification.sharing.marked.contains(pair) {
      mark(partner, .sharedWith(row: subject), when: condition)
    }
    if specification.sharing.compared.contains(pair) {
      state.set(
        .sameSecret(row: partner, .hand, asRow: subject, .hand), to: true,
        when: condition && !state[.watching])
    }
  }

  /// The copy is gone, or has a new secret.
  func forgetSharing(of row: Int, at place: Place, when condition: Term) {
    state.clear(
      specification.sharing.copyFacts(ofRow: row).map { .copy(row: row, place, $0) }
        + comparisons(of: row, at: place), when: condition)
  }

  func copySharing(of row: Int, from source: Place, to target: Place, when condition: Term) {
    for (old, new) in zip(comparisons(of: row, at: source), comparisons(of: row, at: target)) {
      state.set(new, to: state[old], when: condition)
    }
  }

  private func comparisons(of row: Int, at place: Place) -> [Fact] {
    specification.sharing.comparisons(of: row, at: place, with: specification.places)
  }
}
