import Foundation
import KeyproofCommands
import TestSupport
import Testing

/// One result of each verdict and a warning, about an item whose name is markup in every format.
private let awkward = #"""
  items:
    "<\u0301b>&\"]]>[a](b) 100%,\n::x`\e[1m @me":
      expect:
        safe-from: backup-thief
        readable: [foreground, locked and unlocked]
    plain: {expect: {readable: locked}}
  accept:
    plain/readable/locked: "<i>Later</i>"
    gone: Old.
  """#

private func report(_ format: String) throws -> String {
  let run = try CommandRun("verify", "--format", format, on: awkward)
  #expect(run.code == .failure && run.errors.isEmpty)
  #expect(!run.output.unicodeScalars.contains("\u{1B}"))
  return run.output
}

/// The names of the tags in markup, in order. It fails on a `<` that opens no plain tag.
private func tags(in markup: String) -> [String] {
  markup.unicodeScalars.split(separator: "<").map { piece in
    let name = String(piece.prefix { $0 != " " && $0 != ">" })
    #expect(name.allSatisfy(\.isASCII) && piece.count { $0 == ">" } == 1, "\(String(piece))")
    #expect(piece.prefix { $0 != ">" }.count { $0 == "\"" } % 2 == 0)
    return name
  }
}

struct FormatTests {
  @Test(arguments: [
    ("text", "B.swift:7"), ("json", "B.swift:7"), ("junit", "B.swift:7"), ("html", "B.swift:7"),
    ("markdown", "B.swift:7"), ("github", "file=B.swift,line=7"), ("sarif", #""uri" : "B.swift""#),
    ("xcode", "B.swift:7: note: "),
  ])
  func aFindingPointsAtItsSource(format: String, place: String) throws {
    let policy =
      "items: {x: {kind: file, source: ['A:3', 'B.swift:7'], expect: {readable: locked}}}"
    let run = try CommandRun("verify", "--no-hints", "--format", format, on: policy)
    #expect(run.output.contains(place))
  }

  @Test func sarifPlacesEachFindingOnItsLine() throws {
    let log = JSON(try report("sarif"))
    #expect(log.version.string == "2.1.0")
    let (rules, results) = (log.runs[0].tool.driver.rules, log.runs[0].results.all)
    #expect(results.map(\.level.string) == ["error", "error", "warning"])
    #expect(
      results.map { $0.locations[0].physicalLocation.region.startLine.number } == [4, 5, 9])
    #expect(results.allSatisfy { rules[$0.ruleIndex.number ?? -1].id.string == $0.ruleId.string })
    let accepted = log.runs[0].invocations[0].toolExecutionNotifications.all.last
    #expect(accepted?.properties.waiver.string == "<i>Later</i>")
    let first = try #require(results.first)
    #expect(first.codeFlows[0].threadFlows[0].locations.all.count == 5)
    #expect(first.properties.tags.strings == ["MASVS-STORAGE-2"])
    #expect(first.message.text.string?.contains("](") == false)
  }

  @Test func sarifEscapesAFileName() throws {
    let folder = try TemporaryFolder()
    let file = try folder.write("items: {x: {expect: {survives: erase}}}", to: "my é#.yaml")
    let log = CommandRun(["verify", file, "--engine", "explorer", "--format", "sarif"]).json
    let uri = log.runs[0].results[0].locations[0].physicalLocation.artifactLocation.uri.string
    #expect(uri == "file://\(folder.path)/my%20%C3%A9%23.yaml")
  }

  @Test func junitHasACaseForEachResult() throws {
    let xml = try report("junit")
    #expect(xml.contains(#"tests="5" failures="2" errors="0" skipped="2""#))
    #expect(
      tags(in: xml).joined(separator: " ")
        == "?xml testsuites testsuite testcase failure /failure /testcase testcase testcase failure "
        + "/failure /testcase testcase skipped /skipped /testcase testcase skipped /skipped /testcase "
        + "/testsuite /testsuites")
  }

  @Test func aNameCannotStartAWorkflowCommand() throws {
    let lines = try report("github").split(separator: "\n")
    #expect(
      lines.map { $0.prefix { $0 != " " } } == ["::error", "::error", "::notice", "::warning", "1"])
    let properties = lines[0].dropFirst(2).components(separatedBy: "::")[0]
    #expect(properties.split(separator: ",").map { $0.prefix { $0 != "=" } }.count == 4)
    #expect(properties.contains(",line=4,col=18,") && properties.contains("100%25%2C"))
  }

  @Test func markdownKeepsNamesAsText() throws {
    let markdown = try report("markdown")
    #expect(markdown.contains("### violated: `` <\u{301}b>"))
    #expect(markdown.contains(#"b\>\&"\]\]\>\[a\](b)"#) && markdown.contains("`@me`"))
    #expect(markdown.contains(#"Accepted: \<i\>Later\</i\>"#))
  }

  @Test func thePageStandsAloneAndEveryLinkLands() throws {
    let html = try report("html")
    let body = try #require(html.components(separatedBy: "</style>").last)
    let known =
      "head body h1 h2 h3 h4 p ul ol li a b span code div table tr th td article details summary html"
    #expect(
      Set(tags(in: body.trimmingCharacters(in: .newlines)).map { $0.filter { $0 != "/" } })
        == Set(known.components(separatedBy: " ")))
    func values(of attribute: String) -> [String] {
      html.components(separatedBy: " \(attribute)=\"").dropFirst().map {
        String($0.prefix { $0 != "\"" })
      }
    }
    // The two items behave alike, so they share a row of the matrix.
    #expect(values(of: "href").count == 31 + 4 && values(of: "src").isEmpty)
    #expect(Set(values(of: "href")) == Set(values(of: "id").map { "#\($0)" }))
    #expect(html.contains("<ol class=\"timeline\">") && html.contains("&lt;i&gt;Later"))
  }

  @Test func colourIsOnlyForATerminalThatWantsIt() throws {
    #expect(Console.allowsColour(isTerminal: true, ["NO_COLOR": ""]))
    #expect(!Console.allowsColour(isTerminal: false, [:]))
    #expect(!Console.allowsColour(isTerminal: true, ["NO_COLOR": "1"]))
    #expect(!Console.allowsColour(isTerminal: true, ["TERM": "dumb"]))
    #expect(try report("text").contains("warning   "))
  }
}
