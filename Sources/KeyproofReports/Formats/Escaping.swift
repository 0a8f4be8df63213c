import KeyproofLanguage
import KeyproofReference

extension String {
  /// By scalar, since a `<` followed by a combining mark is another `Character` but still a `<`.
  func replacingScalars(_ replacements: [Unicode.Scalar: String]) -> String {
    var result: String = ""
    for scalar: Unicode.Scalar in unicodeScalars {
      if let replacement: String = replacements[scalar] {
        result += replacement
      } else {
        result.unicodeScalars.append(scalar)
      }
    }
    return result
  }

  /// One line of text for XML or HTML, in an element or an attribute.
  var markupText: String { printable.markupLines }

  /// The same for lines that are printable already.
  var markupLines: String {
    replacingScalars(["&": "&amp;", "<": "&lt;", ">": "&gt;", "\"": "&quot;", "'": "&#39;"])
  }

  /// The pieces between backticks: those at odd positions are code.
  func codePieces(_ marksCode: Bool) -> [String] {
    let pieces: [String] = unicodeScalars.split(separator: "`", omittingEmptySubsequences: false)
      .map { String($0) }
    return marksCode && pieces.count % 2 == 1 ? pieces : [self]
  }
}

extension NarratedStep {
  /// What came back, and what changed.
  var remark: String { ([outcome?.text].compactMap { $0 } + changes).joined(separator: "; ") }
}

extension Report.Entry {
  /// In a log, whatever fails the run is an error.
  func level(ofNote note: String) -> String {
    failsStrictRun ? "error" : severity.level(ofNote: note)
  }
}

extension Report.Severity {
  func level(ofNote note: String) -> String {
    switch self {
    case .failure: "error"
    case .undecided, .warning: "warning"
    case .waived, .note, .pass: note
    }
  }
}
