import KeyproofATSReference
import KeyproofCore

extension TransportCircumstances {
  /// One for each assumption that is taken one way only, and is part of a smallest set whose other
  /// answers break a claim that holds here.
  func provisos(whereBroken isBroken: (TransportCircumstances) -> Bool) -> [Proviso] {
    let fixed: [TransportAssumption] = TransportAssumption.allCases.filter { answer(to: $0) != nil }
    guard !fixed.isEmpty, isBroken(TransportCircumstances(releases: releases, opensDisputed: true))
    else { return [] }
    let sets: [[TransportAssumption]] = fixed.reduce([[]]) { sets, next in
      sets + sets.map { $0 + [next] }
    }
    var causes: [[TransportAssumption]] = []
    for set: [TransportAssumption] in sets.dropFirst().sorted(by: { $0.count < $1.count })
    where !causes.contains(where: { $0.allSatisfy(set.contains) }) {
      var reversed: TransportCircumstances = self
      for assumption: TransportAssumption in set {
        reversed.pinned[assumption] = answer(to: assumption) == false
      }
      if isBroken(reversed) { causes.append(set) }
    }
    return fixed.compactMap { assumption in
      causes.first { $0.contains(assumption) }.map { cause in
        let parts: [String] = ([assumption] + cause).uniqued().map {
          "\($0.rawValue) is \(answer(to: $0) == false)"
        }
        return Proviso(
          .assumption, name: assumption.rawValue,
          message: "It does not hold if \(parts.joined(separator: " and ")).")
      }
    }
  }
}
