import KeyproofCore
import KeyproofLanguage
import KeyproofReference

// Calls other than the app's own plain read: writes and deletes, a target's calls, and calls that
// must do without a prompt or a credential.
extension QueryAnswerer {
  func answer(_ asked: Query.Attempt, reach: TargetReach?) -> QueryResult {
    guard let reach: TargetReach, let target: String = asked.target else { return answer(asked) }
    var notes: [String] = []
    switch reach.entry {
    case .shut(let reason): return QueryResult(answer: .no, reason: reason)
    case .unknown(let reason): return QueryResult(answer: .depends, reason: reason)
    case .open(let remark): notes = [remark].compactMap { $0 }
    }
    var attempt: Query.Attempt = asked
    let settings: ItemSettings = policy.items[item].settings
    if !reach.mayPrompt && (settings.mayPrompt || settings.hasGate) {
      attempt.restriction = .prompt
    }
    let runs: String =
      reach.runs == .constant(true) ? "at any time" : "when `\(reach.runs.text(policy.names()))`"
    notes.insert("\(target) runs \(runs)\(reach.mayPrompt ? "" : ", and cannot prompt").", at: 0)
    switch attempt.moment {
    case .when(let condition): attempt.moment = .when(.both(reach.runs, condition))
    case .after(let steps):
      let leads: [[ScriptedStep]] = [steps, steps + [ScriptedStep(.background)]]
      let results: [CheckResult] = verify(
        leads.map { .property(Property(.never, reach.runs, given: usualStart, after: $0)) })
      if let failure: QueryResult = Self.failure(in: results) { return failure }
      guard let lead: Int = results.firstIndex(where: { $0.verdict != .proved }) else {
        return QueryResult(
          answer: .unreachable,
          reason: "\(notes[0]) That is not so after `\(steps.text(policy.names()))`.")
      }
      attempt.moment = .after(leads[lead])
    }
    var result: QueryResult = answer(attempt)
    result.reason = ([result.reason] + notes).joined(separator: " ")
    return result
  }

  /// Whether the call succeeds only with what the attempt does without. One that fails anyway does not.
  func answer(needOf asked: Query.Attempt, reach: TargetReach?) -> QueryResult {
    var (plain, restricted): (Query.Attempt, Query.Attempt) = (asked, asked)
    plain.restriction = nil
    var result: QueryResult = answer(plain, reach: reach)
    guard [.yes, .depends].contains(result.answer) else { return result }
    let settings: ItemSettings = policy.items[item].settings
    guard settings.mayPrompt || settings.hasGate else {
      return QueryResult(
        answer: .no, reason: "\(name) has no flags and no gate, so it never prompts.")
    }
    if asked.access == .read, result.answer == .depends, case .when(let condition) = asked.moment {
      restricted.moment = .when(.both(condition, .item(.readable, item)))
    }
    result = answer(restricted, reach: reach)
    result.answer = result.answer.opposite
    return result
  }

  /// Where steps start: the item is there, and the app is in use.
  private var usualStart: Condition { .both(NamedState.inUse.condition, .item(.alive, item)) }

  private func answer(_ attempt: Query.Attempt) -> QueryResult {
    let isPlain: Bool = attempt.access == .read && attempt.restriction == nil
    let trial: Trial = Trial(attempt.access, without: attempt.restriction, of: item, in: policy)
    let done: String =
      (attempt.access == .read ? read : attempt.access.participle)
      + (attempt.restriction.map { " \($0.clause)" } ?? "")
    switch attempt.moment {
    case .when(let condition) where isPlain: return answer(when: condition)
    case .after(let steps) where isPlain: return answer(after: steps)
    case .when(let condition):
      return answer(trial, when: condition, needsItem: attempt.access != .write, done: done)
    case .after(let steps):
      let text: String = "`\(steps.text(policy.names()))`"
      return judge(trial, given: usualStart, after: steps, "be \(done) straight after \(text)")
        ?? QueryResult(
          answer: .unreachable, reason: "\(text) cannot happen while \(name) is alive.")
    }
  }

  private func answer(_ trial: Trial, when condition: Condition, needsItem: Bool, done: String)
    -> QueryResult
  {
    let time: String = "`\(condition.text(policy.names()))` holds"
    let given: Condition = needsItem ? .both(condition, .item(.alive, item)) : condition
    guard
      var result: QueryResult = judge(trial, given: given, after: [], "be \(done) while \(time)")
    else {
      let occurs: CheckResult = verify([
        .property(Property(.always, .constant(true), given: condition))
      ])[0]
      return Self.failure(in: [occurs])
        ?? (occurs.verdict == .vacuous
          ? neverHolds(condition)
          : QueryResult(answer: .no, reason: "\(name) is never alive while \(time)."))
    }
    guard result.answer == .depends else { return result }
    let slice: Slice = Slicer(policy, reduces: options.reduces).slice(
      .promise(.readable(given), of: item))
    let own: ItemIndex = position(in: slice)
    let survey: ReadOutcomes = ReadOutcomes(
      slice, options: options,
      trial: trial.renumbered(
        item: own, context: slice.problem.catalog.entries[own].keptContext ?? 0))
    guard survey.isComplete else { return result }
    let discriminator: Discriminator = Discriminator(
      survey.entries.map { ($0.view.words, $0.worlds, $0.view.isRead) }, sets: survey.sets)
    result.reason = "While \(time), \(name) can be \(done) \(discriminator.text)."
    return result
  }

  /// Nil if the trial is never made.
  private func judge(_ trial: Trial, given: Condition, after lead: [ScriptedStep], _ deed: String)
    -> QueryResult?
  {
    let never: Claim = trial.never(given: given, after: lead)
    let results: [CheckResult] = verify([never] + trial.always(given: given, after: lead))
    if let failure: QueryResult = Self.failure(in: results) { return failure }
    guard results[1].verdict != .vacuous else { return nil }
    let cases: [QueryResult.Case] = results.flatMap { example($0) }
    if results.dropFirst().allSatisfy({ $0.verdict == .proved }) {
      return QueryResult(answer: .yes, reason: "\(name) can always \(deed).", cases: cases)
    }
    guard results[0].verdict == .violated else {
      return QueryResult(
        answer: .no, reason: "\(name) can never \(deed).", cases: cases,
        provisos: provisos(of: never, isVacuous: results[0].verdict == .vacuous))
    }
    return QueryResult(
      answer: .depends, reason: "\(name) can sometimes \(deed), and sometimes not.", cases: cases)
  }
}
