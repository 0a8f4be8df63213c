import KeyproofVocabulary

/// What to do about one violation. The explorer has proved each thing that it offers.
package struct Hint: Sendable {
  /// The nearest settings with which the promise holds.
  package struct Mend: Sendable {
    package let item: String
    package let old: ItemSettings
    package let settings: ItemSettings
    /// How many other results that depend on the item, and hold now, still do.
    package let keeps: Int
    /// The ids of those that would not.
    package let breaks: [String]
  }

  /// The nearest promise that holds as things are, as a key and its value.
  package struct Alternative: Sendable {
    package let key: String
    package let value: String
  }

  package let id: String
  package var mend: Mend?
  package var alternative: Alternative?
  /// Every class and set of flags was ruled out, for each item that the promise names.
  package var noSettingMends: Bool = false

  package var sentences: [String] {
    var sentences: [String] = []
    if let mend: Mend {
      sentences.append(mend.sentence)
    } else if noSettingMends {
      sentences.append("No class or flags mend it.")
    }
    if let alternative: Alternative {
      let start: String = mend == nil ? "Promise" : "Or promise"
      sentences.append("\(start) what does hold: `\(alternative.key): \(alternative.value)`.")
    }
    if mend == nil && alternative == nil {
      sentences.append(
        "Change the promise, or give a reason under `accept` for the id \(id.cited).")
    }
    return sentences
  }
}

extension Hint.Mend {
  fileprivate var sentence: String {
    let edits: String = settings.edits(from: old).joined(separator: " and ")
    let others: String =
      !breaks.isEmpty
      ? " That does not keep \(breaks.joined(separator: ", ")): see `keyproof suggest`."
      : keeps == 0 ? "" : " What is proved of it now stays proved."
    return (["To mend it, \(edits) on \(item).\(others)"] + settings.cautions(comingFrom: old))
      .joined(separator: " ")
  }
}
