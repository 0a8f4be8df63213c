import KeyproofCore
import KeyproofLanguage

/// The pairs of rows for which the state remembers that one update wrote to both.
///
/// Only a claim that follows a secret out of its row has any, so no other pays for their facts.
struct Sharing {
  /// A claim is about the secrets of `subject`, and an update can write them to `partner` too.
  struct Pair: Hashable {
    let partner: Int
    let subject: Int
  }

  /// For `safe-from`, where any secret that the subject ever held counts.
  private(set) var marked: [Pair] = []
  /// For `erased-by`, where it matters which of them a copy holds.
  private(set) var compared: [Pair] = []

  init(for claims: [Claim], in catalog: Catalog) {
    guard catalog.hasNamesakes else { return }
    for claim: Claim in claims {
      guard let item: ItemIndex = claim.subject else { continue }
      let subject: Int = catalog.entries[item].row
      let pairs: [Pair] = catalog.entries.map { [$0.row] + ($0.namesakeRows ?? []) }
        .filter { $0.contains(subject) }.joined().filter { $0 != subject }
        .map { Pair(partner: $0, subject: subject) }
      switch claim.histories {
      case .withTheft: marked += pairs
      case .followingSecret: compared += pairs
      case .owners, .pairing: break
      }
    }
    // In one order, whatever that of the claims.
    marked = marked.uniqued().sorted { ($0.subject, $0.partner) < ($1.subject, $1.partner) }
    compared = compared.uniqued().sorted { ($0.subject, $0.partner) < ($1.subject, $1.partner) }
  }

  func rows(markedFor subject: Int) -> [Int] {
    marked.filter { $0.subject == subject }.map(\.partner)
  }

  func rows(comparedWith subject: Int) -> [Int] {
    compared.filter { $0.subject == subject }.map(\.partner)
  }

  func copyFacts(ofRow row: Int) -> [CopyFact] {
    marked.filter { $0.partner == row }.map { .sharedWith(row: $0.subject) }
  }

  func facts(at places: [Place]) -> [Fact] {
    marked.flatMap { pair in
      places.map { .copy(row: pair.partner, $0, .sharedWith(row: pair.subject)) }
    } + comparisons(at: places)
  }

  func comparisons(at places: [Place]) -> [Fact] {
    compared.flatMap { pair in
      places.flatMap { place in
        places.map { .sameSecret(row: pair.partner, place, asRow: pair.subject, $0) }
      }
    }
  }

  /// Those about one copy, in the same order whatever its place.
  func comparisons(of row: Int, at place: Place, with places: [Place]) -> [Fact] {
    compared.flatMap { pair -> [Fact] in
      if pair.partner == row {
        return places.map { .sameSecret(row: row, place, asRow: pair.subject, $0) }
      }
      guard pair.subject == row else { return [] }
      return places.map { .sameSecret(row: pair.partner, $0, asRow: row, place) }
    }
  }
}
