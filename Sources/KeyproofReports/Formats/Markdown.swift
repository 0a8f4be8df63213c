import Foundation
import KeyproofAdvice
import KeyproofLanguage
import KeyproofRules

extension Report {
  /// GitHub's Markdown, for a pull request's comment or a job's summary.
  package var markdown: String {
    var blocks: [String] = ["## \(title)", "**\(summary.markdownProse(marksCode))**"]
    for group: Group in groups {
      let entry: Entry = group.first
      blocks.append("### \(entry.verdict): \(entry.id.markdownCode)")
      blocks.append(
        "\(entry.location.fileAndLine.markdownCode): \(entry.message.markdownProse(marksCode))")
      let calls: [String] = zip(1..., entry.shownCalls).map { number, call in
        "\(number). \(call.location.fileAndLine.markdownCode) \(call.context.markdownText)"
      }
      if !calls.isEmpty { blocks.append(calls.joined(separator: "\n")) }
      if !entry.steps.isEmpty {
        var layout: TextLayout = TextLayout()
        layout.steps(entry.steps, indent: 0)
        // Each line starts with its number, so none can close the fence.
        blocks.append("```text\n\(layout.text)```")
      }
      let points: [String] =
        entry.remarks.map { "Note: \($0.markdownProse(marksCode))" }
        + entry.rules.map { "Why: \($0.sentence.markdownProse(true)) (`\($0.id)`)" }
        + [entry.needs.proviso, group.controls.sentence].compactMap { $0?.markdownText }
        + group.rows.map { other, remarks in
          ([
            "\(group.likeness) \(other.id.markdownCode) (\(other.location.fileAndLine.markdownCode))."
          ]
            + remarks.map { $0.markdownProse(marksCode) }).joined(separator: " ")
        }
        + group.advice.flatMap { scope, paragraphs in
          [scope?.markdownText].compactMap { $0 }
            + paragraphs.map { paragraph in
              "**Next:** "
                + paragraph.map { $0.markdownProse(marksCode) }.joined(separator: "\n  - ")
            }
        }
      if !points.isEmpty { blocks.append(points.map { "- \($0)" }.joined(separator: "\n")) }
    }
    blocks += provisos.markdown(marksCode)
    let proved: [String] = shownProofs.map { entry in
      (["- \(entry.id.markdownCode)"] + entry.notes.map(\.markdownText)).joined(separator: " ")
    }
    if !proved.isEmpty { blocks += ["### proved", proved.joined(separator: "\n")] }
    return blocks.joined(separator: "\n\n") + "\n"
  }
}

extension Matrix {
  package var markdown: String {
    func line(_ cells: [String]) -> String { "| \(cells.joined(separator: " | ")) |" }
    var blocks: [String] = ["## keyproof matrix: \(file.markdownCode)"]
    for group: Situation.Group in Situation.Group.allCases {
      let head: [String] = ["Item"] + columns(of: group).map(\.element.label)
      let body: [String] = alikeRows.map { alike in
        line(
          [
            alike.map(\.item.name.markdownCode).joined(separator: ", ").replacingScalars([
              "|": "\\|"
            ])
          ]
            + columns(of: group).map { column, _ in
              let cell: Cell = alike[0].cells[column]
              return ([cell.label.markdownText] + cell.controls.map(\.rawValue))
                .joined(separator: " ")
            })
      }
      blocks.append("### \(group.question)")
      blocks.append(([line(head), line(head.map { _ in "---" })] + body).joined(separator: "\n"))
    }
    blocks += sharedProvisos.markdown(marksCode)
    return (blocks + legend.map(\.markdownText)).joined(separator: "\n\n") + "\n"
  }
}

extension [SharedProviso] {
  fileprivate func markdown(_ marksCode: Bool) -> [String] {
    let points: [String] = map {
      "- `\($0.proviso.kind.rawValue)`: \($0.sentences.joined(separator: " ").markdownProse(marksCode))"
    }
    return isEmpty ? [] : ["### provisos", points.joined(separator: "\n")]
  }
}

extension String {
  private static let markdownEscapes: [Unicode.Scalar: String] = Dictionary(
    uniqueKeysWithValues: "\\`*_[]<>&|~$".unicodeScalars.map { ($0, "\\\($0)") })

  /// A code span, fenced by more backticks than the text has in a row.
  fileprivate var markdownCode: String {
    let longest: Int = unicodeScalars.split { $0 != "`" }.map(\.count).max() ?? 0
    let fence: String = String(repeating: "`", count: longest + 1)
    let gap: String = longest > 0 ? " " : ""
    return fence + gap + printable + gap + fence
  }

  /// For the middle of a line. No backslash stops GitHub from linking an address, a mention or an
  /// issue's number, so such words become code.
  fileprivate var markdownText: String {
    printable.unicodeScalars.split(separator: " ", omittingEmptySubsequences: false).map {
      scalars in
      let word: String = String(scalars)
      let wouldLink: Bool = ["://", "www.", "@", "#"].contains {
        word.range(of: $0, options: [.literal, .caseInsensitive]) != nil
      }
      return wouldLink ? word.markdownCode : word.replacingScalars(Self.markdownEscapes)
    }.joined(separator: " ")
  }

  fileprivate func markdownProse(_ marksCode: Bool) -> String {
    codePieces(marksCode).enumerated().map { $0 % 2 == 1 ? $1.markdownCode : $1.markdownText }
      .joined()
  }
}
