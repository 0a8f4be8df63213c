import KeyproofDocuments
import KeyproofReports
import TestSupport
import Testing

struct AuditReportTests {
  private let review: AuditReview

  init() throws {
    var app = lockedApp(
      ["a", "b"].flatMap {
        [
          reliance($0, on: [shut], line: 30, rule: .addOnly), reliance($0, on: [shut]),
          reliance($0, on: [shut], line: $0 == "a" ? 2 : 3, rule: .inBackups),
        ]
      })
    app.unresolved = [
      .init(place: place(50, in: "<i>\u{1B}"), reason: "it is unknown", caller: nil, tie: nil)
    ]
    review = AuditReview(try audit(app), paths: ["."], base: nil, isStrict: true)
  }

  @Test func textHasOneEntryForOneRuleAndPlace() {
    let text = review.text(isColoured: false)
    let headings = text.split(separator: "\n").filter { !$0.hasPrefix(" ") }
    #expect(
      headings.dropLast() == [
        "error      locked-read  Vault.swift:9", "warning    add-only  Vault.swift:30",
        "note       in-backups", "unresolved Vault.swift:50: in <i>\\u{1B}: it is unknown",
        "2 errors, 2 warnings, 2 notes.",
      ])
    #expect(text.contains("The same goes for 'b'.") && text.contains("push()   Vault.swift:1"))
  }

  @Test func everyFormatPointsAtTheAppsLines() {
    let json = JSON(AuditJSON(review).jsonText)
    #expect(json.findings[0].path.all.map(\.line.number) == [1, 9])
    #expect(json.findings[0].trace.strings.last == "read shut")
    #expect(json.items.all.map(\.written.flag) == [false, false])
    #expect(json.unresolved[0].line.number == 50 && json.counts.promises.number == 3)

    let report = Report(review, listsProofs: true)
    let flow = JSON(report.sarif(toolVersion: "1")).runs[0].results[0].codeFlows[0].threadFlows[0]
    #expect(flow.locations.all.map(\.location.physicalLocation.region.startLine.number) == [1, 9])
    #expect(report.githubAnnotations.hasPrefix("::error file=Vault.swift,line=9,"))
    #expect(report.junit.contains(#"tests="8" failures="4" errors="1""#))
    for text in [report.markdown, Page(report).html] { #expect(text.contains("Vault.swift:1")) }
    for text in [report.junit, Page(report).html] { #expect(!text.contains("<i>")) }
  }
}
