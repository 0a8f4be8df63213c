import KeyproofLanguage
import TestSupport
import Testing

/// Every name that keyproof prints can be typed back, in a question and in a policy.
struct PrintedNameTests {
  private static let items = "items: {x: {accessible: ck}, f: {kind: file}}"

  private func answer(_ question: String) throws -> String? {
    try CommandRun("query", question, on: Self.items).json.answer.string
  }

  private func verdict(_ key: String, _ value: String) throws -> String? {
    let policy = "items: {x: {accessible: ck, expect: {\(key): '\(value)'}}}"
    return try CommandRun("verify", "--no-hints", on: policy).json.results[0].verdict.string
  }

  @Test func eachRowOfTheMatrixMeansWhatItShows() throws {
    let text = try CommandRun("matrix", "--format", "text", on: Self.items).output
    let rows = text.split(separator: "\n").compactMap { $0.firstMatch(of: /^  (\S.*?)  +(\w+)/) }
    #expect(rows.count == 33)
    for row in rows {
      let name = String(row.1)
      let (question, key, expected): (String, String, String) =
        switch row.2 {
        case "yes": ("can x be read when", "readable", "yes")
        case "no": ("can x be read when", "unreadable", "no")
        case "kept": ("does x survive", "survives", "yes")
        case "lost": ("does x survive", "lost-by", "no")
        case "safe": ("can x be read by", "safe-from", "no")
        default: ("can x be read by", "safe-from", "yes")
        }
      #expect(try answer("\(question) \(name)") == expected, "\(name)")
      #expect(try verdict(key, name) == (row.2 == "exposed" ? "violated" : "proved"), "\(name)")
    }
  }

  @Test func eachNameOfTheLanguageIsReadInAnInformalQuestion() throws {
    let policy = try examplePolicy()
    let conditions =
      DeviceWord.allCases.map(\.name) + NamedState.allCases.map(\.name)
      + ItemWord.allCases.map { "\($0.name)(seed)" }
      + Assumption.allCases.map { "assumed(\($0.name))" }
      + Status.allCases.map { "status(seed) == \($0.name)" }
      + Accessibility.allCases.map { "class(seed) == \($0.name)" }
      + AccessFlag.allCases.map { "has(seed, \($0.name))" }
    let steps =
      NamedEvent.allCases.map(\.name)
      + Scope(steps: []).everyPlainStep.map { $0.text(policy.names()) }
    let endings =
      conditions.map { "when \($0)" } + steps.map { "after \($0)" }
      + Adversary.allCases.map { "by \($0.name)" }
    for ending in endings {
      let formal = try #require(
        understood("can token be read \(ending)", about: policy), "\(ending)")
      // As an ordinary word, "restarted" is the restart itself.
      let meant = ending == "when restarted" ? "can token be read after reboot" : formal
      #expect(understood("is the token readable \(ending)", about: policy) == meant)
    }
  }

  @Test(arguments: ["survives", "keeps"])
  func aSynchronizableItemOutlastsStartingAfresh(key: String) throws {
    let policy =
      "items: {x: {synchronizable: true, expect: {\(key): [icloud-keychain, sync then erase then sync]}}}"
    let results = try CommandRun("verify", "--no-hints", "--engine", "both", on: policy).json
      .results
    #expect(results.all.map(\.verdict.string) == ["proved", "violated"])
  }
}

extension Scope {
  fileprivate var everyPlainStep: [Step] {
    Step.Kind.allCases.flatMap { steps(of: $0, items: [0]) }.map(\.step)
  }
}
