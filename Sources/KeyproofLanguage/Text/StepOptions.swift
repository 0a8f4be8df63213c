import KeyproofCore

extension Step {
  /// The options that mean something on this step.
  package var optionKeys: [String] {
    let prompting: [String] = ["ui", "user", "context", "reuse"]
    let keychain: [String] = prompting + ["password", "app"]
    return switch self {
    case .call(.add, _, _): keychain
    case .call(.update, _, _): keychain + ["match", "accessible"]
    case .call: keychain + ["match"]
    case .list: keychain + ["accessible"]
    case .evaluate: prompting
    case .canEvaluate: ["context"]
    case .restore: ["backup"]
    case .switchDevice: ["old"]
    default: []
    }
  }
}

extension StepParser {
  static let optionKeys: [String] = Step.call(.update, 0).optionKeys + ["backup", "old"]

  mutating func applyingOptions(to step: Step) throws(ParseError) -> Step {
    var options: CallOptions = CallOptions()
    var ordinal: Int?
    var seen: Set<String> = []
    while cursor.seesOption {
      let start: Int = cursor.position
      let key: String = try optionKey(seen: &seen)
      guard step.optionKeys.contains(key) else {
        throw cursor.error(Self.refusal(of: key, on: step), at: start)
      }
      switch key {
      case "ui": options.ui = try cursor.oneOf("value", by: \.name)
      case "user": options.user = try cursor.oneOf("value", by: \.name)
      case "password": options.password = try cursor.oneOf("value", by: \.name)
      case "context": options.context = try context()
      case "reuse": options.reuseSeconds = try duration()
      case "accessible":
        options.accessible = try cursor.value("a class", Accessibility.init(parsing:))
      case "match":
        try require(value: "accessible")
        options.matchesClass = true
      case "app":
        try require(value: "other")
        options.isOtherApp = true
      default: ordinal = try cursor.number(from: 1)
      }
      if case .evaluate = step, options.ui == .skip {
        throw cursor.error("'ui=skip' means nothing on 'evaluate'", at: start)
      }
    }
    return switch step {
    case .call(let call, let item, _): .call(call, item, options)
    case .list: .list(options)
    case .evaluate(let policy, _): .evaluate(policy, options)
    case .canEvaluate(let policy, _): .canEvaluate(policy, options)
    case .restore(let target, _): .restore(target, backup: ordinal)
    case .switchDevice: .switchDevice(old: ordinal)
    default: step
    }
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
    if optionKeys.contains(key) { return "the option '\(key)' means nothing on '\(step.verb)'" }
    return unknownMessage("option", key, among: step.optionKeys)
  }
}
