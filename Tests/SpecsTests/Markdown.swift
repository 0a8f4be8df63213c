import Foundation
import TestSupport

/// The cells of each row of a page's tables.
func tableRows(of page: String) throws -> [[String]] {
  try repository.read(page).split(separator: "\n").filter { $0.hasPrefix("| ") }.map { row in
    row.split(separator: "|").map { $0.trimmingCharacters(in: .whitespaces) }
  }
}

extension String {
  /// What stands between backticks.
  var codeSpans: [String] {
    components(separatedBy: "`").enumerated().filter { $0.offset % 2 == 1 }.map(\.element)
  }
}
