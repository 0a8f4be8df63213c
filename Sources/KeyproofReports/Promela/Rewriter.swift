import KeyproofProver

/// Rebuilds terms with others in place of some variables. Constants fold on the way.
final class Rewriter {
  private var images: [Term: Term]

  init(_ replacements: some Sequence<(Term, Term)>) {
    images = Dictionary(replacements) { first, _ in first }
  }

  func callAsFunction(_ term: Term) -> Term {
    switch term.shape {
    case .constant: return term
    case .not(let inner): return !self(inner)
    case .variable: return images[term] ?? term
    case .and(let left, let right):
      if let known: Term = images[term] { return known }
      let first: Term = self(left)
      let image: Term = first.constant == false ? false : first && self(right)
      images[term] = image
      return image
    }
  }
}

/// How often each variable and gate is read by some terms and by the gates below them.
func readCounts(in terms: [Term]) -> [Term: Int] {
  var counts: [Term: Int] = [:]
  var pending: [Term] = terms
  while let term: Term = pending.popLast() {
    switch term.shape {
    case .constant: break
    case .not(let inner): pending.append(inner)
    case .variable: counts[term, default: 0] += 1
    case .and(let left, let right):
      counts[term, default: 0] += 1
      if counts[term] == 1 { pending += [left, right] }
    }
  }
  return counts
}
