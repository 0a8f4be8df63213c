import Foundation
import KeyproofScanner
import Testing

@Suite struct CommandTests {
  private static let app = ["App.swift": expanded(building(""))]

  @Test func checkPassesUntilTheClassChangesAndWritesNothing() throws {
    try inFolder(Self.app) { folder in
      let policy = folder + "/keyproof.yaml"
      let printed = ScanCommand([folder]).output
      try printed.write(toFile: policy, atomically: false, encoding: .utf8)
      #expect(ScanCommand([folder, "--check", "--policy", policy]).exitCode == 0)
      try expanded(building("q[ACCESSIBLE] = ^Always")).write(
        toFile: folder + "/App.swift", atomically: false, encoding: .utf8)
      let check = ScanCommand([folder, "--check", "--policy", policy])
      #expect(
        check.exitCode == 1
          && check.output.contains("App.swift:5: error: 'a' has accessible always"))
      #expect(try String(contentsOfFile: policy, encoding: .utf8) == printed)
    }
  }

  @Test(arguments: [("let x = 1", true), (expanded(building("")), false)])
  func anEmptyPolicyIsPointedOut(source: String, isEmpty: Bool) throws {
    let command = try inFolder(["App.swift": source]) { ScanCommand([$0]) }
    #expect(
      command.exitCode == 0 && command.diagnostics.contains("The policy has no items") == isEmpty)
  }

  @Test func jsonGivesEachItemItsPlace() throws {
    struct Report: Decodable {
      struct Item: Decodable {
        let name: String
        let accessible: String
        let line: Int
      }
      let items: [Item]
    }
    let output = try inFolder(Self.app) { ScanCommand([$0, "--format", "json"]).output }
    let items = try JSONDecoder().decode(Report.self, from: Data(output.utf8)).items
    #expect(items.map { "\($0.name) \($0.accessible) \($0.line)" } == ["a afterFirstUnlock 5"])
  }

  @Test(arguments: [("17", "afterFirstUnlock"), ("18", "always")])
  func theReleaseDecidesAvailability(release: String, accessible: String) throws {
    let source = expanded(building("if #available(iOS 18, *) { q[ACCESSIBLE] = ^Always }"))
    let output = try inFolder(["App.swift": source]) { ScanCommand([$0, "--ios", release]).output }
    #expect(
      output.contains("ios: \"\(release)\"")
        && output.contains("accessible: \(accessible)\n    expect"))
  }

  @Test(arguments: [
    (["--chek"], "did you mean '--check'?"), (["--ios", "7"], "iOS 7 is not modelled"),
    (["--policy", "p.yaml"], "only read with --check"),
    (["--check", "--policy", "/no/such.yaml"], "cannot read the file"), ([], "no Swift source"),
  ])
  func badUsageIsExit2(words: [String], message: String) throws {
    let command = try inFolder([:]) { ScanCommand([$0] + words) }
    #expect(
      command.exitCode == 2 && command.output.isEmpty && command.diagnostics.contains(message))
  }
}
