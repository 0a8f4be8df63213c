import KeyproofCore

extension ScriptedStep {
  /// Reads one step. New context names are appended to `names`.
  package init(parsing text: String, names: inout Names) throws(ParseError) {
    var parser: StepParser = StepParser(cursor: Cursor(text), table: NameTable(names))
    self = try parser.scriptedStep()
    guard parser.cursor.isAtEnd else { throw parser.cursor.expected("one step only") }
    names = parser.table.names
  }
}

extension [ScriptedStep] {
  /// Reads steps joined by `then`. New context names are appended to `names`.
  package init(parsing text: String, names: inout Names) throws(ParseError) {
    var table: NameTable = NameTable(names)
    self = try table.steps(parsing: text).map(\.step)
    names = table.names
  }
}

extension NameTable {
  /// Reads steps joined by `then`, each with the number of Unicode scalars before it.
  package mutating func steps(
    parsing text: String
  ) throws(ParseError) -> [(step: ScriptedStep, start: Int)] {
    // The parser takes the table over, so that a new context does not copy it.
    var parser: StepParser = StepParser(cursor: Cursor(text), table: NameTable(Names(items: [])))
    swap(&self, &parser.table)
    defer { swap(&self, &parser.table) }
    return try parser.chain()
  }
}

struct StepParser {
  private static let bareSteps: [Step] = [
    .reboot, .background, .foreground, .setPasscode, .changePasscode, .removePasscode,
    .mdmClearPasscode, .enroll, .denyBiometry, .allowBiometry, .reinstall, .transfer, .sync,
    .erase, .saveDomainState, .compareDomainState, .switchDevice(), .list(),
  ]
  private static let verbs: [String] =
    ItemCall.allCases.map(\.name) + bareSteps.map(\.verb) + [
      "lock", "unlock", "wait", "unenroll", "fail-biometry", "backup", "restore", "steal",
      "can-evaluate", "evaluate", "invalidate",
    ]

  var cursor: Cursor
  var table: NameTable

  /// Reads to the end of the text.
  mutating func chain() throws(ParseError) -> [(step: ScriptedStep, start: Int)] {
    var steps: [(step: ScriptedStep, start: Int)] = []
    repeat {
      guard steps.count < TextLimits.chainedSteps else {
        throw cursor.error("at most \(TextLimits.chainedSteps) steps may be joined with 'then'")
      }
      let start: Int = cursor.position
      steps.append((try scriptedStep(), start))
    } while cursor.take(keyword: "then")
    return steps
  }

  mutating func scriptedStep() throws(ParseError) -> ScriptedStep {
    let step: Step = try applyingOptions(to: try stepWithoutOptions())
    let expected: ExpectedOutcome? = cursor.sees("->") ? try outcome(of: step) : nil
    guard cursor.isAtEnd || cursor.sees(keyword: "then") else {
      let qualifier: [String] =
        switch step {
        case .lock: ["briefly"]
        case .unlock: ["biometry"]
        case .unenroll: ["all"]
        default: []
        }
      let arrow: String = step.isCall && expected == nil ? "'->', " : ""
      throw cursor.expected("\(arrow)'then' or the end", keywords: qualifier + ["then"])
    }
    return ScriptedStep(step, expecting: expected)
  }

  private mutating func stepWithoutOptions() throws(ParseError) -> Step {
    let start: Int = cursor.position
    let word: String = try cursor.word("a step")
    let verb: String = word.lowercased()
    switch verb {
    case "lock": return cursor.take(keyword: "briefly") ? .lockBriefly : .lock
    case "unlock": return cursor.take(keyword: "biometry") ? .unlockBiometry : .unlock
    case "unenroll": return cursor.take(keyword: "all") ? .unenrollAll : .unenroll
    case "wait": return .wait(seconds: try duration())
    case "fail-biometry":
      let isBare: Bool = cursor.nextWord.isEmpty || cursor.sees(keyword: "then")
      return .failBiometry(times: isBare ? 1 : try cursor.number(from: 1))
    case "backup": return .backup(try cursor.oneOf("kind of backup", by: \.name))
    case "restore": return .restore(try cursor.oneOf("place to restore to", by: \.name))
    case "steal": return .steal(try cursor.value("an adversary", Adversary.init(parsing:)))
    case "can-evaluate": return .canEvaluate(try cursor.oneOf("policy", by: \.name))
    case "evaluate": return .evaluate(try cursor.oneOf("policy", by: \.name))
    case "invalidate": return .invalidate(try context())
    default: break
    }
    if let step: Step = Self.bareSteps.first(where: { $0.verb == verb }) { return step }
    guard let call: ItemCall = ItemCall.allCases.first(where: { $0.name == verb }) else {
      throw cursor.error(unknownMessage("step", word, among: Self.verbs), at: start)
    }
    let item: ItemIndex = try cursor.item(in: table) {
      $0.isAtEnd || $0.sees("->") || $0.sees(keyword: "then") || $0.seesOption
    }
    return .call(call, item)
  }

  mutating func context() throws(ParseError) -> ContextIndex {
    if cursor.sees(keyword: "then") || cursor.seesOption {
      throw cursor.expected("a context's name")
    }
    if let name: String = try cursor.quotedName() { return table.context(named: name) }
    return table.context(named: try cursor.word("a context's name"))
  }

  mutating func duration() throws(ParseError) -> Int {
    let word: String = cursor.nextWord.lowercased()
    guard let unit: Int = durationUnits.first(where: { $0.letter == word.last })?.seconds,
      word.count > 1, word.dropLast().unicodeScalars.allSatisfy(\.isDigit)
    else { throw cursor.expected("a whole duration such as 30s, 5m, 2h or 1d") }
    guard let amount: Int = Int(word.dropLast()), amount <= TextLimits.days * 86_400 / unit else {
      throw cursor.error("a duration may be at most \(TextLimits.days)d")
    }
    _ = try cursor.word("a duration")
    return amount * unit
  }

  /// Nil for `-> success` on a step that is no call, where it says nothing.
  private mutating func outcome(of step: Step) throws(ParseError) -> ExpectedOutcome? {
    let arrow: Int = cursor.position
    _ = cursor.take("->")
    var outcome: ExpectedOutcome = ExpectedOutcome([], isMaybe: cursor.take(keyword: "maybe"))
    repeat {
      if cursor.seesOption { throw cursor.expected("a status, 'success' or 'fails'") }
      outcome.statuses.formUnion(try cursor.statuses())
    } while cursor.take("|")
    var seen: Set<String> = []
    while cursor.seesOption {
      let start: Int = cursor.position
      switch try optionKey(seen: &seen) {
      case "prompts": outcome.prompts = try cursor.number(from: 0)
      case "count":
        guard case .list = step else {
          throw cursor.error("'count' is only for the outcome of 'list'", at: start)
        }
        outcome.count = try cursor.number(from: 0)
      case let key where Self.optionKeys.contains(key):
        throw cursor.error("the option '\(key)' goes before '->'", at: start)
      case let key:
        throw cursor.error(unknownMessage("key", key, among: ["prompts", "count"]), at: start)
      }
    }
    if step.isCall { return outcome }
    guard outcome == .success else {
      throw cursor.error("'\(step.verb)' is not a call, so it has no outcome", at: arrow)
    }
    return nil
  }
}
