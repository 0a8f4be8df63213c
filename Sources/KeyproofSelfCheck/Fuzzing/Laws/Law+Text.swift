import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage

extension Law {
  /// A policy and a counterexample read back as what was written.
  package static let textReadsBack: Law = Law("read-back", batch: 5) { dice in
    var generator: Generator = Generator(dice, items: 1...4)
    generator.choosePolicyFrame()
    generator.chooseSetup()
    generator.sample.claim = generator.claim()
    generator.sample.steps = generator.script(length: 1...12, allowsMaybe: true)
    return generator.sample
  } judge: { sample in
    do {
      return try (sample.scenarioChange() ?? sample.policyChange()).map(Ruling.broken) ?? .holds
    } catch {
      return .broken("What was written is refused: \(error)")
    }
  }

  /// Damaged text is refused with a place inside it, or read as something that reads back.
  /// A parser that traps ends the whole run.
  package static let parsersCope: Law = Law("parsers", batch: 20) { dice in
    var generator: Generator = Generator(dice, items: 1...3)
    generator.sample.text = generator.damagedText()
    return generator.sample
  } judge: { sample in
    sample.text.flatMap(sample.mishap(parsing:)).map(Ruling.broken) ?? .holds
  }
}

extension Sample {
  fileprivate func scenarioChange() throws(DocumentError) -> String? {
    let written: Scenario = scenario
    var read: Scenario = try Scenario.parse(written.yaml, file: written.file)
    read.stepLocations = []
    return read == written ? nil : "The scenario reads back as another:\n\(read.yaml)"
  }

  fileprivate func policyChange() throws(DocumentError) -> String? {
    guard claim != nil else { return nil }
    let policy: Policy = try parsedPolicy()
    // A policy numbers its contexts in the order of their first use.
    let claims: [Claim] = policy.requirements.flatMap(\.claims).map {
      $0.mapped(steps: { step in
        step.renumbered(
          items: { $0 }, contexts: { contexts.firstIndex(of: policy.contexts[$0]) ?? -1 })
      })
    }
    let parts: [(name: String, isSame: Bool)] = [
      ("items", policy.items == declaredItems), ("owner", policy.owner == owner),
      ("releases or assumptions", policy.circumstances == circumstances),
      ("claim", claims == [claim]),
    ]
    return parts.first { !$0.isSame }.map {
      "The policy reads back with a change in its \($0.name)."
    }
  }

  fileprivate func mishap(parsing text: String) -> String? {
    _ = try? Policy.parse(text, file: "fuzz.yaml")
    _ = try? Scenario.parse(text, file: "fuzz.yaml")
    var unused: Names = names
    _ = try? Query(parsing: text, names: &unused)
    return mishap("condition", in: text, print: { $0.text($1) }) { text, names throws(ParseError) in
      try Condition(parsing: text, names: names)
    }
      ?? mishap("step", in: text, print: { $0.text($1) }) { text, names throws(ParseError) in
        try [ScriptedStep](parsing: text, names: &names)
      }
  }

  private func mishap<Value: Equatable>(
    _ parser: String, in text: String, print: (Value, Names) -> String,
    parse: (String, inout Names) throws(ParseError) -> Value
  ) -> String? {
    var names: Names = names
    do {
      let value: Value = try parse(text, &names)
      let printed: String = print(value, names)
      return (try? parse(printed, &names)) == value
        ? nil : "The \(parser) parser takes the text, but \(printed.cited) does not read back."
    } catch {
      return !error.message.isEmpty && (0...text.unicodeScalars.count).contains(error.offset)
        ? nil : "The \(parser) parser's error has no cause, or no place in the text."
    }
  }
}
