import Foundation
import KeyproofCore
import KeyproofLanguage
import KeyproofSimulator

/// Gives a state its identity from two runs of one trace. A value that both runs hold is a
/// constant, and counts as itself. One that differs was made up afresh, and counts only by where
/// else it occurs.
struct Renamer {
  /// What the two runs disagree on, beyond fresh values.
  struct Mismatch: Error {
    let subject: String
  }

  private struct Pair: Hashable {
    let first: Data
    let second: Data
  }

  private static let fresh: Int = -1
  private var constants: [Data: Int] = [:]
  private var freshPairs: Set<Pair> = []

  mutating func identity(of first: [StatePart], and second: [StatePart]) throws(Mismatch) -> [Int] {
    var entries: [(code: [Int], fresh: [Pair])] = []
    for (one, other) in try Self.paired(first, second) {
      var code: [Int] = [constant(Data(one.topic.utf8)), one.shape.count] + one.shape
      var fresh: [Pair] = []
      code.append(one.name.count + one.values.count)
      for (left, right) in zip(one.name + one.values, other.name + other.values) {
        if left == right {
          code.append(constant(left))
          continue
        }
        // Clocks, counters and UUIDs never go back to an earlier value; a tossed coin does.
        if freshPairs.contains(Pair(first: right, second: left)) { throw Mismatch(one) }
        code.append(Self.fresh)
        fresh.append(Pair(first: left, second: right))
      }
      freshPairs.formUnion(fresh)
      entries.append((code, fresh))
    }
    entries.sort { $0.code.lexicographicallyPrecedes($1.code) }
    var identity: [Int] = []
    var seen: [Pair] = []
    for (code, fresh) in entries {
      identity += code
      for pair: Pair in fresh {
        identity.append(seen.firstIndex(of: pair) ?? seen.count)
        if identity.last == seen.count { seen.append(pair) }
      }
    }
    return identity
  }

  private mutating func constant(_ data: Data) -> Int {
    if let known: Int = constants[data] { return known }
    constants[data] = constants.count
    return constants.count - 1
  }

  /// Pairs facts by name, and those whose names are fresh with the one that is most alike.
  private static func paired(_ first: [StatePart], _ second: [StatePart]) throws(Mismatch) -> [(
    StatePart, StatePart
  )] {
    var pairs: [(StatePart, StatePart)] = []
    var others: [StatePart] = second
    var unpaired: [StatePart] = []
    for fact: StatePart in first {
      if let index: Int = others.firstIndex(where: {
        $0.topic == fact.topic && $0.name == fact.name
      }) {
        guard others[index].shape == fact.shape else { throw Mismatch(fact) }
        pairs.append((fact, others.remove(at: index)))
      } else {
        unpaired.append(fact)
      }
    }
    for fact: StatePart in unpaired {
      func likeness(_ index: Int) -> Int {
        zip(fact.name + fact.values, others[index].name + others[index].values).count { $0 == $1 }
      }
      let alike: [Int] = others.indices.filter {
        others[$0].topic == fact.topic && others[$0].shape == fact.shape
      }
      guard let best: Int = alike.max(by: { likeness($0) < likeness($1) }) else {
        throw Mismatch(fact)
      }
      pairs.append((fact, others.remove(at: best)))
    }
    if let extra: StatePart = others.first { throw Mismatch(extra) }
    return pairs
  }
}

extension Renamer.Mismatch {
  fileprivate init(_ fact: StatePart) {
    self.init(
      subject: fact.topic + (fact.name.first.map { " " + AttributeValue($0).text.cited } ?? ""))
  }
}
