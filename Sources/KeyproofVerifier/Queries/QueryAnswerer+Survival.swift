import KeyproofCore
import KeyproofLanguage
import KeyproofReference

// Whether an item outlasts some steps or gets into a copy. Like the promises and the matrix, these
// look at every state in which it is alive.
extension QueryAnswerer {
  func answer(surviving steps: [ScriptedStep], keepsValue: Bool) -> QueryResult {
    let always: Claim = .promise(keepsValue ? .keeps(steps) : .survives(steps), of: item)
    let never: Claim = .promise(.lostBy(steps), of: item)
    let results: [CheckResult] = verify([always, never])
    if let failure: QueryResult = Self.failure(in: results) { return failure }
    let text: String = "`\(steps.text(policy.names()))`"
    let outlasts: String = keepsValue ? "keeps its value through" : "survives"
    let cases: [QueryResult.Case] =
      example(results[1], heading: "It survives") + example(results[0], heading: "It is lost")
    if results[0].verdict == .vacuous {
      return QueryResult(
        answer: .unreachable, reason: "\(text) can never run while \(name) is alive.")
    }
    if results[0].verdict == .proved {
      return QueryResult(
        answer: .yes, reason: "\(name) always \(outlasts) \(text).", cases: cases,
        provisos: provisos(of: always))
    }
    if results[1].verdict == .proved {
      return QueryResult(
        answer: .no, reason: "\(name) never survives \(text).", cases: cases,
        provisos: provisos(of: never))
    }
    guard keepsValue else {
      return QueryResult(
        answer: .depends, reason: "\(name) sometimes survives \(text), and sometimes not.",
        cases: cases)
    }
    // No claim says that a value never lasts, so one run in which it does must be found.
    let isKept: Bool = results[1].counterexample?.keepsValue(of: name, through: steps.count) == true
    return QueryResult(
      answer: isKept ? .depends : .no,
      reason: isKept
        ? "\(name) sometimes \(outlasts) \(text), and sometimes not."
        : "\(name) does not keep its value through \(text), even where it survives.",
      cases: (isKept ? example(results[1], heading: "It keeps its value") : [])
        + example(results[0], heading: "Its value is lost"))
  }

  func answer(inBackup kind: BackupKind) -> QueryResult {
    let moved: [ScriptedStep] = [.backup(kind), .restore(.newDevice)].map { ScriptedStep($0) }
    let (result, others): (QueryResult, [CheckResult]) = answer(
      .inBackup, after: .backup(kind), place: "an \(kind.name) backup",
      alsoVerifying: [.promise(.survives(moved), of: item), .promise(.lostBy(moved), of: item)])
    guard [.yes, .depends].contains(result.answer) else { return result }
    var told: QueryResult = result
    if others[0].verdict == .proved { told.reason += " It comes back on a new phone too." }
    if others[1].verdict == .proved {
      told.reason += " Only this phone can open that copy, so it does not come back on a new one."
    }
    return told
  }

  var answerInCloud: QueryResult {
    answer(.inCloud, after: .syncCurrent, place: "iCloud Keychain after a sync").result
  }

  private func answer(
    _ word: ItemWord, after step: Step, place: String, alsoVerifying others: [Claim] = []
  ) -> (result: QueryResult, others: [CheckResult]) {
    let claims: [Claim] = [Property.Mode.always, .never].map {
      .property(
        Property($0, .item(word, item), given: .item(.alive, item), after: [ScriptedStep(step)]))
    }
    let results: [CheckResult] = verify(claims + others)
    var result: QueryResult = QueryResult(
      answer: .depends, reason: "\(name) is sometimes in \(place), and sometimes not.",
      cases: example(results[1], heading: "It is copied")
        + example(results[0], heading: "It is left out"))
    if results[0].verdict == .vacuous {
      (result.answer, result.reason) = (.no, "\(name) is never alive, so it is not in \(place).")
    } else if results[0].verdict == .proved {
      (result.answer, result.reason) = (.yes, "\(name) is always in \(place).")
      result.provisos = provisos(of: claims[0])
    } else if results[1].verdict == .proved {
      (result.answer, result.reason) = (.no, "\(name) is never in \(place).")
      result.provisos = provisos(of: claims[1])
    }
    return (Self.failure(in: results) ?? result, Array(results.dropFirst(2)))
  }
}

extension Counterexample {
  /// Whether the item has the same secret after the claim's steps as before them.
  fileprivate func keepsValue(of name: String, through count: Int) -> Bool {
    guard let item: ItemIndex = scenario.names.items.firstIndex(of: name) else { return false }
    let history: History = History(
      scenario.steps.map(\.step), items: scenario.items, on: Platform(world: world))
    let written: [Step.Kind] = claim.steps.map(\.step.kind)
    let start: Int? = (0...(history.steps.count - count)).last {
      history.steps[$0...].map(\.kind).starts(with: written)
    }
    return start.map {
      history.monitor.isKept(item, from: history.households[$0], to: history.households[$0 + count])
    } ?? false
  }
}
