import KeyproofAdvice
import KeyproofArguments
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofReports

extension Option {
  fileprivate static let limit: Option = Option(
    "limit", value: "N", help: "Show at most N settings (default: 3).")
}

extension Command {
  static let suggest: Command = Command(
    usage: Usage(
      "keyproof suggest", summary: "Find the class and flags that meet an item's expectations.",
      operands: "ITEM", count: 1...1,
      options: [.policy, .limit, .format] + Option.circumstances
        + [.engine, .jobs, .maxStates, .timeout],
      examples: [
        "keyproof suggest refresh-token", "keyproof suggest pin --policy app.yaml --limit 10",
      ]
    )
  ) { arguments, console in
    let (name, policy): (String, Policy) = (
      arguments.operands[0], try arguments.policyFile(console).policy
    )
    guard let item: ItemIndex = policy.items.firstIndex(where: { $0.name == name }) else {
      throw DocumentError(
        unknownMessage("item", name, among: policy.items.map(\.name)), file: policy.file)
    }
    guard policy.items[item].settings.className != nil else {
      throw DocumentError(
        "\(name.cited) is \(policy.items[item].settings.kind.withArticle), which has no class to choose",
        at: policy.itemLocations[item])
    }
    let suggestion: Suggestion = Suggestion(
      for: item, in: policy, limit: try arguments.integer(.limit, in: 1...1_000) ?? 3,
      options: try arguments.verifierOptions(console))
    guard !suggestion.expectations.isEmpty else {
      let cause: String =
        suggestion.waived.isEmpty
        ? "nothing is expected of" : "'accept' waives all that is expected of"
      throw DocumentError(
        "\(cause) \(name.cited); give it 'expect', or see what it does with 'keyproof matrix'",
        at: policy.itemLocations[item])
    }
    console.output(
      arguments.wantsJSON
        ? SuggestionJSON(suggestion).jsonText : suggestion.text(isColoured: console.isColoured))
    switch suggestion.answer {
    case .found: return .success
    case .conflict, .unusable: return .failure
    case .undecided: return suggestion.isDisputed ? .enginesDisagree : .undecided
    }
  }
}
