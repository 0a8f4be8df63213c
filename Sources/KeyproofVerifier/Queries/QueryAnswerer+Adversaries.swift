import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference

extension QueryAnswerer {
  /// `yes` if any of them can read the item.
  func answer(byAnyOf thieves: [Adversary]) -> QueryResult {
    let claims: [Claim] = thieves.map { .promise(.safeFrom($0), of: item) }
    let results: [CheckResult] = verify(claims)
    if let failure: QueryResult = Self.failure(in: results) { return failure }
    let (able, unable): ([Int], [Int]) = (
      thieves.indices.filter { results[$0].verdict == .violated },
      thieves.indices.filter { results[$0].verdict != .violated }
    )
    func list(_ positions: [Int]) -> String {
      positions.map { thieves[$0].name }.joined(separator: ", ")
    }
    let rest: String = unable.isEmpty ? "" : " It is safe from \(list(unable))."
    var result: QueryResult = QueryResult(
      answer: able.isEmpty ? .no : .yes,
      reason: able.isEmpty
        ? "\(name) cannot be \(read) by any of \(list(unable))."
        : "\(name) can be \(read) by \(list(able)).\(rest)",
      cases: able.flatMap {
        example(results[$0], heading: "\(thieves[$0].name), who has \(thieves[$0].holdings)")
      })
    result.adversaries = able.map { thieves[$0] }
    result.provisos = provisos(of: unable.map { (claims[$0], results[$0].verdict == .vacuous) })
    return result
  }

  func answer(by thief: Adversary) -> QueryResult {
    let claim: Claim = .promise(.safeFrom(thief), of: item)
    let result: CheckResult = verify([claim])[0]
    if let failure: QueryResult = Self.failure(in: [result]) { return failure }
    let who: String = "\(thief.name), who has \(thief.holdings)"
    if result.counterexample != nil {
      return QueryResult(
        answer: .yes,
        reason: (["\(name) can be \(read) by \(who)."] + result.notes).joined(separator: " "),
        cases: example(result), reader: "The adversary")
    }
    let slice: Slice = Slicer(policy, reduces: options.reduces).slice(claim)
    let survey: ReadOutcomes = ReadOutcomes(slice, options: options)
    guard survey.isComplete else { return Self.cutShort }
    let alive: [ReadOutcomes.Entry] = survey.entries.filter(\.view.isAlive)
    let isEmptyHanded: Bool = alive.isEmpty && result.verdict == .proved
    let cases: [QueryResult.Case] =
      cases(alive, of: survey, in: slice)
      + (isEmptyHanded || TheftRoute(by: thief).changesPhone
        ? bestTry(by: thief, in: slice) : [])
    return QueryResult(
      answer: .no,
      reason: result.problem == nil
        ? "\(name) cannot be \(read) by \(who)."
        : "\(name) is never alive when \(thief.name) could strike.", cases: cases,
      provisos: provisos(of: claim, isVacuous: result.verdict == .vacuous))
  }

  /// The try after which the item is gone, or never arrives: no state in which it is alive shows it.
  private func bestTry(by thief: Adversary, in slice: Slice) -> [QueryResult.Case] {
    let route: [Step] = TheftRoute(by: thief).steps
    let sets: WorldSets = WorldSets()
    guard let world: [Bool] = sets.likeliestWorld(in: sets.universe(of: policy.circumstances))
    else { return [] }
    let trace: Trace = Trace(steps: [.call(.add, position(in: slice))] + route, world: world)
    return [explained(trace, in: slice, needs: [])].compactMap { $0 }.filter {
      !$0.succeeds
    }
  }
}
