import KeyproofCore
import KeyproofLanguage

extension Report {
  /// One workflow command for each finding, which GitHub Actions shows on its line and its sources.
  package var githubAnnotations: String {
    let commands: [String] =
      findings.flatMap { entry in
        ([entry.location] + entry.sources).map {
          Self.command(
            entry.severity.level(ofNote: "notice"), at: $0, title: "\(entry.verdict): \(entry.id)",
            message: entry.plainText)
        }
      }
      + provisos.map {
        Self.command("notice", at: $0.location, title: "proviso", message: $0.plainText)
      }
    return commands.joined() + summary.printable + "\n"
  }

  private static func command(
    _ level: String, at place: SourceLocation, title: String, message: String
  )
    -> String
  {
    let inMessage: [Unicode.Scalar: String] = ["%": "%25", "\r": "%0D", "\n": "%0A"]
    let inProperty: [Unicode.Scalar: String] = inMessage.merging([":": "%3A", ",": "%2C"]) { $1 }
    let properties: [(key: String, value: String)] =
      [("file", place.file.relativeToWorkingDirectory)]
      + (place.line > 0 ? [("line", "\(place.line)"), ("col", "\(place.column)")] : [])
      + [("title", title)]
    let list: String = properties.map { "\($0)=\($1.printable.replacingScalars(inProperty))" }
      .joined(separator: ",")
    return "::\(level) \(list)::\(message.replacingScalars(inMessage))\n"
  }
}
