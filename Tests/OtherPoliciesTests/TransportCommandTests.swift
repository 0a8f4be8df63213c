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
