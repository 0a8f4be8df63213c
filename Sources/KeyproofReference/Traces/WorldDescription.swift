import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage

/// Some releases, and some assumptions with the value that each must have.
package struct Needs: Hashable, Sendable {
  /// Nil is every release that was checked.
  package var releases: ClosedRange<Release>?
  package var assumptions: [Assumption: Bool]

  package init(_ answers: WorldConstraint, within range: ClosedRange<Release>) {
    var (first, last): (Release, Release) = (range.lowerBound, range.upperBound)
    for milestone: Milestone in Milestone.allCases {
      guard let isReached: Bool = answers[Unknown.release(milestone).index] else { continue }
      if isReached {
        first = max(first, milestone.release)
      } else {
        last = min(last, milestone.release.previous)
      }
    }
    releases =
      (first, last) == (range.lowerBound, range.upperBound) ? nil : first...max(first, last)
    assumptions = [:]
    for assumption: Assumption in Assumption.allCases {
      assumptions[assumption] = answers[Unknown.assumption(assumption).index]
    }
  }

  package var isUnconditional: Bool { releases == nil && assumptions.isEmpty }

  /// Such as "on iOS 15-17, if delete-prompts is true". Empty if it needs nothing.
  package var text: String {
    let clauses: [String] = Assumption.allCases.compactMap { assumption in
      assumptions[assumption].map { "\(assumption.name) is \($0)" }
    }
    return [
      releases.map { "on iOS \($0.text)" },
      clauses.isEmpty ? nil : "if " + clauses.joined(separator: " and "),
    ]
    .compactMap { $0 }.joined(separator: ", ")
  }
}

extension [Needs] {
  package var isUnconditional: Bool { contains(where: \.isUnconditional) }

  package var text: String {
    prefix(3).map(\.text).joined(separator: "; or ") + (count > 3 ? "; or in other ways" : "")
  }
}

extension WorldSets {
  /// Questions in the order that a description should do without them: assumptions first.
  package static let dispensableFirst: [Int] = Unknown.allCases.map(\.index).reversed()

  /// A set as alternatives, each as short as it can be. Worlds outside `circumstances` do not count.
  package func describe(_ worlds: Worlds, within circumstances: Circumstances) -> [Needs] {
    describe(worlds, among: universe(of: circumstances), releases: circumstances.releases)
  }

  func describe(_ worlds: Worlds, among universe: Worlds, releases: ClosedRange<Release>) -> [Needs]
  {
    var remaining: Worlds = intersection(worlds, universe)
    var alternatives: [Needs] = []
    while let member: [Bool] = likeliestWorld(in: remaining) {
      let answers: WorldConstraint = essentialAnswers(
        of: member, in: worlds, universe: universe, dropping: Self.dispensableFirst)
      alternatives.append(Needs(answers, within: releases))
      remaining = subtracting(self.worlds(agreeingWith: answers), from: remaining)
    }
    return alternatives
  }
}

extension Circumstances {
  /// The newest of these releases that behaves as the world's does.
  package func release(in world: [Bool]) -> Release {
    (Needs(WorldConstraint(world), within: releases).releases ?? releases).upperBound
  }

  /// Circumstances that leave nothing open.
  package func narrowed(to world: [Bool]) -> Circumstances {
    let release: Release = release(in: world)
    return Circumstances(
      releases: release...release,
      pinned: Needs(WorldConstraint(world), within: releases).assumptions)
  }
}
