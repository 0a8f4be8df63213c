import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference
import KeyproofRules

/// Answers one formal question. The answer comes from both engines, the details from the reference.
struct QueryAnswerer {
  let policy: Policy
  let item: ItemIndex
  let options: VerifierOptions

  static func answer(
    _ query: Query, about policy: Policy, reach: TargetReach?, options: VerifierOptions
  ) -> QueryResult {
    let answerer: QueryAnswerer = QueryAnswerer(
      policy: policy, item: reach?.item ?? query.item, options: options)
    if query.isNegated, case .attempt(let attempt) = query.form, attempt.restriction != nil {
      return answerer.refusal ?? answerer.answer(needOf: attempt, reach: reach)
    }
    var result: QueryResult = answerer.refusal ?? answerer.answer(query.form, reach: reach)
    if query.isNegated { result.answer = result.answer.opposite }
    return result
  }

  private func answer(_ form: Query.Form, reach: TargetReach?) -> QueryResult {
    switch form {
    case .attempt(let attempt): return answer(attempt, reach: reach)
    case .by(let thieves) where thieves.count == 1:
      var result: QueryResult = answer(by: thieves[0])
      result.adversaries = result.answer == .yes ? thieves : []
      return result
    case .by(let thieves): return answer(byAnyOf: thieves)
    case .who: return answer(byAnyOf: Adversary.allCases)
    case .survives(let steps): return answer(surviving: steps, keepsValue: false)
    case .keeps(let steps): return answer(surviving: steps, keepsValue: true)
    case .inBackup(let kind): return answer(inBackup: kind)
    case .inCloud: return answerInCloud
    }
  }

  var name: String { policy.items[item].name }

  /// What reading the item is called.
  var read: String {
    policy.items[item].settings.kind.useText
  }

  private var refusal: QueryResult? {
    guard let rule: Rule = Specification.refusal(of: policy.items[item].settings) else {
      return nil
    }
    var outcome: Outcome = Outcome()
    outcome.status = .errSecParam
    return QueryResult(
      answer: .no, reason: "\(name) can never be \(read), because iOS refuses to store it.",
      cases: [QueryResult.Case(outcome: outcome, needs: [], steps: [], rules: [rule])],
      adversaries: [])
  }

  func answer(when condition: Condition) -> QueryResult {
    // `unreadable` looks past a gate, but the question is about the app's own read.
    let never: Claim =
      policy.items[item].settings.hasGate
      ? .property(Property(.never, .item(.readable, item), given: condition))
      : .promise(.unreadable(condition), of: item)
    let claims: [Claim] = [.promise(.readable(condition), of: item), never]
    let results: [CheckResult] = verify(claims)
    if let failure: QueryResult = Self.failure(in: results) { return failure }
    let text: String = "`\(condition.text(policy.names()))`"
    if results[1].verdict == .vacuous { return neverHolds(condition) }

    let unplaced: Slice = Slicer(policy, reduces: options.reduces).slice(claims[0])
    let placed: Counterexample? = results.compactMap(\.counterexample).first {
      $0.firstGroup != nil
    }
    let group: Int? = placed?.firstGroup.flatMap(unplaced.possibleFirstGroups.firstIndex)
    let slice: Slice = unplaced.placed(group.map { $0 + 1 } ?? 0)
    let survey: ReadOutcomes = ReadOutcomes(slice, options: options)
    guard survey.isComplete else { return Self.cutShort }
    let alive: [ReadOutcomes.Entry] = survey.entries.filter(\.view.isAlive)
    let cases: [QueryResult.Case] = cases(survey.mostTelling, of: survey, in: slice)
    if results[0].verdict == .proved {
      return QueryResult(
        answer: .yes, reason: "\(name) can be \(read) whenever it is alive and \(text) holds.",
        cases: cases)
    }
    if results[1].verdict == .proved {
      let reason: String =
        alive.isEmpty
        ? "\(name) is never alive while \(text) holds."
        : "\(name) can never be \(read) while \(text) holds."
      let isGate: Bool =
        alive.contains { !$0.view.outcome.status.isOSStatus } && policy.items[item].settings.hasGate
      return QueryResult(
        answer: .no, reason: reason + (isGate ? Self.gateRemark : ""), cases: cases,
        provisos: provisos(of: never))
    }
    let discriminator: Discriminator = Discriminator(
      alive.map { ($0.view.words, $0.worlds, $0.view.isRead) }, sets: survey.sets)
    return QueryResult(
      answer: .depends,
      reason: "While \(text) holds, \(name) can be \(read) \(discriminator.text)."
        + (placed?.firstGroupNote.map { " \($0)" } ?? ""), cases: cases)
  }

