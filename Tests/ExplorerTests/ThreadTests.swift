import TestSupport
import Testing

@Suite struct ThreadTests {
  /// A deep violation and a proof, over many worlds.
  private let policy = """
    items:
      a: {accessible: whenUnlocked, flags: [biometryAny]}
      b: {accessible: whenUnlocked, synchronizable: true}
    properties:
      deep: {never: inCloud(b) and not alive(b) and alive(a) and not passcodeSet and background}
      holds: {never: readable(b) and readable(a) and locked}
    """

  @Test(arguments: ["--jobs=2", "--jobs=5"])
  func anyNumberOfThreadsGivesTheSameResult(jobs: String) throws {
    let project = try TemporaryFolder(policy: policy)
    let options = ("--engine=explorer", "--no-hints")
    let alone = try project.verify(options.0, options.1, "--jobs=1").report
    #expect(alone.stats.explorer.states > 20000)
    #expect(alone.results[0].trace.count >= 5)
    #expect(try project.verify(options.0, options.1, jobs).report == alone)
  }

  @Test func threadsExhaustTheSameStates() throws {
    let project = try TemporaryFolder(
      policy: """
        items:
          a: {accessible: whenPasscodeSetThisDeviceOnly, expect: {silent: foreground}}
          b: {accessible: whenUnlocked, flags: [biometryCurrentSet]}
        """)
    let alone = try project.verify("--engine=explorer", "--no-reduce", "--jobs=1").report
    #expect(alone.verdicts == ["proved"])
    #expect(alone.stats.explorer.states > 2000)
    #expect(try project.verify("--engine=explorer", "--no-reduce", "--jobs=3").report == alone)
  }
}
