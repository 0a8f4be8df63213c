import KeyproofAdvice
import KeyproofLanguage
import KeyproofReference
import KeyproofVerifier

/// An item's keys, as a JSON policy would write them.
struct SettingsJSON: Encodable {
  let kind: String?
  let accessible: String?
  let place: String?
  let excludedFromBackup: Bool?
  let flags: [String]?
  let synchronizable: Bool?
  let gate: String?
  let match: String?
  let write: String?
  let context: String?
  let password: String?

  private enum CodingKeys: String, CodingKey {
    case kind, accessible, place, flags, synchronizable, gate, match, write, context, password
    case excludedFromBackup = "excluded-from-backup"
  }

  init(_ settings: ItemSettings) {
    let (isAppData, isFile): (Bool, Bool) = (settings.kind.isAppData, settings.kind.api == .files)
    kind = isAppData ? settings.kind.name : nil
    accessible = settings.className
    place = isFile ? settings.file.place.name : nil
    excludedFromBackup = isFile ? settings.file.isExcludedFromBackup : nil
    flags = settings.protection.flags?.members.map(\.name)
    synchronizable = isAppData ? nil : settings.isSynchronizable
    gate = settings.hasGate ? "evaluatePolicy" : nil
    match = settings.matchesClass ? "accessible" : nil
    write = isAppData ? nil : settings.write.name
    context = settings.keepsContext ? "kept" : nil
    password = settings.passwordHolder?.rawValue
  }
}

struct SettingsChangeJSON: Encodable {
  struct Loss: Encodable {
    let situation: String
    let before: String
    let after: String
  }

  let item: String
  let settings: SettingsJSON
  let edits: [String]
  let code: String?
  let worse: [Loss]
  let existingRows: String
  let text: String

  init(_ change: SettingsChange) {
    (item, settings, edits) = (change.old.name, SettingsJSON(change.new.settings), change.edits)
    (code, existingRows) = (change.code, change.existingRows)
    worse = change.losses.losses.map {
      Loss(
        situation: $0.situation.id, before: $0.before.rawValue + ($0.wasConditional ? "*" : ""),
        after: $0.after.rawValue)
    }
    text = change.details.joined(separator: " ")
  }
}

struct HintJSON: Encodable {
  struct Mend: Encodable {
    /// These two are those of the first change.
    let item: String
    let settings: SettingsJSON
    /// Always empty: settings that break a result are not offered.
    let breaks: [String] = []
    let promise: [String: String]?
    /// What the target's `runs` must become, where that takes the place of `promise`.
    let runs: String?
    let changes: [SettingsChangeJSON]

    init(_ mend: Hint.Mend, promise: Hint.Alternative? = nil, runs: String? = nil) {
      self.runs = runs
      changes = mend.changes.map(SettingsChangeJSON.init)
      (item, settings) = (changes[0].item, changes[0].settings)
      self.promise = promise.map { [$0.key: $0.value] }
    }
  }

  struct TargetChange: Encodable {
    let runs: String?
    let text: String
  }

  let text: String
  let mend: Mend?
  let compromise: Mend?
  let holds: [String: String]?
  let conflict: [String]?
  let targetChanges: [TargetChange]

  init(_ hint: Hint) {
    text = hint.paragraphs.joined().joined(separator: " ")
    mend = hint.mend.map { Mend($0) }
    compromise = hint.compromise.map {
      Mend($0.mend, promise: $0.promise, runs: hint.runsOfCompromise)
    }
    targetChanges = hint.targetChanges.map(TargetChange.init)
    holds = hint.alternative.map { [$0.key: $0.value] }
    conflict = hint.conflict.flatMap { $0.isEmpty ? nil : [hint.id] + $0 }
  }
}

