import KeyproofCore

extension ScriptedStep {
  /// Reads one step. New context names are appended to `names`.
  package init(parsing text: String, names: inout Names) throws(ParseError) {
    var parser: StepParser = StepParser(cursor: Cursor(text), table: NameTable(names))
    let steps: [ScriptedStep] = try parser.stepOrEvent()
    guard parser.cursor.isAtEnd else { throw parser.cursor.expected("one step only") }
    guard steps.count == 1 else {
      throw ParseError(message: "expected one step only, but \(text.cited) is \(steps.count)")
    }
    self = steps[0]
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
  private static let kindsByVerb: [String: [Step.Kind]] = Step.Kind.allCases.reduce(into: [:]) {
    table, kind in
    for verb: String in kind.definition.verbs { table[verb, default: []].append(kind) }
  }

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
      steps += try stepOrEvent().map { ($0, start) }
    } while cursor.take(keyword: "then")
    return steps
  }

  mutating func stepOrEvent() throws(ParseError) -> [ScriptedStep] {
    guard
      let event: NamedEvent = NamedEvent.allCases.first(where: { cursor.take(keyword: $0.name) })
    else { return [try scriptedStep()] }
    if cursor.sees("->"), let last: Step = event.steps.last { _ = try outcome(of: last) }
    guard cursor.isAtEnd || cursor.sees(keyword: "then") else {
      throw cursor.expected("'then' or the end", keywords: ["then"])
    }
    return event.steps.map { ScriptedStep($0) }
  }

  private mutating func scriptedStep() throws(ParseError) -> ScriptedStep {
    let step: Step = try applyingOptions(to: try stepWithoutOptions())
    let expected: ExpectedOutcome? = cursor.sees("->") ? try outcome(of: step) : nil
    guard cursor.isAtEnd || cursor.sees(keyword: "then") else {
      let qualifier: [String] =
        step.kind.definition.qualifier != nil
        ? [] : Self.kindsByVerb[step.verb, default: []].compactMap(\.definition.qualifier)
      let arrow: String = step.isCall && expected == nil ? "'->', " : ""
      throw cursor.expected("\(arrow)'then' or the end", keywords: qualifier + ["then"])
    }
    return ScriptedStep(step, expecting: expected)
  }

  private mutating func stepWithoutOptions() throws(ParseError) -> Step {
    let start: Int = cursor.position
    let word: String = try cursor.word("a step")
    let verb: String = word.lowercased()
    let named: [StepDefinition] = Self.kindsByVerb[verb, default: []].map(\.definition)
    let qualified: StepDefinition? = named.first {
      $0.qualifier.map { cursor.take(keyword: $0) } ?? false
    }
    guard let definition: StepDefinition = qualified ?? named.first(where: { $0.qualifier == nil })
    else {
      let verbs: [String] =
        Step.Kind.allCases.flatMap(\.definition.verbs).uniqued() + NamedEvent.allCases.map(\.name)
      if verb == "restart" {
        throw cursor.error("unknown step \(word.cited); did you mean 'reboot'?", at: start)
      }
      throw cursor.error(unknownMessage("step", word, among: verbs), at: start)
    }
    switch definition.operand {
    case .none(let step): return step
    case .duration(let step): return step(try duration())
    case .failureCount(let step):
      let isBare: Bool = cursor.nextWord.isEmpty || cursor.sees(keyword: "then")
      return step(isBare ? 1 : try cursor.number(from: 1))
    case .backupKind(let step): return step(try cursor.oneOf("kind of backup", by: \.name))
    case .restoreTarget(let step):
      return step(try cursor.oneOf("place to restore to", by: \.name), nil)
    case .phone(let step): return step(nil)
    case .adversary(let step):
      return step(try cursor.value("an adversary", Adversary.init(parsing:)))
    case .policy(let step): return step(try cursor.oneOf("policy", by: \.name))
    case .context(let step): return step(try context())
    case .file(let step): return step(try item())
    case .item:
      cursor.move(to: start)
      let call: ItemCall = try cursor.oneOf("step", by: \.name)
      return .call(call, try item())
    }
  }

  private mutating func item() throws(ParseError) -> ItemIndex {
    try cursor.item(in: table) {
      $0.isAtEnd || $0.sees("->") || $0.sees(keyword: "then") || $0.seesOption
    }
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
      case let key where OptionKey(rawValue: key) != nil:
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
