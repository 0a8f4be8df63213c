import Foundation
import Testing

private let policy = """
  transport:
    plist: Info.plist
    no-cleartext: "*.bank.example"
  """

private let lax = [
  "NSExceptionDomains": ["api.bank.example": ["NSExceptionAllowsInsecureHTTPLoads": true]]
]

@Test func aTransportViolationIsReportedReplayedAndMadeATest() throws {
  let folder = try Folder()
  try folder.plist(lax)
  let path = try folder.write(Data(policy.utf8), to: "keyproof.yaml")
  let verified = Run([
    "verify", path, "--counterexamples", folder.path + "/found", "--format", "json",
  ])
  #expect(verified.code == .failure)
  #expect(verified.output.contains("http://api.bank.example"))
  #expect(Run(["replay", folder.path + "/found"]).output.contains("reproduced: it violates"))
  #expect(
    Run(["gen-tests", folder.path + "/found", "--output", folder.path + "/tests"]).code == .success)
  #expect(try FileManager.default.contentsOfDirectory(atPath: folder.path + "/tests").count == 1)

  try folder.plist([:])
  #expect(Run(["verify", path]).code == .success)
}

@Test func diffFailsOnAWeakenedPlistOnly() throws {
  let (strict, weak) = (try Folder(), try Folder())
  try strict.plist([:])
  try weak.plist(lax)
  let paths = try [strict, weak].map { try $0.write(Data(policy.utf8), to: "keyproof.yaml") }
  let weakened = Run(["diff"] + paths)
  #expect(weakened.code == .failure)
  #expect(weakened.output.contains("http://api.bank.example"))
  #expect(Run(["diff"] + paths.reversed()).code == .success)
}

@Test func aViolationSaysWhichKeyToChangeAndReportsCarryWarnings() throws {
  let folder = try Folder()
  try folder.plist(domains(["a.example": [http: true, "Typo": true]]))
  let path = try folder.policyPath(["no-cleartext: a.example"])
  #expect(Run(["verify", path]).output.contains("set `\(http)` to NO in NSExceptionDomains"))
  #expect(Run(["verify", path, "--format", "sarif"]).output.contains("Typo"))
}

@Test func diffSaysWhenItCannotSeeAChangeAndPassesALostReachable() throws {
  let folder = try Folder()
  try folder.plist([:])
  let old = try folder.write(
    Data("transport: {plist: Info.plist, reachable: https://a.example/}".utf8), to: "old.yaml")
  let run = Run(["diff", old, try folder.policyPath(["reachable: https://b.example/"])])
  #expect(run.code == .success && run.output.contains("the same Info.plist"))
}
