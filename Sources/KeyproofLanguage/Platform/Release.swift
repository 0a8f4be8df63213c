/// An iOS release, to the minor version.
package struct Release: Hashable, Comparable, Sendable, CustomStringConvertible {
  package var major: Int
  package var minor: Int

  package init(_ major: Int, _ minor: Int = 0) {
    self.major = major
    self.minor = minor
  }

  /// Apple went from 18 straight to 26.
  package static let majors: [Int] = Array(8...18) + [26]
  package static let oldest: Release = Release(majors[0])
  package static let newest: Release = Release(majors[majors.count - 1])

  /// The release before this one, with a major release standing for all its updates.
  package var previous: Release {
    minor > 0 ? Release(major, minor - 1) : Release(Self.majors.last { $0 < major } ?? major)
  }

  package var description: String { minor == 0 ? "\(major)" : "\(major).\(minor)" }

  package static func < (left: Release, right: Release) -> Bool {
    (left.major, left.minor) < (right.major, right.minor)
  }
}

/// A release at which the model changes. Releases between two milestones behave alike.
package enum Milestone: UInt8, CaseIterable, Comparable, Hashable, Sendable {
  case ios9
  case ios11
  case ios11Point3
  case ios13
  case ios14
  case ios15
  case ios18

  package var release: Release {
    switch self {
    case .ios9: Release(9)
    case .ios11: Release(11)
    case .ios11Point3: Release(11, 3)
    case .ios13: Release(13)
    case .ios14: Release(14)
    case .ios15: Release(15)
    case .ios18: Release(18)
    }
  }

  /// Each milestone with the next in time, whatever the order of the cases.
  package static let succession: [(earlier: Milestone, later: Milestone)] = Array(
    zip(allCases.sorted(), allCases.sorted().dropFirst()))

  package static func < (left: Milestone, right: Milestone) -> Bool { left.release < right.release }
}
