import KeyproofArguments
import KeyproofCore
import KeyproofReports
import KeyproofVerifier

extension Option {
  static let expectedPermission: Option = Option(
    "expect", choices: ["yes", "no", "depends"], help: "Exit 1 on any other answer.")

  /// For any command that answers with a `Permission`.
  static let answering: [Option] = [assume, expectedPermission, format, engine, timeout]
}

extension Permission {
  private struct JSON: Encodable {
    struct Case: Encodable {
      let allowed: Bool
      let condition: String?
      let entry: String?
      let rules: [RuleJSON]
    }

    let answer: String
    let reason: String
    let cases: [Case]
    let warnings: [String]
    let provisos: [ProvisoJSON]
  }

  /// Prints the answer as the command line asks.
  func report(warnings: [String], _ arguments: Arguments, _ console: Console) -> ExitCode {
    for warning: String in warnings { console.error("\(warning)\n") }
    console.output(arguments.wantsJSON ? json(warnings: warnings).jsonText : text)
    if obstacle != nil { return isDisputed ? .enginesDisagree : .undecided }
    guard let expected: String = arguments[.expectedPermission], expected != answer else {
      return .success
    }
    console.error("expected \(expected), but the answer is \(answer)\n")
    return .failure
  }

  private var reason: String {
    let outcomes: Set<Bool> = Set(cases.map(\.isAllowed))
    let verb: String =
      outcomes == [true] ? "is allowed" : outcomes == [false] ? "is refused" : "may be allowed"
    return obstacle ?? "\(subject) \(verb)."
  }

  private var text: String {
    var layout: TextLayout = TextLayout()
    layout.line("\(answer): \(reason)")
    for proviso: Proviso in provisos {
      layout.line("Proviso, \(proviso.kind.rawValue): \(proviso.message)")
    }
    for each: Case in cases {
      let words: [String?] = [
        each.isAllowed ? "Allowed" : "Refused", each.entry.map { "by \($0)" }, each.condition,
      ]
      layout.line()
      layout.line(words.compactMap { $0 }.joined(separator: " ") + ".", indent: 2)
      layout.rules(each.rules, indent: 2)
    }
    return layout.text
  }

  private func json(warnings: [String]) -> JSON {
    JSON(
      answer: answer, reason: reason,
      cases: cases.map {
        JSON.Case(
          allowed: $0.isAllowed, condition: $0.condition, entry: $0.entry,
          rules: $0.rules.map(RuleJSON.init))
      }, warnings: warnings, provisos: provisos.map(ProvisoJSON.init))
  }
}
