import KeyproofLanguage
import KeyproofReference
import KeyproofSelfCheck
import Testing

@Suite struct ClosureTests {
  /// `verify --platform` has the smallest cases, and `make closure` all of them.
  @Test(arguments: ClosureCase.all.filter { $0.extent == .tests }.map(\.name))
  func theSearchStandsForEveryHistory(name: String) throws {
    let report = try #require(ClosureCase.all.first { $0.name == name }).check(to: .tests)
    #expect(report.gap == nil, "\(report.gap?.trace ?? [])")
    #expect(report.obstacle == nil)
    #expect(report.trials > report.states)
  }

  @Test func everyKindOfStepIsAMoveUnlessItSaysWhyNot() {
    let catalog = Catalog(items: [Item(name: "x", settings: ItemSettings())], steps: [])
    let problem = Problem(
      catalog: catalog, claim: .promise(.safeFrom(.snatcher), of: 0), circumstances: Circumstances()
    )
    let kinds = Scope(whole: problem).moves(for: catalog).joined().map(\.step.kind)
    #expect(Set(kinds) == Set(Step.Kind.allCases.filter { $0.definition.exemption == nil }))
  }

  @Test(arguments: [
    ItemSettings(),
    ItemSettings(flags: [.biometryCurrentSet, .or, .devicePasscode, .applicationPassword]),
  ])
  func stepsThatChangeOnlyAppMemoryChangeNothingElse(settings: ItemSettings) {
    func parts(of household: Household) -> [String] {
      let all =
        Array(Mirror(reflecting: household).children) + Mirror(reflecting: household.phone).children
      let ignored = ["phone", "clock", "contexts", "savedDomainState"]
      return all.filter { !ignored.contains($0.label ?? "") }.map { "\($0.value)" }
    }
    let platform = Platform(world: Unknown.allCases.map { _ in true })
    let catalog = Catalog(items: [Item(name: "x", settings: settings)], steps: [])
    let exempt = Scope.everyStep(items: 1, contexts: 1).map(\.step).filter {
      $0.kind.definition.exemption == .changesOnlyAppMemory
    }
    #expect(!exempt.isEmpty)
    for move in Scope(steps: []).moves(for: catalog).map(\.[0].step) {
      var before = Household()
      for step in [.call(.add, 0), move] { _ = before.perform(step, with: catalog, on: platform) }
      for step in exempt {
        var after = before
        _ = after.perform(step, with: catalog, on: platform)
        #expect(parts(of: after) == parts(of: before), "\(step) after \(move)")
      }
    }
  }
}
