import Foundation
import KeyproofScanner
import TestSupport
import Testing

@Suite struct CommandTests {
  private static let app = ["App.swift": expanded(building(""))]

  @Test func checkPassesUntilTheClassChangesAndWritesNothing() throws {
    let folder = try TemporaryFolder(Self.app)
    let printed = ScanCommand([folder.path]).output
    let words = [folder.path, "--check", "--policy", try folder.write(printed)]
    #expect(ScanCommand(words).exitCode == 0)
    try folder.write(expanded(building("q[ACCESSIBLE] = ^Always")), to: "App.swift")
    let check = ScanCommand(words)
    #expect(
      check.exitCode == 1 && check.output.contains("App.swift:5: error: 'a' has accessible always"))
    #expect(try folder.read("keyproof.yaml") == printed)
  }

  @Test(arguments: [("let x = 1", true), (expanded(building("")), false)])
  func anEmptyPolicyIsPointedOut(source: String, isEmpty: Bool) throws {
    let folder = try TemporaryFolder(["App.swift": source])
    let command = ScanCommand([folder.path])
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
    let folder = try TemporaryFolder(Self.app)
    let output = ScanCommand([folder.path, "--format", "json"]).output
    let items = try JSONDecoder().decode(Report.self, from: Data(output.utf8)).items
    #expect(items.map { "\($0.name) \($0.accessible) \($0.line)" } == ["a afterFirstUnlock 5"])
  }

  @Test(arguments: [("17", "afterFirstUnlock"), ("18", "always")])
  func theReleaseDecidesAvailability(release: String, accessible: String) throws {
    let source = expanded(building("if #available(iOS 18, *) { q[ACCESSIBLE] = ^Always }"))
    let folder = try TemporaryFolder(["App.swift": source])
    let output = ScanCommand([folder.path, "--ios", release]).output
    #expect(
      output.contains("ios: \"\(release)\"")
        && output.contains("accessible: \(accessible)\n"))
  }

  @Test(arguments: [
    (["--chek"], "did you mean '--check'?"), (["--ios", "7"], "iOS 7 is not modelled"),
    (["--policy", "p.yaml"], "only read with --check"),
    (["--check", "--policy", "/no/such.yaml"], "cannot read the file"), ([], "no Swift source"),
  ])
  func badUsageIsExit2(words: [String], message: String) throws {
    let folder = try TemporaryFolder()
    let command = ScanCommand([folder.path] + words)
    #expect(
      command.exitCode == 2 && command.output.isEmpty && command.diagnostics.contains(message))
  }
}
