import KeyproofExplorer
import KeyproofProver

/// Shortens terms of a few variables by way of decision diagrams. The rules' terms carry every
/// case that a rule considers, and Spin should not pay for those that cannot arise.
final class Simplifier {
  private static let mostVariables: Int = 14

  private let diagrams: WorldSets = WorldSets()
  private var variables: [Term] = []
  /// For each variable and gate, what it reads and its diagram; nil if it reads too much.
  private var known: [Term: (reads: Set<Int>, diagram: Worlds)?] = [:]
  private var images: [Term: Term] = [:]

  func callAsFunction(_ term: Term) -> Term {
    switch term.shape {
    case .constant, .variable: return term
    case .not(let inner): return !self(inner)
    case .and(let left, let right):
      if let image: Term = images[term] { return image }
      var image: Term = self(left) && self(right)
      if let diagram: Worlds = describe(term)?.diagram {
        let rebuilt: Term = diagrams.fold(diagram, empty: false, all: true) { question, no, yes in
          .select(variables[question], yes, no)
        }
        if readCounts(in: [rebuilt]).count <= readCounts(in: [image]).count { image = rebuilt }
      }
      images[term] = image
      return image
    }
  }

  private func describe(_ term: Term) -> (reads: Set<Int>, diagram: Worlds)? {
    if let found: (reads: Set<Int>, diagram: Worlds)? = known[term] { return found }
    var found: (reads: Set<Int>, diagram: Worlds)?
    switch term.shape {
    case .constant(let value): found = ([], value ? .all : .empty)
    case .variable:
      found = ([variables.count], diagrams.worlds(where: variables.count, is: true))
      variables.append(term)
    case .not(let inner):
      found = describe(inner).map { ($0.reads, diagrams.subtracting($0.diagram, from: .all)) }
    case .and(let left, let right):
      if let first: (reads: Set<Int>, diagram: Worlds) = describe(left),
        let second: (reads: Set<Int>, diagram: Worlds) = describe(right),
        case let reads = first.reads.union(second.reads), reads.count <= Self.mostVariables
      {
        found = (reads, diagrams.intersection(first.diagram, second.diagram))
      }
    }
    known.updateValue(found, forKey: term)
    return found
  }
}

extension Term {
  /// Whether its text, with nothing shared, has fewer variables than this.
  func isShorter(than limit: Int) -> Bool {
    var (count, pending): (Int, [Term]) = (0, [self])
    while count < limit, let term: Term = pending.popLast() {
      switch term.shape {
      case .constant, .variable: count += 1
      case .not(let inner): pending.append(inner)
      case .and(let left, let right): pending += [left, right]
      }
    }
    return count < limit
  }
}
