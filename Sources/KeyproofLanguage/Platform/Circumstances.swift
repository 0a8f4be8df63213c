/// A yes-or-no question about the platform that stays fixed while a phone runs.
package enum Unknown: Hashable, Sendable {
  /// The release is this milestone or later.
  case release(Milestone)
  case assumption(Assumption)

  package static let allCases: [Unknown] =
    Milestone.allCases.map(Unknown.release) + Assumption.allCases.map(Unknown.assumption)

  private static let milestoneCount: Int = Milestone.allCases.count

  /// The position in `allCases`.
  package var index: Int {
    switch self {
    case .release(let milestone): Int(milestone.rawValue)
    case .assumption(let assumption): Self.milestoneCount + Int(assumption.rawValue)
    }
  }
}

/// The releases and assumptions that a verdict covers.
package struct Circumstances: Hashable, Sendable {
  package static let defaultReleases: ClosedRange<Release> = Release(15)...Release.newest

  package var releases: ClosedRange<Release>
  package var pinned: [Assumption: Bool]
  /// `--all-assumptions`: disputed assumptions are open too.
  package var opensDisputed: Bool

  package init(
    releases: ClosedRange<Release> = defaultReleases, pinned: [Assumption: Bool] = [:],
    opensDisputed: Bool = false
  ) {
    self.releases = releases
    self.pinned = pinned
    self.opensDisputed = opensDisputed
  }

  /// The answer that holds throughout; nil if it is left open.
  package func answer(to unknown: Unknown) -> Bool? {
    switch unknown {
    case .release(let milestone):
      if releases.lowerBound >= milestone.release { return true }
      return releases.upperBound < milestone.release ? false : nil
    case .assumption(let assumption):
      let isClosed: Bool = assumption.isThreat || (assumption.isDisputed && !opensDisputed)
      return pinned[assumption] ?? (isClosed ? false : nil)
    }
  }
}

/// How the owner sets up each phone.
package struct DeviceSetup: Hashable, Sendable {
  package enum Biometry: String, CaseIterable, Hashable, Sendable {
    case enrolled
    /// A sensor with nothing enrolled; written `none`.
    case notEnrolled = "none"
    /// No sensor.
    case absent
  }

  package var hasPasscode: Bool
  package var biometry: Biometry

  package init(hasPasscode: Bool = true, biometry: Biometry = .enrolled) {
    self.hasPasscode = hasPasscode
    self.biometry = biometry
  }
}
