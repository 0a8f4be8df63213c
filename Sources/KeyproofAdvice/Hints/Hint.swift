import KeyproofCore
import KeyproofLanguage

/// What to do about one violation. The explorer has proved each setting and promise that it offers.
package struct Hint: Sendable {
  /// The nearest settings with which the promise holds, and all that holds now still does.
  package struct Mend: Sendable {
    /// Several, where more than one writer of a row is at fault.
    package var changes: [SettingsChange]
    /// The item that it changes is not the one that the promise is about, but shares its row or is
    /// found by its queries.
    let isOfOtherWriter: Bool
    /// How many other results that depend on the item, and hold now, still do.
    let keeps: Int
    /// The ids of the item's other promises that it makes hold.
    var alsoMends: [String] = []
  }

  /// A weaker promise that holds as things are, as a key and its value.
  package struct Alternative: Sendable {
    package let key: String
    package let value: String
  }

  package let id: String
  package var mend: Mend?
  package var alternative: Alternative?
  /// For a promise that asks for the item before first unlock, where no current class gives it:
  /// the settings that keep it from first unlock on.
  package var compromise: (mend: Mend, promise: Alternative)?
  /// The ids of other results that no settings meet together with this one. Empty if none meet this
  /// one alone, and nil if no such thing is known.
  package var conflict: [String]?
  /// A limit cut the search for settings short.
  var gaveUp: Bool = false
  /// Alternative sets of changes to the target that implies the promise, each of which mends it.
  package var targetEdits: [[TargetEdit]] = []
  /// An item that needs a name of its own, because its calls also match the row of the victim.
  var separation: (item: String, part: Item.KeyPart, victim: String)?
  /// The target that implies the promise, and the name of the item that it uses.
  var target: (summary: TargetSummary, item: String)?
  /// The fault lies with what the app does about a failure, so those changes come first.
  var isAboutReaction: Bool = false
  /// The library that limits the settings.
  var library: String?
  /// Outside the Keychain: the edit that undoes the example shown.
  var remedy: String?

  /// Best first. Each is a sentence, and then what goes with it.
  package var paragraphs: [[String]] {
    if let remedy: String { return [["To mend this connection, \(remedy)."]] }
    let setting: [String]? = mend?.paragraph(adding: nil)
    let both: [String]? = compromise.map { mend, promise in
      mend.paragraph(
        adding: instruction([.waitFor(.afterFirstUnlock)]) ?? "promise \(promise.text)")
    }
    let edits: [[String]] = targetEdits.compactMap { all in
      instruction(all).map { [$0 + "."] + all.compactMap(\.cost) }
    }
    let apart: [String]? = separation.map { item, part, victim in
      [
        "give \(item) another `\(part.rawValue)`, since its calls also match the row of \(victim).",
        "The app no longer finds the rows that users already have. Migrate once: read it under the "
          + "old \(part.rawValue), and if that succeeds write it under the new one.",
      ]
    }
    let isLastResort: Bool = mend?.isDeprecated == true || isAboutReaction
    let offers: [[String]] =
      ([apart] + (isLastResort ? [both] + edits + [setting] : [setting, both] + edits)).compactMap {
        $0
      }
    let mends: [[String]] = offers.enumerated().map { index, offer in
      [(index == 0 ? "To mend it, " : "Or ") + offer[0]] + offer.dropFirst()
    }
    let less: String? = alternative.map {
      "If less will do, this holds as things are: \($0.text)."
    }
    let last: String? =
      offers.isEmpty
      ? "Change the promise, or give a reason under `accept` for the id \(id.cited)." : nil
    return (mend == nil ? obstacle : []) + mends + (mend == nil ? [] : obstacle)
      + [less ?? last].compactMap { $0 }.map { [$0] }
  }

  /// The `runs` that each of `targetEdits` gives the target, and its instruction.
  package var targetChanges: [(runs: String?, text: String)] {
    targetEdits.map { (runs(after: $0), instruction($0) ?? "") }
  }

  /// The `runs` that goes with `compromise`, if the promise is a target's.
  package var runsOfCompromise: String? { runs(after: [.waitFor(.afterFirstUnlock)]) }

  private func runs(after edits: [TargetEdit]) -> String? {
    for case .waitFor(let word) in edits { return target?.summary.runs(alsoWhen: word) }
    return nil
  }

  private var obstacle: [[String]] {
    let none: String =
      "No class or flags\(library.map { " that \($0) offers" } ?? "") keep this promise"
    if let conflict: [String], !conflict.isEmpty {
      return [["\(none) together with \(conflict.joined(separator: " and ")): they conflict."]]
    }
    guard targetEdits.isEmpty, mend == nil, separation == nil else { return [] }
    return conflict != nil
      ? [["\(none)."]]
      : gaveUp ? [["Not every setting was tried: `keyproof suggest` tries them all."]] : []
  }

  private func instruction(_ edits: [TargetEdit]) -> String? {
    target.map { summary, item in
      edits.map { $0.instruction(for: summary, reading: item) }.joined(separator: "; and ")
    }
  }
}

extension Hint.Alternative {
  fileprivate var text: String { "`\(key): \(value)`" }
}

extension Hint.Mend {
  package var isDeprecated: Bool { changes[0].new.settings.ignoresPasscode }

  /// The user would be asked for less than now.
  package var dropsPrompt: Bool {
    changes.contains { $0.new.settings.asksLess(than: $0.old.settings) }
  }

  fileprivate func paragraph(adding more: String?) -> [String] {
    let edits: String = changes.map { "\($0.edits.joined(separator: " and ")) on \($0.old.name)" }
      .joined(separator: ", and ")
    let role: String =
      changes.count > 1
      ? ", which write one row" : isOfOtherWriter ? ", which is the writer at fault" : ""
    let start: String =
      edits + role + (more.map { "\(role.isEmpty ? "" : ",") and \($0)" } ?? "") + "."
    let also: String =
      alsoMends.isEmpty ? "" : " That also mends \(alsoMends.joined(separator: ", "))."
    return [start + also + (keeps == 0 ? "" : " What is proved of it now stays proved.")]
      + changes.flatMap(\.details).uniqued()
  }
}
