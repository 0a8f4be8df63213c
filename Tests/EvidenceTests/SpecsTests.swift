import Foundation
import KeyproofDocuments
import KeyproofLanguage
import Testing

struct SpecsTests {
  private struct Report: Decodable {
    struct Result: Decodable {
      let id: String
      let verdict: String
    }

    let results: [Result]
  }

  @Test(arguments: ["specs/scenarios", "specs/field-reports"])
  func everyScenarioGoesAsWritten(folder: String) throws {
    let names = Project.names(in: folder)
    #expect(!names.isEmpty)
    for name in names {
      let path = Project.path("\(folder)/\(name).yaml")
      let run = Run("replay", path)
      #expect(run.code == .success, "\(run.output)\(run.errors)")
      let scenario = try Scenario.load(path: path, overrides: Overrides())
      #expect(scenario.title != nil, "\(name) has no title")
      #expect(scenario.steps.last?.expected != nil, "\(name) ends with no expectation")
    }
  }

  @Test func thePageListsEachFieldReportAsItsFileHasIt() throws {
    let rows = try Project.rows(of: "docs/field-reports.md").filter { $0[0].hasPrefix("`") }
    #expect(rows.flatMap { $0[0].codeSpans }.sorted() == Project.names(in: "specs/field-reports"))
    for row in rows {
      let scenario = try Scenario.load(
        path: Project.path("specs/field-reports/\(row[0].codeSpans[0]).yaml"),
        overrides: Overrides())
      let source = try #require(scenario.source)
      #expect(source.hasPrefix("https://") && row[1].contains("(\(source))"))
      let needsAssumption = scenario.steps.contains { $0.expected?.isMaybe == true }
      #expect(needsAssumption == row[2].hasPrefix("If "), "\(row[0])")
    }
  }

  @Test(arguments: ["password-manager", "messenger", "authenticator"])
  func theExampleIsProved(name: String) throws {
    let run = Run(
      "verify", Project.path("specs/examples/\(name).yaml"), "--engine", "explorer", "--format",
      "json")
    #expect(run.code == .success, "\(run.errors)")
    let results = try run.decoded(as: Report.self).results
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
    let folder = FileManager.default.temporaryDirectory.appendingPathComponent(UUID().uuidString)
    try FileManager.default.copyItem(atPath: Project.path("specs/examples"), toPath: folder.path)
    defer { try? FileManager.default.removeItem(at: folder) }
    let changed = file.hasSuffix(".yaml") ? file : "messenger/\(file)"
    try Project.text("specs/examples/\(changed)").replacingOccurrences(of: right, with: wrong)
      .write(to: folder.appendingPathComponent(changed), atomically: true, encoding: .utf8)
    let run = Run(
      "verify", folder.path + "/messenger.yaml", "--engine", "explorer", "--format", "json")
    let violated = try run.decoded(as: Report.self).results.filter { $0.verdict == "violated" }
    #expect(violated.map(\.id).contains("database-key/\(kind)/notification-extension"))
  }
}
