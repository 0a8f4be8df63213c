import KeyproofCore

extension Release {
  /// Reads `18`, `11.3` or `18.3.1`. A release that is newer than the model is read as its newest.
  package init(parsing text: String) throws(ParseError) {
    self = try Release(written: text).modelled
  }

  private var modelled: Release { major > Self.newest.major ? .newest : self }

  /// What to tell someone whose release or range goes beyond the model; nil if it does not.
  package static func warning(about text: String) -> String? {
    guard let last: Release = try? writtenRange(text).upperBound, last != last.modelled else {
      return nil
    }
    return "iOS \(last) is newer than this keyproof knows, so it is checked as iOS \(newest). "
      + "Nothing is proved of what it changes."
  }

  /// No patch release changes the model, so that part is dropped.
  private init(written text: String) throws(ParseError) {
    let parts: [Substring] = text.trimmed.lowercased().droppingPrefix("ios").trimmed
      .split(separator: ".", omittingEmptySubsequences: false)
    let numbers: [Int] = parts.compactMap {
      $0.unicodeScalars.allSatisfy(\.isDigit) && $0.count <= 4 ? Int($0) : nil
    }
    guard numbers.count == parts.count, (1...3).contains(numbers.count) else {
      throw ParseError(
        message: "\(text.cited) is not an iOS release; write one like 18 or 11.3")
    }
    guard Self.majors.contains(numbers[0]) || numbers[0] > Self.newest.major else {
      throw ParseError(
        message: "iOS \(numbers[0]) is not modelled; the releases are \(Self.majorsText)")
    }
    self.init(numbers[0], numbers.count > 1 ? numbers[1] : 0)
  }

  /// Such as "8 to 18, and 26".
  private static var majorsText: String {
    let firsts: [Int] = majors.filter { !majors.contains($0 - 1) }
    let lasts: [Int] = majors.filter { !majors.contains($0 + 1) }
    return zip(firsts, lasts).map { $0 == $1 ? "\($0)" : "\($0) to \($1)" }.joined(
      separator: ", and ")
  }

  /// Reads one release, or two joined by a hyphen.
  package static func range(parsing text: String) throws(ParseError) -> ClosedRange<Release> {
    let written: ClosedRange<Release> = try writtenRange(text)
    let first: Release = written.lowerBound.modelled
    return first...max(first, written.upperBound.modelled)
  }

  private static func writtenRange(_ text: String) throws(ParseError) -> ClosedRange<Release> {
    let ends: [Substring] = text.split(omittingEmptySubsequences: false) {
      $0 == "-" || $0 == "\u{2013}"
    }
    guard ends.count <= 2, ends.allSatisfy({ !String($0).trimmed.isEmpty }) else {
      throw ParseError(
        message: "\(text.cited) is not a range of iOS releases; write one like 15-26")
    }
    let first: Release = try Release(written: String(ends[0]))
    guard ends.count == 2 else { return first...first }
    let last: Release
    do {
      last = try Release(written: String(ends[1]))
    } catch {
      throw ParseError(message: error.message, offset: ends[0].count + 1)
    }
    guard first <= last else {
      throw ParseError(
        message: "the range \(text.cited) runs backwards; did you mean '\(last)-\(first)'?")
    }
    return first...last
  }
}

extension ClosedRange<Release> {
  package var text: String {
    lowerBound == upperBound ? "\(lowerBound)" : "\(lowerBound)-\(upperBound)"
  }
}
