import KeyproofDocuments
import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference
import Synchronization
import TestSupport
import Testing

@Suite struct LimitTests {
  /// The first promise is broken at once, and the second needs a search of many states.
  private let policy = """
    items:
      a: {accessible: whenUnlocked, expect: {unreadable: unlocked}}
      b: {accessible: whenUnlocked, synchronizable: true, expect: {unreadable: locked}}
    """

  @Test func maxStatesKeepsTheFinishedVerdicts() throws {
    let project = try TemporaryFolder(policy: policy)
    let found = "--counterexamples=\(project.path)/found"
    let (code, report) = try project.verify("--max-states=200", found)
    #expect(report.verdicts == ["violated", "undecided"])
    #expect(report.results[1].message?.contains("--max-states") == true)
    #expect(report.results[1].message?.contains("Z3 finished and says proved") == true)
    #expect(code == .failure)
    #expect(try project.names(in: "found").count == 1)
  }

  @Test func maxStatesLimitsTheStatesThatAreStored() throws {
    let report = try TemporaryFolder(policy: policy).verify("--max-states=1000").report
    #expect(report.verdicts == ["violated", "proved"])
    #expect(report.stats.explorer.states > 5000)
  }

  @Test func anInterruptKeepsTheFinishedVerdicts() throws {
    let polls = Atomic(0)
    let report = try TemporaryFolder(policy: policy).verify("--engine=explorer", "--jobs=1") {
      polls.add(1, ordering: .relaxed).newValue > 6
    }.report
    #expect(report.verdicts == ["violated", "undecided"])
    #expect(report.results[0].trace.count >= 1)
  }

  @Test(arguments: ["z3", "explorer", "both"])
  func noTimeDecidesNothing(engine: String) throws {
    let (code, report) = try TemporaryFolder(policy: policy).verify(
      "--timeout=0", "--engine=\(engine)")
    #expect(report.verdicts == ["undecided", "undecided"])
    #expect(code == .undecided)
  }

  @Test func aStoppedExportWritesNothing() throws {
    let project = try TemporaryFolder(policy: policy)
    #expect(project.exportPromela("--timeout=0").code == .undecided)
    #expect(try project.names(in: "models").isEmpty)
  }

  @Test func aSearchKeepsWithinItsMemory() throws {
    let project = try TemporaryFolder(policy: policy)
    let loaded = try Policy.load(path: project["keyproof.yaml"], overrides: Overrides())
    let problem = Slicer(loaded, reduces: false).slice(loaded.requirements[1].claims[0]).problem
    var limits = SearchLimits()
    limits.maxBytes = 1 << 20
    guard
      case .undecided(let reason) = ExplorerPlan([problem], reduces: false).answers(limits: limits)[
        0]
    else { return #expect(Bool(false), "it was decided") }
    #expect(reason.contains("memory"))
  }

  @Test func aSliceThatIsTooWideIsRefused() throws {
    let items = (0...Problem.widest).map { "  item\($0): {}\n" }.joined()
    let project = try TemporaryFolder(
      policy: "items:\n" + items + """
        properties:
          narrow: {never: readable(item0) and beforeFirstUnlock}
          wide: {after: list, always: unlocked}
        """)
    let (code, report) = try project.verify()
    #expect(report.verdicts == ["proved", "undecided"])
    #expect(report.results[1].message?.contains("65 items at once") == true)
    #expect(code == .undecided)
    #expect(project.exportPromela().errors.contains("65 items at once"))
  }

  @Test func aLongScriptStillPacks() throws {
    let steps = Array(repeating: "transfer", count: 40).joined(separator: " then ")
    let project = try TemporaryFolder(
      policy:
        "items: {a: {accessible: whenUnlocked, synchronizable: true, expect: {erased-by: \(steps)}}}"
    )
    #expect(try project.verify("--engine=explorer").report.verdicts == ["violated"])
  }
}
