import KeyproofLanguage

/// What the command line says about releases and assumptions. It wins over the file.
package struct Overrides: Hashable, Sendable {
  package var releases: ClosedRange<Release>?
  package var assumptions: [Assumption: Bool]
  package var opensDisputed: Bool

  package init(
    releases: ClosedRange<Release>? = nil, assumptions: [Assumption: Bool] = [:],
    opensDisputed: Bool = false
  ) {
    self.releases = releases
    self.assumptions = assumptions
    self.opensDisputed = opensDisputed
  }

  package func applied(to circumstances: Circumstances) -> Circumstances {
    Circumstances(
      releases: releases ?? circumstances.releases,
      pinned: circumstances.pinned.merging(assumptions) { _, override in override },
      opensDisputed: opensDisputed || circumstances.opensDisputed)
  }
}
