import Foundation
import TestSupport
import Testing

struct ExamplePolicyTests {
  @Test(arguments: ["password-manager", "messenger", "authenticator"])
  func theExampleIsProved(name: String) throws {
    let run = CommandRun(
      "verify", repository["specs/examples/\(name).yaml"], "--engine", "explorer", "--format",
      "json")
    #expect(run.code == .success, "\(run.errors)")
    let results = try run.decoded(as: VerifyReport.self).results
    #expect(results.count >= 10)
    #expect(results.filter { $0.verdict != "proved" }.map(\.id) == [])
  }

  @Test(arguments: [
    ("Notifications.entitlements", "group.com.example.chat", "group.com.example", "access-group"),
    ("messenger.yaml", "afterFirstUnlockThisDeviceOnly", "whenUnlockedThisDeviceOnly", "silent"),
  ])
  func aSlipBreaksTheMessengersExtension(file: String, right: String, wrong: String, kind: String)
    throws
  {
    let folder = try TemporaryFolder(repository.texts(below: "specs/examples"))
    let changed = file.hasSuffix(".yaml") ? file : "messenger/\(file)"
    try folder.write(folder.read(changed).replacing(right, with: wrong), to: changed)
    let run = CommandRun(
      "verify", folder["messenger.yaml"], "--engine", "explorer", "--format", "json")
    let violated = try run.decoded(as: VerifyReport.self).results.filter {
      $0.verdict == "violated"
    }
    #expect(violated.map(\.id).contains("database-key/\(kind)/notification-extension"))
  }
}
