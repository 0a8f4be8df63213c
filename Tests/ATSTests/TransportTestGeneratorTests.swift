import Foundation
import KeyproofATS
import KeyproofATSReference
import KeyproofCommands
import KeyproofDocuments
import KeyproofLanguage
import KeyproofPolicyTesting
import KeyproofReports
import TestSupport
import Testing

struct TransportTestGeneratorTests {
  private let folder: TemporaryFolder

  init() throws { folder = try TemporaryFolder() }

  private func source(
    of counterexample: TransportCounterexample, _ framework: GeneratedTest.Framework
  ) throws -> String {
    let output = try OutputFolder("\(folder.path)/Tests")
    let test = try GeneratedTest(
      counterexample, file: "\(folder.path)/found.yaml", form: nil, overrides: Overrides(),
      in: output)
    return try String(contentsOfFile: output.write([test], for: framework)[0], encoding: .utf8)
  }

  @Test func theTestCoversTheOptionsThatFoundTheViolation() throws {
    try folder.plist([:])
    let path = try folder.policyPath([#"no-cleartext: {hosts: a.example, name: 'a "\(b)"'}"#])
    let policy = try TransportPolicy.load(
      path: path, overrides: Overrides(releases: Release(8)...Release(26)))
    var counterexample = try #require(policy.verify(options: .using(.both)).results[0].connection)
    counterexample.policy = "keyproof.yaml"
    let text = try source(of: counterexample, .swiftTesting)
    #expect(
      text.contains(#"let policy = AppTransportPolicy("../keyproof.yaml", ios: "8-26")"#), "\(text)"
    )
    #expect(text.contains(#""transport/no-cleartext/a \"\\(b)\"","#) && text.contains("@Test("))
    #expect(throws: (any Error).self) {
      try AppTransportPolicy(path, ios: "8-26").checkResult(
        counterexample.id, replaying: counterexample.request.yaml)
    }
    try AppTransportPolicy(path).checkResult(
      counterexample.id, replaying: counterexample.request.yaml)
  }

  @Test func withoutAPolicyTheRefutationIsPinned() throws {
    let policy = try folder.policy([arbitrary: true], "no-cleartext: a.example")
    var counterexample = try #require(policy.verify(options: .using(.both)).results[0].connection)
    let text = try source(of: counterexample, .xctest)
    #expect(text.contains("XCTestCase") && text.contains("NSAllowsArbitraryLoads: true"))
    try AppTransportCounterexample(counterexample.yaml).checkViolated()
    counterexample.settings.globals = [:]
    #expect(
      message { try AppTransportCounterexample(counterexample.yaml).checkViolated() }?.contains(
        "no longer refuted") == true)
  }
}