  func neverHolds(_ condition: Condition) -> QueryResult {
    let scope: String =
      policy.owner == .constant(true) ? "" : " under `owner: \(policy.owner.text(policy.names()))`"
    return QueryResult(
      answer: .unreachable, reason: "`\(condition.text(policy.names()))` never holds\(scope).")
  }

  func provisos(of claim: Claim, isVacuous: Bool = false) -> [Proviso] {
    provisos(of: [(claim, isVacuous)])
  }

  func provisos(of claims: [(claim: Claim, isVacuous: Bool)]) -> [Proviso] {
    let slicer: VersionSlicer = VersionSlicer(policy)
    let held: [HeldClaim] = claims.map { claim, isVacuous in
      var held: HeldClaim = slicer.held(claim)
      held.isVacuous = isVacuous
      return held
    }
    return ProvisoFinder(options).provisos(of: held).flatMap { $0 }.uniqued()
  }

  /// The result's counterexample, if it has one, under this heading or else its last status.
  func example(_ result: CheckResult, heading: String? = nil) -> [QueryResult.Case] {
    guard let found: Counterexample = result.counterexample else { return [] }
    return [
      QueryResult.Case(
        outcome: found.narration.last?.outcome, needs: found.needs, steps: found.narration,
        rules: result.rules, heading: heading)
    ]
  }

  /// One case for each distinct outcome, successes first.
  func cases(_ entries: [ReadOutcomes.Entry], of survey: ReadOutcomes, in slice: Slice)
    -> [QueryResult
    .Case]
  {
    let outcomes: [Outcome] = entries.map(\.view.outcome).uniqued()
    return (outcomes.filter(\.succeeded) + outcomes.filter { !$0.succeeded }).compactMap {
      outcome in
      let alike: [ReadOutcomes.Entry] = entries.filter { $0.view.outcome == outcome }
      let worlds: Worlds = alike.reduce(.empty) { survey.sets.union($0, $1.worlds) }
      return survey.trace(to: alike[0]).flatMap {
        explained($0, in: slice, needs: survey.sets.describe(worlds, within: policy.circumstances))
      }
    }
  }

  func position(in slice: Slice) -> ItemIndex {
    slice.items.firstIndex { $0.name == name } ?? item
  }

  /// The trace, then a read of the item, with the rules that decide it.
  func explained(_ trace: Trace, in slice: Slice, needs: [Needs]) -> QueryResult.Case? {
    let platform: Platform = Platform(world: trace.world)
    let asked: ItemIndex = position(in: slice)
    let before: History = History(trace.steps, items: slice.items, on: platform)
    let call: ItemCall = before.monitor.use(of: asked)
    let steps: [Step] =
      trace.steps + [before.monitor.failingGate(of: asked, in: before.last) ?? .call(call, asked)]
    let history: History = History(steps, items: slice.items, on: platform)
    guard history.steps == steps, let outcome: Outcome = history.outcomes.last else { return nil }
    let rules: RuleTrace = RuleTrace(
      steps, items: slice.items, circumstances: policy.circumstances.narrowed(to: trace.world))
    let byPasscode: Outcome? = History(
      trace.steps + [.call(call, asked, CallOptions(user: .passcode))], items: slice.items,
      on: platform
    ).outcomes.last
    return QueryResult.Case(
      outcome: outcome, needs: needs, steps: history.narration(slice.names),
      rules: rules.decidingLastCall,
      alternative: byPasscode.flatMap { $0.succeeded ? $0.presented : nil } ?? [])
  }

  func verify(_ claims: [Claim]) -> [CheckResult] {
    var asked: Policy = policy
    asked.waivers = []
    asked.requirements = claims.map {
      Requirement(
        id: "query", item: nil, kind: "query", location: policy.itemLocations[item], claims: [$0])
    }
    return Verifier.verify([asked], options: options, gradesProofs: false).results.filter {
      $0.kind == "query"
    }
  }

  static let gateRemark: String =
    " Its gate fails there. That is the app's own check, and does not stop code that skips it."

  static let cutShort: QueryResult = QueryResult(
    answer: .undecided, reason: "No answer: the search was stopped, or reached --max-states.")

  static func failure(in results: [CheckResult]) -> QueryResult? {
    (results.first(where: \.isDisputed) ?? results.first { $0.verdict == .undecided }).map {
      QueryResult(answer: .undecided, reason: $0.problem ?? "", isDisputed: $0.isDisputed)
    }
  }
}
