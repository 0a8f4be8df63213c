import KeyproofAdvice
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofReference
import KeyproofVerifier

/// Findings with their places, as SARIF, JUnit, GitHub annotations, Markdown and HTML show them.
package struct Report: Sendable {
  /// The gravest first.
  package enum Severity: Comparable, Sendable {
    case failure
    case undecided
    case warning
    case waived
    case note
    case pass
  }

  package struct Entry: Sendable {
    package var id: String
    /// The sort of check, such as `safe-from`.
    package var kind: String
    /// One word for the outcome, such as "violated".
    package var verdict: String
    package var severity: Severity
    package var location: SourceLocation
    package var message: String
    package var notes: [String] = []
    package var steps: [NarratedStep] = []
    package var rules: [Rule] = []
    package var needs: [Needs] = []
    /// Each is a sentence, and then what goes with it.
    package var advice: [[String]] = []
    package var controls: [Control] = []
    package var waiver: String?
    /// Where the app's code stores the item.
    package var sources: [SourceLocation] = []
    /// The app's calls, from an entry point to the harm.
    package var calls: [AppDescription.Place] = []
    /// It fails the run, even if it is only a warning.
    package var failsStrictRun: Bool = false
    /// The name of the item that it is about.
    var item: String?
    /// Entries that have an equal one are told once.
    var cause: [String]?
  }

  package let title: String
  package let files: [String]
  package let entries: [Entry]
  package let summary: String
  private(set) var provisos: [SharedProviso] = []
  /// Text, Markdown and HTML name each proof, and do not only count them.
  private(set) var listsProofs: Bool = false
  /// Backticks in a message set off code, unless a name of the user's has one too.
  let marksCode: Bool

  init(title: String, files: [String], entries: [Entry], summary: String, marksCode: Bool) {
    (self.title, self.files, self.entries) = (title, files, entries)
    (self.summary, self.marksCode) = (summary, marksCode)
  }

  package init(_ review: Review) {
    title = "keyproof verify"
    files = review.policies.map(\.file)
    entries =
      review.verification.results.map { Entry($0, hint: review.hints[$0]) }
      + review.warnings.map {
        Entry(
          id: $0.id, kind: $0.kind, verdict: "warning", severity: .warning, location: $0.location,
          message: $0.message)
      }
    summary = review.summary
    listsProofs = review.listsProofs
    provisos = review.verification.sharedProvisos
    let names: [String] = review.policies.flatMap { $0.items.map(\.name) } + entries.map(\.id)
    marksCode = !names.contains { $0.unicodeScalars.contains("`") }
  }

  package init(_ diff: PolicyDiff) {
    title = "keyproof diff"
    files = [diff.oldFile, diff.newFile]
    entries = diff.items.flatMap { item in item.changes.map { Entry($0, of: item) } }
    summary = (diff.notes + [diff.summary]).joined(separator: " ")
    marksCode = !diff.items.flatMap { [$0.name] + $0.edits }.contains {
      $0.unicodeScalars.contains("`")
    }
  }

  /// What a reader should look at, in the file's order.
  var findings: [Entry] { entries.filter { $0.severity != .pass } }

  /// The proofs to name: all if they are asked for, and otherwise those with a note.
  var shownProofs: [Entry] {
    entries.filter { $0.severity == .pass && (listsProofs || !$0.notes.isEmpty) }
  }
}

extension Report.Entry {
  fileprivate init(_ result: CheckResult, hint: Hint?) {
    let severity: Report.Severity =
      switch result.verdict {
      case .proved: .pass
      case .violated, .vacuous: .failure
      case .undecided: .undecided
      case .accepted: .waived
      }
    self.init(
      id: result.id, kind: result.kind, verdict: result.verdict.rawValue, severity: severity,
      location: result.location, message: result.problem ?? "", notes: result.notes,
      steps: result.counterexample?.narration ?? [], rules: result.rules,
      needs: result.counterexample?.needs ?? [], advice: hint?.paragraphs ?? [],
      controls: result.controls, waiver: result.verdict == .accepted ? result.waiver : nil,
      sources: result.sources, item: result.item, cause: result.cause)
  }

  fileprivate init(_ change: Change, of item: ItemDiff) {
    let severity: Report.Severity =
      change.kind.failsTheRun
      ? .failure
      : change.kind == .undecided ? .undecided : change.kind == .oldClassKept ? .warning : .note
    let situation: String? = change.situation.map { String($0.trimmingPrefix("\(item.name)/")) }
    self.init(
      id: [item.name, change.kind.rawValue, situation].compactMap { $0 }
        .joined(separator: "/"),
      kind: change.kind.rawValue, verdict: change.kind.rawValue, severity: severity,
      location: item.location, message: change.message,
      notes: item.edits.isEmpty ? [] : ["Changed: \(item.edits.joined(separator: "; "))."],
      steps: change.example?.narration ?? [], rules: change.example?.rules ?? [],
      needs: change.example?.needs ?? [], advice: change.advice.map { [[$0]] } ?? [],
      controls: change.controls)
  }

  /// The notes, why it is accepted, and where the code is.
  var remarks: [String] {
    [waiver.map { "Accepted: \($0)" }, sources.sentence].compactMap { $0 } + notes
  }

  /// The calls, unless they only repeat its place.
  var shownCalls: [AppDescription.Place] { calls.map(\.location) == [location] ? [] : calls }

  /// All of it as plain lines, for formats that have one field for a message.
  var plainText: String {
    var layout: TextLayout = TextLayout()
    for line: String in [message] + remarks { layout.line(line) }
    layout.calls(shownCalls, indent: 2)
    layout.steps(steps, indent: 2)
    layout.rules(rules, indent: 0)
    for line: String in [needs.proviso, controls.sentence].compactMap({ $0 }) + advice.joined() {
      layout.line(line)
    }
    return String(layout.text.dropLast())
  }
}

extension CheckResult {
  /// What violations have in common if they are one mistake: their steps, whichever items those are
  /// on, and the rules that decide them.
  fileprivate var cause: [String]? {
    guard item != nil, let found: Counterexample = counterexample else { return nil }
    let steps: [Step] = found.scenario.steps.map(\.step)
    let items: [ItemIndex] = steps.compactMap(\.item).uniqued()
    let names: Names = Names(
      items: found.scenario.items.indices.map { "\(items.firstIndex(of: $0) ?? -1)" },
      contexts: found.scenario.contexts.indices.map(String.init))
    return zip(steps, found.narration).map { $0.text(names) + ($1.outcome?.text ?? "") }
      + rules.map(\.id) + [
        found.needs.text, verdict.rawValue, verdict == .accepted ? waiver ?? "" : "",
      ]
  }
}

extension [Needs] {
  /// Nil if the steps do the same on every release and under every assumption.
  var proviso: String? { isEmpty || isUnconditional ? nil : "These steps show it only \(text)." }
}

extension [Control] {
  var sentence: String? {
    isEmpty ? nil : "OWASP: \(map { "\($0.rawValue) (\($0.topic))" }.joined(separator: ", "))."
  }
}

extension [SourceLocation] {
  var sentence: String? {
    isEmpty ? nil : "The code stores it at \(map(\.fileAndLine).joined(separator: ", "))."
  }
}

extension SourceLocation {
  var fileAndLine: String { line > 0 ? "\(file):\(line)" : file }
}

extension VerifierOptions.Engine {
  var credit: String {
    switch self {
    case .z3: "Checked by Z3."
    case .explorer: "Checked by the explorer."
    case .both: "Checked by Z3 and by the explorer."
    }
  }
}
