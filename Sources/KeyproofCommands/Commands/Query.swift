import KeyproofArguments
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofQuestions
import KeyproofReports
import KeyproofVerifier

extension Option {
  fileprivate static let accessible: Option = Option(
    "accessible", value: "CLASS", help: "Ask about an item of this class, with no policy.")
  fileprivate static let flags: Option = Option(
    "flags", value: "A,B", help: "That item's access-control flags.")
  fileprivate static let kind: Option = Option(
    "kind", value: "KIND", help: "That item's kind (default: genericPassword).")
  fileprivate static let synchronizable: Option = Option(
    "synchronizable", help: "That item is synchronizable.")
  fileprivate static let when: Option = Option(
    "when", value: "COND", help: "Can it be read while COND holds? There it is called `item`.")
  fileprivate static let after: Option = Option(
    "after", value: "STEPS", help: "Can it be read straight after STEPS?")
  fileprivate static let by: Option = Option(
    "by", value: "ADVERSARY", help: "Can that adversary get it?")
  fileprivate static let expect: Option = Option(
    "expect", choices: ["yes", "no", "depends", "unreachable"], help: "Exit 1 on any other answer.")

  fileprivate static let itemSettings: [Option] = [accessible, flags, kind, synchronizable]
  fileprivate static let forms: [Option] = [when, after, by]
}

extension Command {
  static let query: Command = Command(
    usage: Usage(
      "keyproof query", summary: "Ask about an item in your own words, and see why.",
      operands: "[QUESTION]", count: 0...Int.max,
      options: [.policy] + Option.itemSettings + Option.forms + [.expect, .format]
        + Option.circumstances + Option.engines,
      examples: [
        #"keyproof query "can wallet-seed be read when the phone is locked""#,
        #"keyproof query "does wallet-seed survive Quick Start""#,
        #"keyproof query "who can read wallet-seed""#,
        #"keyproof query "can wallet-seed be read after remove-passcode then set-passcode""#,
        #"keyproof query "can wallet-seed be read by passcode-thief" --expect no"#,
        "keyproof query --accessible whenUnlocked --flags biometryAny --when biometryLockedOut",
      ])
  ) { arguments, console in
    let options: VerifierOptions = try arguments.verifierOptions(console)
    let answer: QueryAnswer =
      arguments.operands.isEmpty
      ? try arguments.answerToOptions(options) : try arguments.answerToSentence(options, console)
    let result: QueryResult = answer.whole
    console.output(arguments.wantsJSON ? QueryJSON(answer).jsonText : answer.text)
    if result.answer == .undecided { return result.isDisputed ? .enginesDisagree : .undecided }
    guard let expected: String = arguments[.expect], expected != result.answer.rawValue else {
      return .success
    }
    console.error("expected \(expected), but the answer is \(result.answer.rawValue)\n")
    return .failure
  }
}

extension Arguments {
  fileprivate func answerToSentence(_ options: VerifierOptions, _ console: Console) throws
    -> QueryAnswer
  {
    if let stray: Option = (Option.itemSettings + Option.forms).first(where: has) {
      throw UsageError("--\(stray.name) is for a query with no question; give one or the other")
    }
    let file: PolicyFile = try policyFile(console)
    var policy: Policy = file.policy
    let question: Question
    do {
      question = try Question(operands.joined(separator: " "), about: policy)
    } catch {
      throw CommandFailure(code: .badInput, message: error.description)
    }
    policy.contexts = question.names.contexts
    for steps: [ScriptedStep] in question.readings.map(\.claimedSteps) {
      let misfits: [String] = steps.compactMap {
        $0.step.misfit(among: policy.items, question.names)
      }
      if let fault: String = misfits.first ?? steps.faultInClaim?.reason { throw UsageError(fault) }
    }
    return QueryAnswer(
      question.readings, about: policy, reaches: try file.reaches(for: question.readings),
      options: options)
  }

  fileprivate func answerToOptions(_ options: VerifierOptions) throws -> QueryAnswer {
    let forms: [Option] = Option.forms.filter(has)
    guard forms.count == 1, Option.itemSettings.contains(where: has), !has(.policy) else {
      throw UsageError(
        "give a question, or else --accessible with exactly one of --when, --after and --by")
    }
    var policy: Policy = Policy(file: "query")
    policy.circumstances = try overrides().applied(to: policy.circumstances)
    policy.items = [
      Item(name: "item", settings: try itemSettings(on: policy.circumstances.releases))
    ]
    policy.itemLocations = [SourceLocation(file: policy.file, line: 1, column: 1)]
    var names: Names = policy.names()
    let query: Query? = try parsed(forms[0]) {
      try Query(parsing: "can item be read \(forms[0].name) \($0)", names: &names)
    }
    guard let query: Query else { throw UsageError("missing value for \(forms[0].synopsis)") }
    policy.contexts = names.contexts
    return QueryAnswer([query], about: policy, reaches: [nil], options: options)
  }

  private func itemSettings(on releases: ClosedRange<Release>) throws(UsageError) -> ItemSettings {
    let kind: ItemKind = try parsed(.kind, by: ItemKind.init(parsing:)) ?? .standard
    var settings: ItemSettings = ItemSettings(kind: kind)
    func refuse(_ options: [Option]) throws(UsageError) {
      guard let stray: Option = options.first(where: has) else { return }
      throw UsageError("--\(stray.name) does not apply to \(kind.withArticle)")
    }
    switch kind.api {
    case .secItem: settings = try keychainSettings(of: kind)
    case .sharedWebCredentials:
      throw UsageError("--kind: a shared web credential needs a policy, which names its domain")
    case .files:
      try refuse([.flags, .synchronizable])
      settings.file.protection =
        try parsed(.accessible, by: FileClass.init(parsing:)) ?? settings.file.protection
    case .userDefaults, .appAttest: try refuse([.accessible, .flags, .synchronizable])
    }
    if let since: Release = settings.since?.release, since > releases.lowerBound {
      throw UsageError(
        "these settings need iOS \(since) or later, but the range is \(releases.text); narrow it with --ios"
      )
    }
    return settings
  }

  private func keychainSettings(of kind: ItemKind) throws(UsageError) -> ItemSettings {
    var flags: [AccessFlag] = []
    for word: Substring in all(.flags).flatMap({ $0.split { ",|[] ".contains($0) } }) {
      do { flags.append(try AccessFlag(parsing: String(word))) } catch {
        throw UsageError("--flags: \(error)")
      }
    }
    return ItemSettings(
      kind: kind, accessible: try parsed(.accessible, by: Accessibility.init(parsing:)),
      flags: has(.flags) ? AccessFlags(flags) : nil, isSynchronizable: has(.synchronizable))
  }
}