/// What `suggest --format json` prints.
package struct SuggestionJSON: Encodable {
  struct Compromise: Encodable {
    let without: String
    let settings: SettingsJSON
    let changes: [SettingsChangeJSON]
  }

  let item: String
  let answer: String
  let message: String
  let expectations: [String]
  let waived: [String]
  let suggestions: [SettingsJSON]
  /// One list for each of `suggestions`.
  let changes: [[SettingsChangeJSON]]
  let currentSettingsSuffice: Bool
  let conflict: [String]
  let compromises: [Compromise]

  package init(_ suggestion: Suggestion) {
    (item, answer) = (suggestion.item.name, suggestion.answer.rawValue)
    message = suggestion.headline
    expectations = suggestion.expectations.map(\.id)
    waived = suggestion.waived.map(\.id)
    suggestions = suggestion.choices.map { SettingsJSON($0.settings) }
    changes = suggestion.choices.map { $0.changes.map(SettingsChangeJSON.init) }
    currentSettingsSuffice = suggestion.currentSettingsSuffice
    conflict = suggestion.conflict.map(\.id)
    compromises = suggestion.compromises.map {
      Compromise(
        without: $0.without.id, settings: SettingsJSON($0.choice.settings),
        changes: $0.choice.changes.map(SettingsChangeJSON.init))
    }
  }
}

/// What `matrix --format json` prints.
package struct MatrixJSON: Encodable {
  struct Column: Encodable {
    let id: String
    let group: String
    let definition: String
  }

  struct Entry: Encodable {
    let value: String
    let reason: String
    let trace: [String]
    let rules: [String]
    let needs: [NeedsJSON]
    let masvs: [String]
    let provisos: [ProvisoJSON]

    init(_ cell: Cell) {
      provisos = cell.provisos.map(ProvisoJSON.init)
      (value, reason) = (cell.value.rawValue, cell.reason)
      trace = cell.example?.trace ?? []
      rules = cell.example?.rules.map(\.id) ?? []
      needs = cell.example?.needs.map(NeedsJSON.init) ?? []
      masvs = cell.controls.map(\.rawValue)
    }
  }

  struct Row: Encodable {
    let item: String
    let line: Int
    let settings: SettingsJSON
    let cells: [String: Entry]
  }

  let file: String
  let ios: String
  let situations: [Column]
  let items: [Row]

  package init(_ matrix: Matrix) {
    (file, ios) = (matrix.file, matrix.circumstances.releases.text)
    situations = matrix.situations.map {
      Column(id: $0.id, group: $0.group.rawValue, definition: $0.definition)
    }
    items = matrix.rows.map { row in
      Row(
        item: row.item.name, line: row.location.line, settings: SettingsJSON(row.item.settings),
        cells: Dictionary(uniqueKeysWithValues: row.cells.map { ($0.situation.id, Entry($0)) }))
    }
  }
}

/// What `diff --format json` prints.
package struct DiffJSON: Encodable {
  struct Entry: Encodable {
    let kind: String
    let situation: String?
    let fails: Bool
    let message: String
    let trace: [String]
    let steps: [StepJSON]
    let rules: [RuleJSON]
    let needs: [NeedsJSON]
    let masvs: [String]
    let advice: String?

    init(_ change: Change) {
      (kind, situation, fails) = (change.kind.rawValue, change.situation, change.kind.failsTheRun)
      (message, advice) = (change.message, change.advice)
      trace = change.example?.trace ?? []
      steps = change.example?.narration.map(StepJSON.init) ?? []
      rules = change.example?.rules.map(RuleJSON.init) ?? []
      needs = change.example?.needs.map(NeedsJSON.init) ?? []
      masvs = change.controls.map(\.rawValue)
    }
  }

  struct Row: Encodable {
    let item: String
    let file: String
    let line: Int
    let edits: [String]
    let changes: [Entry]
  }

  let old: String
  let new: String
  let items: [Row]
  let unchanged: Int
  let notes: [String]

  package init(_ diff: PolicyDiff) {
    (old, new, unchanged, notes) = (diff.oldFile, diff.newFile, diff.unchangedCount, diff.notes)
    items = diff.items.map {
      Row(
        item: $0.name, file: $0.location.file, line: $0.location.line, edits: $0.edits,
        changes: $0.changes.map(Entry.init))
    }
  }
}
