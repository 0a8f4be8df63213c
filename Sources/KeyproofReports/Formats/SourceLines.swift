import Foundation

/// What SARIF says of the lines of one file: where each ends, and how GitHub knows it again.
struct SourceLines {
  private static let hashedLength: Int = 100

  /// In code points, from line 1.
  let lengths: [Int]
  /// `primaryLocationLineHash`. GitHub's upload action works this out too, and warns if it differs.
  /// It covers the next 100 UTF-16 units that are not blank, so it outlasts an edit above the line.
  let hashes: [String]

  /// Nil if the file cannot be read again, as with a pipe.
  init?(path: String) {
    let url: URL = URL(fileURLWithPath: path).resolvingSymlinksInPath()
    guard (try? url.resourceValues(forKeys: [.isRegularFileKey]))?.isRegularFile == true,
      let data: Data = try? Data(contentsOf: url)
    else { return nil }
    let lines: [Substring] = String(decoding: data, as: UTF8.self).split(
      omittingEmptySubsequences: false, whereSeparator: { $0 == "\n" || $0 == "\r" || $0 == "\r\n" }
    )
    lengths = lines.map(\.unicodeScalars.count)
    var (units, starts): ([UInt16], [Int]) = ([], [])
    for line in lines {
      starts.append(units.count)
      units += line.utf16.filter { $0 != 32 && $0 != 9 } + [10]
    }
    units[units.count - 1] = 0xFFFF
    units += repeatElement(0, count: Self.hashedLength)
    var counts: [UInt64: Int] = [:]
    hashes = starts.map { start in
      let hash: UInt64 = units[start..<start + Self.hashedLength].reduce(0) {
        $0 &* 37 &+ UInt64($1)
      }
      counts[hash, default: 0] += 1
      return "\(String(hash, radix: 16)):\(counts[hash, default: 0])"
    }
  }
}
