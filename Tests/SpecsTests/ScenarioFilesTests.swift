import Foundation
import KeyproofDocuments
import KeyproofLanguage
import TestSupport
import Testing

struct ScenarioFilesTests {
  /// The YAML files in a folder, without their extension.
  private func scenarios(in folder: String) throws -> [String] {
    try repository.names(in: folder).filter { $0.hasSuffix(".yaml") }
      .map { String($0.dropLast(5)) }.sorted()
  }

  @Test(arguments: ["specs/scenarios", "specs/field-reports"])
  func everyScenarioGoesAsWritten(folder: String) throws {
    let names = try scenarios(in: folder)
    #expect(!names.isEmpty)
    for name in names {
      let path = repository["\(folder)/\(name).yaml"]
      let run = CommandRun("replay", path)
      #expect(run.code == .success, "\(run.output)\(run.errors)")
      let scenario = try Scenario.load(path: path, overrides: Overrides())
      #expect(scenario.title != nil, "\(name) has no title")
      #expect(scenario.steps.last?.expected != nil, "\(name) ends with no expectation")
    }
  }

  @Test func thePageListsEachFieldReportAsItsFileHasIt() throws {
    let rows = try tableRows(of: "docs/internals/field-reports.md").filter { $0[0].hasPrefix("`") }
    #expect(try rows.flatMap { $0[0].codeSpans }.sorted() == scenarios(in: "specs/field-reports"))
    for row in rows {
      let scenario = try Scenario.load(
        path: repository["specs/field-reports/\(row[0].codeSpans[0]).yaml"],
        overrides: Overrides())
      let source = try #require(scenario.source)
      #expect(source.hasPrefix("https://") && row[1].contains("(\(source))"))
      let needsAssumption = scenario.steps.contains { $0.expected?.isMaybe == true }
      #expect(needsAssumption == row[2].hasPrefix("If "), "\(row[0])")
    }
  }
}
