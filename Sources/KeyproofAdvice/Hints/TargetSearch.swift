import KeyproofCore
import KeyproofLanguage

/// A change to what a target does, and not to how an item is stored.
package enum TargetEdit: Hashable, Sendable {
  /// The code runs only where this holds.
  case waitFor(DeviceWord)
  case reactOnlyIfAbsent
  case shareDefault
  /// The targets are in the app's own bundle, and the policy does not say so.
  case declareOneBundle
}

/// Looks for the smallest edits of a target with which all the claims of its result hold.
struct TargetSearch: Hashable, Sendable {
  let problems: [Problem]
  /// The guards to try, the most fitting first.
  let guards: [DeviceWord]

  /// Alternatives, each a set of edits. There is at most one guard among them.
  func run(_ explorer: RememberingExplorer) -> [[TargetEdit]] {
    func mends(_ edits: [TargetEdit]) -> Bool {
      let edited: [Problem] = edits.reduce(problems) { all, edit in
        all.compactMap { $0.applying(edit) }
      }
      return edited != problems && explorer.answers(to: edited).allSatisfy { $0.verdict == .proved }
    }
    let apart: [Problem] = problems.filter(\.looksAtAnothersDefault)
    let base: [TargetEdit] =
      apart.isEmpty ? [] : [apart.allSatisfy(\.readsSameSuite) ? .declareOneBundle : .shareDefault]
    if mends(base) { return [base] }
    let guarded: [TargetEdit]? = guards.lazy.map { base + [.waitFor($0)] }.first(where: mends)
    let narrowed: [TargetEdit] = base + [.reactOnlyIfAbsent]
    return (mends(narrowed) ? [narrowed] : []) + [guarded].compactMap { $0 }
  }
}

extension Problem {
  /// Its premise is that one copy of a default is set, and its first step reads another.
  fileprivate var looksAtAnothersDefault: Bool {
    guard let set: ItemIndex = claim.conditions[0].items.last,
      let read: ItemIndex = claim.steps.first?.step.item
    else { return false }
    return set != read && catalog.entries[set].suite != nil && catalog.entries[read].suite != nil
  }

  fileprivate var readsSameSuite: Bool {
    let ends: [ItemIndex?] = [claim.conditions[0].items.last, claim.steps.first?.step.item]
    return Set(ends.map { $0.flatMap { catalog.entries[$0].suite } }).count == 1
  }

  /// Nil if the edit leaves nothing to claim.
  fileprivate func applying(_ edit: TargetEdit) -> Problem? {
    var edited: Problem = self
    switch edit {
    case .waitFor(let word): edited.claim = claim.narrowed(to: .device(word))
    case .reactOnlyIfAbsent:
      // What a target cannot reach looks absent to it as well.
      edited.claim = claim.mapped(
        script: claim.steps.map {
          $0.expected == .failure && $0.step.options?.isOtherApp != true
            ? ScriptedStep($0.step, expecting: ExpectedOutcome([.errSecItemNotFound])) : $0
        })
    case .declareOneBundle: if looksAtAnothersDefault { return nil }
    case .shareDefault:
      if looksAtAnothersDefault { return nil }
      if let read: ItemIndex = claim.subject ?? claim.steps.first?.step.item {
        edited.changeSettings(of: read) { $0.namesGroup = true }
      }
    }
    return edited
  }
}

extension Claim {
  /// A claim that a target implies, for a target that runs only where this holds too.
  func narrowed(to extra: Condition) -> Claim {
    switch self {
    case .reaction(var reaction):
      reaction.given = .both(reaction.given, extra)
      return .reaction(reaction)
    case .property(var property):
      property.given = .both(property.given, extra)
      return .property(property)
    case .promise(let promise, let item, let selection):
      let all: Claim = Claim.promise(promise, of: item).mapped(conditions: { .both($0, extra) })
      guard case .promise(let narrower, _, _) = all else { return self }
      return .promise(narrower, of: item, selection: selection)
    }
  }
}

extension TargetEdit {
  /// To follow "To mend it, ".
  func instruction(for target: TargetSummary, reading item: String) -> String {
    switch self {
    case .waitFor(let word):
      let clause: String = word.clause(inExtension: target.type?.hasOwnContainer == true)
      return
        "have \(target.name) do this only \(clause), and say so with `runs: \(target.runs(alsoWhen: word))`"
    case .reactOnlyIfAbsent:
      return "have \(target.name) react only when \(item) is not found: use `if-absent`"
    case .declareOneBundle:
      return
        "say with `part-of` that the targets which use \(item) run in one app, if they do; or else give it a `group`"
    case .shareDefault:
      return
        "keep \(item) in a suite that the targets share: give it a `group`, and move what users have stored"
    }
  }
}

extension TargetEdit {
  /// What gets worse, as a sentence.
  var cost: String? {
    guard case .waitFor(let word) = self else { return nil }
    let time: String =
      word == .afterFirstUnlock
      ? "before the first unlock"
      : word == .foreground ? "in the background" : "while the phone is locked"
    return "Worse: that work is then not done \(time)."
  }
}

extension TargetSummary {
  func runs(alsoWhen word: DeviceWord) -> String {
    ownGuard.map { ($0.contains(" ") ? "(\($0))" : $0) + " and \(word.name)" } ?? word.name
  }
}

extension DeviceWord {
  /// An extension has no `UIApplication` to ask.
  package func clause(inExtension: Bool) -> String {
    switch self {
    case .protectedDataAvailable where inExtension:
      "while protected data is available, which a read of a whenUnlocked item can tell"
    case .protectedDataAvailable: "while `isProtectedDataAvailable` is true"
    case .afterFirstUnlock:
      "after the first unlock, which a read of an afterFirstUnlock item can tell"
    default: "while `\(name)` holds"
    }
  }
}
