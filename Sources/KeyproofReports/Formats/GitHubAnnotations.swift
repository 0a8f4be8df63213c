import KeyproofCore
import KeyproofLanguage

extension Report {
  /// Workflow commands, which GitHub Actions shows on the lines of a pull request.
  package var githubAnnotations: String {
    func annotation(of entry: Entry, at place: SourceLocation) -> Annotation {
      Annotation(
        level: entry.level(ofNote: "notice"),
        place: place,
        title: "\(entry.verdict): \(entry.id)", message: entry.plainText)
    }
    let primary: [Annotation] =
      findings.map { annotation(of: $0, at: $0.location) }
      + provisos.map {
        Annotation(level: "notice", place: $0.location, title: "proviso", message: $0.plainText)
      }
    let repeats: [Annotation] = findings.flatMap { entry in
      entry.sourcePlaces.map { annotation(of: entry, at: $0) }
    }
    let lines: [String] = primary.map(\.level).uniqued().flatMap { level in
      Annotation.lines(
        for: primary.filter { $0.level == level }, then: repeats.filter { $0.level == level })
    }
    return lines.joined() + summary.printable + "\n"
  }
}

private struct Annotation {
  /// GitHub shows this many of one level for a step, and drops the rest without a word.
  private static let mostShown: Int = 10

  let level: String
  let place: SourceLocation?
  let title: String
  let message: String

  /// All have one level. Those that GitHub would drop are counted by the last, and follow as text.
  static func lines(for primary: [Annotation], then repeats: [Annotation]) -> [String] {
    guard primary.count > mostShown else {
      return (primary + repeats).prefix(mostShown).map(\.command)
    }
    let rest: ArraySlice<Annotation> = primary[(mostShown - 1)...]
    let count: Annotation = Annotation(
      level: primary[0].level, place: nil, title: "\(rest.count) more \(primary[0].level)s",
      message:
        "GitHub shows only \(mostShown) of a level. The other \(rest.count) are in this step's log."
    )
    return (primary[..<(mostShown - 1)] + [count]).map(\.command) + rest.map(\.text)
  }

  private var command: String {
    let inMessage: [Unicode.Scalar: String] = ["%": "%25", "\r": "%0D", "\n": "%0A"]
    let inProperty: [Unicode.Scalar: String] = inMessage.merging([":": "%3A", ",": "%2C"]) { $1 }
    var properties: [(key: String, value: String)] = []
    if let place: SourceLocation {
      properties.append(("file", place.file.fromRepositoryRoot))
      if place.line > 0 { properties += [("line", "\(place.line)"), ("col", "\(place.column)")] }
    }
    let list: String = (properties + [("title", title)])
      .map { "\($0)=\($1.printable.replacingScalars(inProperty))" }.joined(separator: ",")
    return "::\(level) \(list)::\(message.replacingScalars(inMessage))\n"
  }

  private var text: String {
    let head: String = place.map { "\($0.file.fromRepositoryRoot), line \($0.line): " } ?? ""
    return ([head + title] + message.split(separator: "\n").map { "  \($0)" })
      .map { $0.printable + "\n" }.joined()
  }
}
