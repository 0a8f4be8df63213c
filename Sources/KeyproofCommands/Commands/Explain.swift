import KeyproofArguments
import KeyproofReports

extension Command {
  static let explain: Command = Command(
    usage: Usage(
      "keyproof explain",
      summary: "List the assumptions, or explain a rule, status, adversary, class or flag.",
      operands: "[ID]", count: 0...1, options: [.format],
      examples: [
        "keyproof explain", "keyproof explain -25308", "keyproof explain current-set-dies",
        "keyproof explain rules",
      ])
  ) { arguments, console in
    let id: String = arguments.operands.first ?? Explanation.Kind.assumption.plural
    guard let page: GlossaryPage = GlossaryPage(about: id) else {
      throw UsageError(GlossaryPage.unknownMessage(for: id))
    }
    console.output(arguments.wantsJSON ? page.jsonText : page.text)
    return .success
  }
}
