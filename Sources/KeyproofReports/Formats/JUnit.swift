import KeyproofCore
import KeyproofLanguage

extension Report {
  /// JUnit XML: a suite for each file, and a case for each entry.
  package var junit: String {
    let byFile: [String: [Entry]] = Dictionary(grouping: entries, by: \.location.file)
    var lines: [String] = [
      #"<?xml version="1.0" encoding="UTF-8"?>"#,
      #"<testsuites name="\#(title)" \#(Self.counts(of: entries))>"#,
    ]
    for file: String in entries.map(\.location.file).uniqued() {
      let own: [Entry] = byFile[file] ?? []
      let name: String = file.fromRepositoryRoot.markupText
      lines.append(#"  <testsuite name="\#(name)" \#(Self.counts(of: own))>"#)
      lines += own.map { $0.testCase(in: name) }
      let told: [String] = provisos.filter { $0.location.file == file }.map {
        "proviso, \($0.plainText)"
      }
      if !told.isEmpty {
        lines.append("    <system-out>\(told.joined(separator: "\n").markupLines)</system-out>")
      }
      lines.append("  </testsuite>")
    }
    return (lines + ["</testsuites>\n"]).joined(separator: "\n")
  }

  private static func counts(of entries: [Entry]) -> String {
    func count(_ element: String) -> Int { entries.count { $0.junitElement == element } }
    return #"tests="\#(entries.count)" failures="\#(count("failure"))" "#
      + #"errors="\#(count("error"))" skipped="\#(count("skipped"))""#
  }
}

extension Report.Entry {
  fileprivate var junitElement: String? {
    switch severity {
    case .warning where failsStrictRun: "failure"
    case .failure: "failure"
    case .undecided: "error"
    case .waived, .warning: "skipped"
    case .note: "system-out"
    case .pass: nil
    }
  }

  fileprivate func testCase(in file: String) -> String {
    // A warning about a waiver has the id of the result that it waives.
    let name: String = kind.hasSuffix("-waiver") ? "accept/\(id)" : id
    let start: String =
      #"    <testcase name="\#(name.markupText)" classname="\#(file)" file="\#(file)" "#
      + #"line="\#(location.line)""#
    guard let element: String = junitElement else { return start + "/>" }
    let headline: String = waiver.map { "Accepted: \($0)" } ?? message
    let attributes: String =
      (severity == .note ? "" : #" message="\#(headline.markupText)""#)
      + (["failure", "error"].contains(element) ? #" type="\#(verdict)""# : "")
    return
      "\(start)>\n      <\(element)\(attributes)>\(plainText.markupLines)</\(element)>\n    </testcase>"
  }
}
