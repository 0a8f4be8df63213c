import Foundation
import KeyproofCore

extension Report {
  /// Lines of the form `file:line: error: text`, which Xcode shows in the editor if a build phase
  /// prints them. It needs absolute paths.
  package var xcodeDiagnostics: String {
    func line(_ level: String, at place: SourceLocation, _ text: String) -> String {
      let path: String = URL(fileURLWithPath: place.file).standardized.path
      return "\(path):\(max(place.line, 1)): \(level): \(text)".printable + "\n"
    }
    let diagnostics: [String] = findings.flatMap { entry in
      let level: String = entry.level(ofNote: "note")
      let steps: [String] =
        entry.steps.isEmpty
        ? [] : ["Steps: " + entry.steps.map(\.text).joined(separator: ", ") + "."]
      let remarks: [String] =
        entry.remarks + steps + [entry.needs.proviso].compactMap { $0 }
        + entry.advice.map { $0.joined(separator: " ") }
      return [line(level, at: entry.location, "\(entry.message) [\(entry.id)]")]
        + remarks.map { line("note", at: entry.location, $0) }
        + entry.shownCalls.map { line("note", at: $0.location, "On the way: \($0.context)") }
        + entry.sourcePlaces.map { line("note", at: $0, "The code stores it here.") }
    }
    let notes: [String] = provisos.map {
      line("note", at: $0.location, "proviso: " + $0.sentences.joined(separator: " "))
    }
    return (diagnostics + notes).joined() + summary.printable + "\n"
  }
}
