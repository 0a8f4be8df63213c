import KeyproofCore
import KeyproofLanguage

extension Report {
  /// One workflow command for each finding, which GitHub Actions shows on the policy's line.
  package var githubAnnotations: String {
    let inMessage: [Unicode.Scalar: String] = ["%": "%25", "\r": "%0D", "\n": "%0A"]
    let inProperty: [Unicode.Scalar: String] = inMessage.merging([":": "%3A", ",": "%2C"]) { $1 }
    let commands: [String] = findings.map { entry in
      let place: SourceLocation = entry.location
      let properties: [(key: String, value: String)] =
        [("file", place.file.relativeToWorkingDirectory)]
        + (place.line > 0 ? [("line", "\(place.line)"), ("col", "\(place.column)")] : [])
        + [("title", "\(entry.verdict): \(entry.id)")]
      let list: String = properties.map { "\($0)=\($1.printable.replacingScalars(inProperty))" }
        .joined(separator: ",")
      return
        "::\(entry.severity.level(ofNote: "notice")) \(list)::\(entry.plainText.replacingScalars(inMessage))\n"
    }
    return commands.joined() + summary.printable + "\n"
  }
}
