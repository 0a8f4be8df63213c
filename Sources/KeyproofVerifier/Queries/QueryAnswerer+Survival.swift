import KeyproofCore
import KeyproofExplorer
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
    // No claim says that a value never lasts. The shortest survival often shows that it can.
    let isShown: Bool =
      results[1].counterexample?.keepsValue(of: name, through: steps.count) == true
    guard let isKept: Bool = isShown ? true : isEverMet(always) else { return Self.cutShort }
    return QueryResult(
      answer: isKept ? .depends : .no,
      reason: isKept
        ? "\(name) sometimes \(outlasts) \(text), and sometimes not."
        : "\(name) does not keep its value through \(text), even where it survives.",
      cases: (isShown ? example(results[1], heading: "It keeps its value") : [])
        + example(results[0], heading: "Its value is lost"))
  }

  /// Whether some state meets the claim's premise and does not break it. Nil if a limit was reached.
  private func isEverMet(_ claim: Claim) -> Bool? {
    let slice: Slice = Slicer(policy, reduces: options.reduces).slice(claim)
    for problem in slice.problem.placedProblems {
      let model: KeychainModel = KeychainModel(
        KeychainModel.Setting(problem, reduces: options.reduces), claims: [problem.claim],
        on: Platform(problem.circumstances))
      let sets: WorldSets = WorldSets()
      let found: Exploration = FactoredKeychain(model, seeking: .premise).search(
        in: sets.universe(of: problem.circumstances), sets: sets
      ).run(limits: options.searchLimits)
      if found.sighting(probe: 0, label: Finding.premise.rawValue) != nil { return true }
      guard found.ending == .exhausted else { return nil }
    }
    return false
  }

  func answer(inBackup kind: BackupKind) -> QueryResult {
    let claims: [Claim] = [Property.Mode.always, .never].map {
      .property(
        Property(
          $0, .item(.inBackup, item), given: .item(.alive, item),
          after: [ScriptedStep(.backup(kind))]))
    }
    var result: QueryResult = answer(
      always: claims[0], never: claims[1], in: "an \(kind.name) backup")
    guard result.answer == .yes else { return result }
    let moved: [ScriptedStep] = [.backup(kind), .restore(.newDevice)].map { ScriptedStep($0) }
    let restored: QueryResult.Answer = answer(after: moved).answer
    if restored == .yes { result.reason += " It comes back on a new phone too." }
    if restored == .no {
      result.reason += " Only this phone can open that copy, so it does not come back on a new one."
    }
    return result
  }

  var answerInCloud: QueryResult {
    let stored: [ScriptedStep] = [ScriptedStep(.call(.add, item)), ScriptedStep(.sync)]
    return answer(
      always: .property(Property(.always, .item(.inCloud, item), after: stored)),
      never: .property(Property(.never, .item(.inCloud, item))), in: "iCloud Keychain")
  }

  private func answer(always: Claim, never: Claim, in place: String) -> QueryResult {
    let results: [CheckResult] = verify([always, never])
    var result: QueryResult = QueryResult(
      answer: .depends, reason: "\(name) sometimes goes into \(place), and sometimes not.",
      cases: example(results[1], heading: "It is copied")
        + example(results[0], heading: "It is left out"))
    if results[1].verdict != .violated {
      (result.answer, result.reason) = (.no, "\(name) never goes into \(place).")
      result.provisos = provisos(of: never, isVacuous: results[1].verdict == .vacuous)
    } else if results[0].verdict == .proved {
      (result.answer, result.reason) = (.yes, "\(name) always goes into \(place).")
    }
    return Self.failure(in: results) ?? result
  }
}

extension Counterexample {
  /// Whether the item has the same secret after the claim's steps as before them.
  fileprivate func keepsValue(of name: String, through count: Int) -> Bool {
    guard let item: ItemIndex = scenario.names.items.firstIndex(of: name) else { return false }
    let history: History = History(
      scenario.steps.map(\.step), items: scenario.items, on: Platform(world: world))
    let written: [String] = claim.steps.map(\.step.verb)
    let start: Int? = (0...(history.steps.count - count)).last {
      history.steps[$0...].map(\.verb).starts(with: written)
    }
    return start.map {
      history.monitor.isKept(item, from: history.households[$0], to: history.households[$0 + count])
    } ?? false
  }
}
