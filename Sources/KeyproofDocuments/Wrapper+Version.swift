import KeyproofCore

extension Wrapper {
  /// A released version of a library.
  struct Version: Comparable, Hashable, Sendable, CustomStringConvertible {
    let numbers: [Int]

    init(_ major: Int, _ minor: Int = 0, _ patch: Int = 0) { numbers = [major, minor, patch] }

    /// The parts that are not given are `filler`.
    private init(_ given: some Collection<Int>, filler: Int) {
      numbers = Array(given) + repeatElement(filler, count: 3 - given.count)
    }

    /// The end of a range such as `^8` is `8.x`.
    var description: String {
      (numbers.prefix { $0 != .max }.map(String.init) + (numbers.contains(.max) ? ["x"] : []))
        .joined(separator: ".")
    }

    static func < (left: Version, right: Version) -> Bool {
      left.numbers.lexicographicallyPrecedes(right.numbers)
    }

    /// The last version before this one; nil for 0.0.0.
    private var previous: Version? {
      numbers.lastIndex { $0 > 0 }.map { Version(numbers[..<$0] + [numbers[$0] - 1], filler: .max) }
    }

    /// The versions that `9`, `9.2.x`, `v9.2.4`, `^9.2.4`, `~9.2.2`, `~> 9.2`, `>=9`, `<10` or
    /// `>=9 <10` allows. Nil for anything else, such as a branch. A pre-release counts as its release.
    static func range(parsing text: String) -> (allowed: ClosedRange<Version>, isRelease: Bool)? {
      guard let match = text.wholeMatch(of: /([^<]*?)[ ,]*<(=?)([^<]+)/) else {
        return openRange(parsing: text)
      }
      guard let start = openRange(parsing: match.1.isEmpty ? ">=0" : String(match.1)),
        let end: ClosedRange<Version> = openRange(parsing: String(match.3))?.allowed,
        let last: Version = match.2.isEmpty ? end.lowerBound.previous : end.upperBound,
        start.allowed.lowerBound <= last
      else { return nil }
      return (start.allowed.lowerBound...min(start.allowed.upperBound, last), start.isRelease)
    }

    /// The same, of a range with no `<`.
    private static func openRange(parsing text: String) -> (
      allowed: ClosedRange<Version>, isRelease: Bool
    )? {
      guard
        let match = text.wholeMatch(
          of:
            /(\^|~>|~|>=|={0,2}) *[vV]?([0-9]{1,9}(?:\.[0-9]{1,9}){0,2})(?:\.[xX*])*(-[^+]*)?(?:\+.*)?/
        )
      else { return nil }
      let given: [Int] = match.2.split(separator: ".").compactMap { Int($0) }
      let fixed: Int =
        switch match.1 {
        case "^": given[0] == 0 ? 2 : 1
        case "~": 2
        case "~>": max(given.count - 1, 1)
        case ">=": 0
        default: 3
        }
      return (
        Version(given, filler: 0)...Version(given.prefix(fixed), filler: .max), match.3 == nil
      )
    }
  }
}
