import KeyproofLanguage
import TestSupport
import Testing

/// Spin searches the rules, and the explorer the reference.
@Suite struct PromelaExportTests {
  private static let pinned =
    "ios: 18\nassume: {"
    + Assumption.allCases.map { "\($0.name): false" }.joined(separator: ", ") + "}\n"

  @discardableResult
  private func shell(_ command: String, in folder: TemporaryFolder) throws -> String {
    let run = try ProcessRun(shell: command, in: folder.path)
    try #require(run.status == 0, "\(command): \(run.text)")
    return run.text
  }

  /// The states and verdicts of all the exported models together.
  private func spin(_ project: TemporaryFolder) throws -> (states: Int, verdicts: [String: String])
  {
    var states = 0
    var verdicts: [String: String] = [:]
    for name in try project.names(in: "models") {
      // Without -o2, Spin leaves a variable that nothing reads out of the state.
      let output = try shell(
        "spin -o2 -DWITNESSES -a models/\(name) && cc -w -DSAFETY -DBFS -o pan pan.c"
          + " && ./pan -c0 -n -w18", in: project)
      let stored = try #require(output.firstMatch(of: /(\d+) states, stored/), "\(output)")
      states += try #require(Int(stored.1))
      let failed = output.matches(of: /assertion violated\W*(\w+)/).map { String($0.1) }
      for claim in try project.read("models/\(name)").matches(of: /claim (\d+): (.*)/) {
        verdicts[String(claim.2)] =
          failed.contains("broken_\(claim.1)")
          ? "violated" : failed.contains("premise_\(claim.1)") ? "proved" : "vacuous"
      }
    }
    return (states, verdicts)
  }

  private func verdicts(in report: VerifyReport) -> [String: String] {
    Dictionary(uniqueKeysWithValues: report.results.map { ($0.id, $0.verdict) })
  }

  // Each search has a promise that holds, or the explorer would stop early.
  @Test(arguments: [
    """
    {accessible: whenUnlocked, flags: [biometryCurrentSet], expect: {unreadable: locked, \
    survives: enroll, readable: locked and foreground, safe-from: [snatcher, passcode-thief]}}
    """,
    """
    {accessible: whenUnlocked, synchronizable: true, expect: {unreadable: locked, \
    safe-from: [icloud-thief, backup-thief, forensic-afu]}}
    """,
    """
    {accessible: whenPasscodeSetThisDeviceOnly, expect: {erased-by: [remove-passcode, lock]}}
    """,
    """
    {kind: file, accessible: completeUnlessOpen, expect: {readable: [unlocked, locked], \
    safe-from: [forensic-bfu, backup-finder]}}
    """,
    """
    {kind: userDefaults, expect: {keeps: [reinstall, offload, \
    backup icloud then restore new-device]}}
    """,
  ])
  func countsTheSameStatesOfASlice(item: String) throws {
    let project = try TemporaryFolder(policy: Self.pinned + "items: {a: \(item)}")
    #expect(project.exportPromela().code == .success)
    let report = try project.verify("--engine=explorer").report
    let found = try spin(project)
    #expect(found.states == report.stats.explorer.states)
    #expect(found.verdicts == verdicts(in: report))
    #expect(Set(report.verdicts).isSuperset(of: ["proved", "violated"]))
  }

  @Test func countsTheSameStatesWithoutReductions() throws {
    let project = try TemporaryFolder(
      policy: Self.pinned + """
        items:
          a: {accessible: afterFirstUnlock, expect: {silent: foreground, unreadable: locked}}
          b: {accessible: whenPasscodeSetThisDeviceOnly}
        """)
    #expect(project.exportPromela("--no-reduce").code == .success)
    #expect(try project.names(in: "models") == ["keyproof.pml"])
    let report = try project.verify("--engine=explorer", "--no-reduce").report
    let found = try spin(project)
    #expect(found.states == report.stats.explorer.states)
    #expect(found.verdicts == verdicts(in: report))
  }

  @Test func coversOpenReleasesAndAssumptions() throws {
    let project = try TemporaryFolder(
      policy: """
        ios: 11-26
        items:
          a:
            accessible: whenUnlocked
            flags: [biometryAny]
            expect: {survives: [remove-passcode, enroll], lost-by: remove-passcode}
        """)
    #expect(project.exportPromela().code == .success)
    let report = try project.verify("--engine=explorer").report
    #expect(report.verdicts == ["violated", "proved", "violated"])
    #expect(try spin(project).verdicts == verdicts(in: report))
  }

  @Test func coversReactionsAndTheirAssumptions() throws {
    let project = try TemporaryFolder(
      policy: """
        items: {flag: {kind: userDefaults, group: g}}
        targets:
          early: {type: widget, if-absent: {flag: write flag}}
          late: {type: background-task, if-absent: {flag: discard}}
        """)
    #expect(project.exportPromela().code == .success)
    let report = try project.verify("--engine=explorer").report
    #expect(report.verdicts == ["violated", "proved"])
    #expect(try spin(project).verdicts == verdicts(in: report))
  }

  @Test func joinsUnlikeSearchesInOneFile() throws {
    let project = try TemporaryFolder(
      policy: Self.pinned + """
        owner: foreground and biometryReady
        items:
          a: {accessible: whenPasscodeSetThisDeviceOnly, expect: {needs: b}}
          b: {accessible: whenUnlocked, expect: {survives: erase}}
        properties:
          "ends */ a comment": {always: alive(a) implies onOriginalDevice(a)}
        """)
    #expect(project.exportPromela("--no-reduce").code == .success)
    #expect(try project.names(in: "models") == ["keyproof.pml"])
    #expect(try project.read("models/keyproof.pml").contains("goto search3"))
    let report = try project.verify("--engine=explorer", "--no-reduce").report
    #expect(try spin(project).verdicts.values.sorted() == report.verdicts.sorted())
    #expect(report.verdicts.contains("proved") && report.verdicts.contains("violated"))
  }

  @Test func replacesOnlyItsOwnFiles() throws {
    let project = try TemporaryFolder(policy: "items: {a: {expect: {unreadable: locked}}}")
    project.exportPromela()
    try project.write("mine", to: "models/keyproof.pml")
    let refused = project.exportPromela("--no-reduce")
    #expect(refused.code == .badInput)
    #expect(refused.errors.contains("it is not replaced"))
    #expect(try project.read("models/keyproof.pml") == "mine")

    try shell("mv models/keyproof.pml models/mine.pml", in: project)
    #expect(project.exportPromela("--no-reduce").code == .success)
    #expect(try project.names(in: "models") == ["keyproof.pml", "mine.pml"])
  }
}
