import Foundation

/// A shell's pattern for paths, with `**` and `{a,b}`.
struct Glob {
  private static let mostAlternatives: Int = 256

  /// The parts of each pattern that the braces stand for.
  private var alternatives: [[String]] = []

  init(_ pattern: String) {
    var pending: [String] = [pattern]
    while alternatives.count < Self.mostAlternatives, let text: String = pending.popLast() {
      if let end = text.firstIndex(of: "}"), let start = text[..<end].lastIndex(of: "{") {
        pending += text[start..<end].dropFirst().components(separatedBy: ",").map {
          String(text[..<start]) + $0 + String(text[end...].dropFirst())
        }
      } else {
        alternatives.append(FilePaths.parts(of: text).filter { $0 != "." })
      }
    }
  }

  /// Whether it matches a relative path, or a folder above that.
  func covers(_ path: String) -> Bool {
    let names: [String] = FilePaths.parts(of: path)
    return alternatives.contains { parts in
      // How many names the parts so far can have matched.
      var counts: [Int] = [0]
      for part in parts {
        guard let least: Int = counts.first else { break }
        counts =
          part == "**"
          ? Array(least...names.count)
          : counts.filter { $0 < names.count && fnmatch(part, names[$0], 0) == 0 }.map { $0 + 1 }
      }
      return !parts.isEmpty && !counts.isEmpty
    }
  }
}
