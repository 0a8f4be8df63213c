import Foundation
import TestSupport
import Testing

private let policy = """
  transport:
    plist: Info.plist
    no-cleartext: "*.bank.example"
  """

private let lax = [
  "NSExceptionDomains": ["api.bank.example": ["NSExceptionAllowsInsecureHTTPLoads": true]]
]

struct TransportCommandTests {
  @Test func aTransportViolationIsReportedReplayedAndMadeATest() throws {
    let folder = try TemporaryFolder()
    try folder.plist(lax)
    let path = try folder.write(policy)
    let verified = CommandRun([
      "verify", path, "--counterexamples", folder["found"], "--format", "json",
    ])
    #expect(verified.code == .failure)
    #expect(verified.output.contains("http://api.bank.example"))
    #expect(CommandRun(["replay", folder["found"]]).output.contains("reproduced: it violates"))
    #expect(
      CommandRun(["gen-tests", folder["found"], "--output", folder["tests"]]).code == .success)
    #expect(try folder.names(in: "tests").count == 1)

    try folder.plist([:])
    #expect(CommandRun(["verify", path]).code == .success)
  }

  @Test func diffFailsOnAWeakenedPlistOnly() throws {
    let (strict, weak) = (try TemporaryFolder(), try TemporaryFolder())
    try strict.plist([:])
    try weak.plist(lax)
    let paths = try [strict, weak].map { try $0.write(policy) }
    let weakened = CommandRun(["diff"] + paths)
    #expect(weakened.code == .failure)
    #expect(weakened.output.contains("http://api.bank.example"))
    #expect(CommandRun(["diff"] + paths.reversed()).code == .success)
  }

  @Test func aViolationSaysWhichKeyToChangeAndReportsCarryWarnings() throws {
    let folder = try TemporaryFolder()
    try folder.plist(domains(["a.example": [http: true, "Typo": true]]))
    let path = try folder.policyPath(["no-cleartext: a.example"])
    #expect(
      CommandRun(["verify", path]).output.contains("set `\(http)` to NO in NSExceptionDomains"))
    #expect(CommandRun(["verify", path, "--format", "sarif"]).output.contains("Typo"))
  }

  @Test func diffSaysWhenItCannotSeeAChangeAndPassesALostReachable() throws {
    let folder = try TemporaryFolder()
    try folder.plist([:])
    let old = try folder.write(
      "transport: {plist: Info.plist, reachable: https://a.example/}", to: "old.yaml")
    let run = CommandRun(["diff", old, try folder.policyPath(["reachable: https://b.example/"])])
    #expect(run.code == .success && run.output.contains("the same Info.plist"))
  }
}
