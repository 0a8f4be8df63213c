import KeyproofCore

extension StepParser {
  mutating func applyingOptions(to plain: Step) throws(ParseError) -> Step {
    var step: Step = plain
    var seen: Set<String> = []
    while cursor.seesOption {
      let start: Int = cursor.position
      let word: String = try optionKey(seen: &seen)
      guard let key: OptionKey = OptionKey(rawValue: word), step.optionKeys.contains(key) else {
        throw cursor.error(Self.refusal(of: word, on: step), at: start)
      }
      var options: CallOptions = step.options ?? CallOptions()
      switch key {
      case .ui: options.ui = try cursor.oneOf("value", by: \.name)
      case .user: options.user = try cursor.oneOf("value", by: \.name)
      case .password: options.password = try cursor.oneOf("value", by: \.name)
      case .context: options.context = try context()
      case .reuse: options.reuseSeconds = try duration()
      case .accessible:
        options.accessible = try cursor.value("a class", Accessibility.init(parsing:))
      case .match:
        options.matchesOwnRow = step.itemCall?.usesSecret == true && cursor.take(keyword: "row")
        if !options.matchesOwnRow { try require(value: "accessible") }
        options.matchesClass = !options.matchesOwnRow
      case .app:
        try require(value: "other")
        options.isOtherApp = true
      case .backup: step.backupNumber = try cursor.number(from: 1)
      case .old: step.oldPhoneNumber = try cursor.number(from: 1)
      }
      if case .evaluate = step, options.ui == .skip {
        throw cursor.error("'ui=skip' means nothing on 'evaluate'", at: start)
      }
      step.options = options
    }
    return step
  }

  /// Reads `key=`.
  mutating func optionKey(seen: inout Set<String>) throws(ParseError) -> String {
    let start: Int = cursor.position
    let key: String = try cursor.word("an option").lowercased()
    _ = cursor.take("=")
    guard seen.insert(key).inserted else {
      throw cursor.error("\(key.cited) is given twice", at: start)
    }
    return key
  }

  private mutating func require(value: String) throws(ParseError) {
    guard cursor.take(keyword: value) else { throw cursor.expected(value.cited) }
  }

  private static func refusal(of key: String, on step: Step) -> String {
    if step.isCall, key == "prompts" || key == "count" {
      return "'\(key)' goes after '->' and a status"
    }
    if step.optionKeys.isEmpty { return "'\(step.verb)' takes no options" }
    if OptionKey(rawValue: key) != nil {
      return "the option '\(key)' means nothing on '\(step.verb)'"
    }
    return unknownMessage("option", key, among: step.optionKeys.map(\.rawValue))
  }
}
