import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference
import Testing

/// Both engines take their moves from one list, so neither can notice a step that is missing.
struct MoveTests {
  private static let everyCircumstance = Circumstances(
    releases: .oldest ... .newest, opensDisputed: true)
  private static let settings = [
    ItemSettings(),
    ItemSettings(flags: [.biometryCurrentSet, .or, .devicePasscode, .applicationPassword]),
    ItemSettings(kind: .secureEnclaveKey, flags: [.privateKeyUsage, .biometryAny]),
  ]

  private func catalog(_ settings: ItemSettings) -> Catalog {
    Catalog(items: [Item(name: "x", settings: settings)], steps: [])
  }

  private func steps(exemptFor reason: Exemption, _ settings: ItemSettings, contexts: Int) -> [Step]
  {
    Scope.everyStep(items: 1, contexts: contexts).map(\.step).filter { step in
      (step.kind.definition.exemption ?? step.itemCall?.exemption(for: settings)) == reason
    }
  }

  private func states(of catalog: Catalog, paired: [ItemIndex] = [], adding extra: [Step] = [])
    -> Int
  {
    var scope = Scope(steps: [])
    (scope.keepsOldBackup, scope.keepsOldPhone, scope.hasOtherDevice) = (false, false, false)
    scope.pairedItems = paired
    let sets = WorldSets()
    let model = KeychainModel(
      .init(catalog: catalog, scope: scope), claims: [], on: Platform(Self.everyCircumstance),
      moves: scope.moves(for: catalog) + extra.uniqued().map { [SlottedStep($0)] })
    return model.explore(sets.universe(of: Self.everyCircumstance), sets: sets, limits: .init())
      .states
  }

  @Test func everyKindOfStepIsAMoveUnlessItSaysWhyNot() {
    let unexempt = Set(Step.Kind.allCases.filter { $0.definition.exemption == nil })
    func kinds(_ claim: Claim, _ scope: (Problem) -> Scope) -> Set<Step.Kind> {
      let problem = Problem(
        catalog: catalog(ItemSettings()), claim: claim, circumstances: Circumstances())
      return Set(scope(problem).moves(for: problem.catalog).joined().map(\.step.kind))
    }
    #expect(kinds(.promise(.safeFrom(.snatcher), of: 0), Scope.init(whole:)) == unexempt)
    let fewest = kinds(.promise(.readable(.constant(true)), of: 0)) { Scope($0, reduces: true) }
    #expect(unexempt.subtracting(fewest) == [.steal, .switchDevice])
  }

  /// The moves make each call with its default options, so the other options are tried here too.
  /// `docs/trust.md` lists the two that are left out.
  @Test(arguments: settings) func stepsThatDoOnlyWhatMovesDoReachNoFurtherState(
    settings: ItemSettings
  ) {
    let withOptions = Scope.everyStep(items: 1, contexts: 0).map(\.step).filter {
      $0.options != nil
    }
    let extra = (steps(exemptFor: .doesOnlyWhatMovesDo, settings, contexts: 0) + withOptions).filter
    {
      $0.options.map { !$0.isOtherApp && $0.accessible == nil } ?? true
    }
    #expect(states(of: catalog(settings), adding: extra) == states(of: catalog(settings)))
  }

  /// With one item, a step that removes a row would pass for `delete`.
  @Test func exemptKindsOfStepReachNoFurtherStateOfAPair() {
    let pair = Catalog(
      items: [
        Item(name: "x", settings: ItemSettings()), Item(name: "y", settings: ItemSettings()),
      ],
      steps: [])
    let extra = Step.Kind.allCases.filter { $0.definition.exemption == .doesOnlyWhatMovesDo }
      .flatMap { Scope(steps: []).steps(of: $0, items: [0, 1]) }.map(\.step)
    #expect(states(of: pair, paired: [0, 1], adding: extra) == states(of: pair, paired: [0, 1]))
  }

  @Test(arguments: settings) func stepsThatChangeOnlyAppMemoryChangeNothingElse(
    settings: ItemSettings
  ) {
    func parts(of household: Household) -> [String] {
      let all =
        Array(Mirror(reflecting: household).children) + Mirror(reflecting: household.phone).children
      let ignored = ["phone", "clock", "contexts", "savedDomainState"]
      return all.filter { !ignored.contains($0.label ?? "") }.map { "\($0.value)" }
    }
    let platform = Platform(world: Unknown.allCases.map { _ in true })
    let catalog = catalog(settings)
    let exempt = steps(exemptFor: .changesOnlyAppMemory, settings, contexts: 1)
    let moves = Scope(steps: []).moves(for: catalog).map(\.[0].step)
    #expect(!exempt.isEmpty)
    for move in moves {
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
