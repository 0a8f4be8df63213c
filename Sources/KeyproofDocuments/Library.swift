import KeyproofCore

/// A wrapper library at one version: `NAME@VERSION`.
package struct Library: Sendable {
  package let wrapper: Wrapper
  /// As it was written; nil for the newest known one.
  package let written: String?
  /// The known version that it is checked as.
  let version: Wrapper.Version
  /// Why that may not be the version that the app has.
  package let doubt: String?

  package init(_ wrapper: Wrapper, version written: String?) {
    (self.wrapper, self.written) = (wrapper, written)
    let known: [ClosedRange<Wrapper.Version>] = wrapper.versions
    let newest: Wrapper.Version = known[known.count - 1].upperBound
    guard let written: String, written.lowercased() != "latest" else {
      (version, doubt) = (newest, nil)
      return
    }
    let fault: String?
    if let (allowed, isRelease) = Wrapper.Version.range(parsing: written) {
      let fitting: [ClosedRange<Wrapper.Version>] = known.filter { $0.overlaps(allowed) }
      // Package managers take the newest that is allowed.
      version =
        fitting.last.map { min($0.upperBound, allowed.upperBound) }
        ?? known.last { $0.upperBound < allowed.lowerBound }?.upperBound ?? known[0].lowerBound
      fault =
        fitting.isEmpty || !isRelease
        ? "is not a known version" : fitting.count > 1 ? "allows versions that differ" : nil
    } else {
      (version, fault) = (newest, "is not a known version")
    }
    let used: Wrapper.Version = version
    doubt = fault.map {
      "\("\(wrapper.name)@\(written)".cited) \($0), so it is checked as \(wrapper.name)@\(used)."
    }
  }

  /// Reads `NAME` or `NAME@VERSION`.
  init(parsing text: String) throws(ParseError) {
    let parts: [String] = text.split(separator: "@", maxSplits: 1, omittingEmptySubsequences: false)
      .map { String($0).trimmed }
    let letters: (String) -> String = { $0.filter(\.isLetter).lowercased() }
    guard let found: Wrapper = Wrapper.all.first(where: { letters($0.name) == letters(parts[0]) })
    else {
      throw ParseError(message: unknownMessage("wrapper", parts[0], among: Wrapper.all.map(\.name)))
    }
    // A version after a space or a colon must not pass for the newest.
    let stray: String = String(parts[0].drop { $0.isLetter || "-_ :".contains($0) })
    self.init(found, version: parts.count > 1 ? parts[1] : stray.isEmpty ? nil : stray)
  }

  /// As a policy writes it.
  package var label: String { wrapper.name + (written.map { "@\($0)" } ?? "") }

  /// With the version that it is checked as.
  package var checkedLabel: String { "\(wrapper.name)@\(version)" }

  /// Whether it is the same library, in the same range of versions that behave alike.
  package func behaves(like other: Library) -> Bool {
    wrapper.name == other.wrapper.name
      && wrapper.versions.contains { $0.contains(version) && $0.contains(other.version) }
  }
}
