import KeyproofCore
import KeyproofLanguage

/// Something about App Transport Security that Apple has not published.
package enum TransportAssumption: String, CaseIterable, Hashable, Sendable {
  case localAddressesAreDirect = "local-addresses-are-direct"
  case publicAddressesAreDirect = "public-addresses-are-direct"
  case localNetworkingNoBindsBefore17 = "local-networking-no-binds-before-17"
  case oldSpellingWins = "old-spelling-wins"
  case oldSpellingsAreIgnored = "old-spellings-are-ignored"
  case builtInExceptionsApply = "built-in-exceptions-apply"

  package init(parsing text: String) throws(ParseError) {
    guard let known: TransportAssumption = Self(rawValue: text.trimmed.lowercased()) else {
      throw ParseError(
        message: unknownMessage("assumption", text, among: Self.allCases.map(\.rawValue)))
    }
    self = known
  }

  /// Apple's code hints at it and Apple's documents do not. It is false unless opened or pinned.
  package var isDisputed: Bool {
    self == .oldSpellingsAreIgnored || self == .builtInExceptionsApply
  }
}

/// The system that a connection is made on. The explorer answers these only as they are asked.
package protocol TransportPlatform {
  /// `major` is one of `TransportWorld.milestones`.
  func isAtLeast(_ major: Int) -> Bool
  func assumes(_ assumption: TransportAssumption) -> Bool
}

/// One release, and one answer to every assumption.
package struct TransportWorld: TransportPlatform, Hashable, Sendable {
  /// The releases at which the model changes.
  package static let milestones: [Int] = [9, 10, 17]

  package var release: Release
  package var assumptions: Set<TransportAssumption>

  package init(release: Release, assumptions: Set<TransportAssumption> = []) {
    self.release = release
    self.assumptions = assumptions
  }

  package func isAtLeast(_ major: Int) -> Bool { release.major >= major }

  package func assumes(_ assumption: TransportAssumption) -> Bool {
    assumptions.contains(assumption)
  }

  /// The milestones reached, then the assumptions that hold.
  package var answers: [Bool] {
    Self.milestones.map(isAtLeast) + TransportAssumption.allCases.map(assumes)
  }
}

/// The releases and assumptions that a verdict covers.
package struct TransportCircumstances: Hashable, Sendable {
  package var releases: ClosedRange<Release>
  package var pinned: [TransportAssumption: Bool]
  package var opensDisputed: Bool

  package init(
    releases: ClosedRange<Release> = Circumstances.defaultReleases,
    pinned: [TransportAssumption: Bool] = [:], opensDisputed: Bool = false
  ) {
    self.releases = releases
    self.pinned = pinned
    self.opensDisputed = opensDisputed
  }

  /// Nil if it is left open.
  package func answer(to assumption: TransportAssumption) -> Bool? {
    pinned[assumption] ?? (assumption.isDisputed && !opensDisputed ? false : nil)
  }

  /// One for each way to behave: the newest release and the fewest assumptions come first.
  package var worlds: [TransportWorld] {
    var choices: [Set<TransportAssumption>] = [[]]
    for assumption: TransportAssumption in TransportAssumption.allCases {
      let with: [Set<TransportAssumption>] = choices.map { $0.union([assumption]) }
      choices = answer(to: assumption).map { $0 ? with : choices } ?? choices + with
    }
    return eras.reversed().flatMap { era in
      choices.map { TransportWorld(release: era.upperBound, assumptions: $0) }
    }
  }

  /// `releases`, cut at the milestones.
  private var eras: [ClosedRange<Release>] {
    let cuts: [Release] = TransportWorld.milestones.map { Release($0) }.filter {
      releases.lowerBound < $0 && $0 <= releases.upperBound
    }
    return zip(
      [releases.lowerBound] + cuts, cuts.map(\.previous) + [releases.upperBound]
    )
    .map { $0...max($0, $1) }
  }

  /// Such as "on iOS 15-16, or if NAME is true"; nil if `holds` is true of every world.
  package func describe(where holds: (TransportWorld) -> Bool) -> String? {
    let all: [TransportWorld] = worlds
    let failing: [TransportWorld] = all.filter { !holds($0) }
    guard !failing.isEmpty else { return nil }
    var rest: [TransportWorld] = all.filter(holds)
    var phrases: [String] = []
    while let sample: TransportWorld = rest.last {
      var span: ClosedRange<Release> = eras.first { $0.contains(sample.release) } ?? releases
      var needed: [TransportAssumption] = TransportAssumption.allCases
      func covers(
        _ world: TransportWorld, _ span: ClosedRange<Release>, _ kept: [TransportAssumption]
      )
        -> Bool
      {
        span.contains(world.release) && kept.allSatisfy { world.assumes($0) == sample.assumes($0) }
      }
      for assumption: TransportAssumption in needed {
        let fewer: [TransportAssumption] = needed.filter { $0 != assumption }
        if !failing.contains(where: { covers($0, span, fewer) }) { needed = fewer }
      }
      for era: ClosedRange<Release> in eras {
        let wider: ClosedRange<Release> =
          min(span.lowerBound, era.lowerBound)...max(span.upperBound, era.upperBound)
        if !failing.contains(where: { covers($0, wider, needed) }) { span = wider }
      }
      rest.removeAll { covers($0, span, needed) }
      let pins: String = needed.map { "\($0.rawValue) is \(sample.assumes($0))" }
        .joined(separator: " and ")
      phrases.append(
        [span == releases ? "" : "on iOS \(span.text)", pins.isEmpty ? "" : "if \(pins)"]
          .filter { !$0.isEmpty }.joined(separator: " "))
    }
    return phrases.joined(separator: ", or ")
  }
}
