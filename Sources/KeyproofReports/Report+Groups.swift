import Foundation
import KeyproofAdvice
import KeyproofCore

extension Report {
  /// Findings with one cause, which a reader is told once.
  struct Group {
    /// The one whose steps are shown.
    let first: Entry
    let others: [Entry]

    /// What to say of each of the others: its place, and what it does not share with the first.
    var rows: [(entry: Entry, remarks: [String])] {
      let told: Set<String> = Set(first.sentences.map(first.withoutName))
      return others.map { entry in
        (entry, entry.sentences.filter { !told.contains(entry.withoutName($0)) })
      }
    }

    /// To follow the first one's id.
    var more: String { others.isEmpty ? "" : ", and \(others.count) more with the same cause" }

    /// Such as "The same steps break", to stand before the others.
    var likeness: String {
      first.steps.isEmpty || first.severity == .note ? "The same goes for" : "The same steps break"
    }

    var controls: [Control] { ([first] + others).flatMap(\.controls).uniqued() }

    /// Each distinct piece of advice, after a line that says for whom unless it is for the first alone.
    var advice: [(scope: String?, paragraphs: [[String]])] {
      let all: [Entry] = [first] + others
      let isByItem: Bool = Set(all.map(\.item)).count == all.count
      let keys: [[[String]]] = all.map { entry in entry.advice.map { $0.map(entry.withoutName) } }
      let alike: [[Int]] = all.indices.grouped { keys[$0] }
      return alike.filter { !keys[$0[0]].isEmpty }.map { positions in
        let names: [String] = positions.map { isByItem ? all[$0].item ?? "" : all[$0].id }
        let rest: String =
          alike.count == 1 ? "the others" : names.dropFirst().joined(separator: ", ")
        let scope: String =
          "For \(names[0])\(names.count == 1 ? "" : ", and likewise for \(rest)"):"
        return (others.isEmpty ? nil : scope, all[positions[0]].advice)
      }
    }
  }

  /// The gravest first, and otherwise in the file's order.
  var groups: [Group] {
    let all: [Entry] = findings
    let alike: [[Int]] = all.indices.grouped { all[$0].cause ?? ["\($0)"] }
    return alike.sorted { (all[$0[0]].severity, $0[0]) < (all[$1[0]].severity, $1[0]) }.map {
      Group(first: all[$0[0]], others: $0.dropFirst().map { all[$0] })
    }
  }
}

extension Report.Entry {
  fileprivate var sentences: [String] { [message] + remarks }

  /// The text with a mark wherever the entry's item is named.
  fileprivate func withoutName(_ text: String) -> String {
    guard let item: String else { return text }
    let name: String = NSRegularExpression.escapedPattern(for: item)
    return text.replacingOccurrences(
      of: "(?<![\\w-])\(name)(?![\\w-])", with: "\u{1}", options: .regularExpression)
  }
}
