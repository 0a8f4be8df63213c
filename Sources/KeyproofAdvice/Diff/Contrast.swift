import KeyproofCore
import KeyproofLanguage
import KeyproofReference
import KeyproofVerifier

/// Who can get an item, and where the app can, as a fresh install of each release stores it.
struct Contrast {
  private var old: Subject
  private var new: Subject
  private let options: VerifierOptions
  /// Results that left a comparison open.
  private var undecided: [CheckResult] = []

  static func changes(from old: Subject, to new: Subject, options: VerifierOptions) -> [Change] {
    guard old.shape != new.shape else { return [] }
    var contrast: Contrast = Contrast(old: old, new: new, options: options)
    var changes: [Change] = contrast.changes(
      in: Situation.all(withAppData: new.item.settings.kind.isAppData))
    var owners: [(old: Condition, new: Condition)] = []
    // A narrower `owner` must not hide that the new settings are weaker.
    if old.shape.owner != new.shape.owner && old.shape.owner.items.isEmpty {
      owners.append((old.shape.owner, old.shape.owner))
    }
    // What protects only phones with a passcode is still worth keeping, though a verdict on all
    // phones cannot tell it from nothing.
    for owner: (Condition, Condition) in owners + [(old.ownerWithPasscode, new.ownerWithPasscode)] {
      let settled: Set<String?> = Set(changes.filter(\.kind.failsTheRun).map(\.situation))
      (contrast.old.shape.owner, contrast.new.shape.owner) = owner
      changes += contrast.changes(
        in: Situation.all.filter { $0.group == .adversary && !settled.contains($0.id) }
      ).filter(\.kind.failsTheRun)
    }
    if let open: CheckResult = contrast.undecided.first(where: \.isDisputed)
      ?? contrast.undecided.first
    {
      var change: Change = Change(.undecided, open.problem ?? "")
      change.isDisputed = open.isDisputed
      changes.append(change)
    }
    return changes
  }

  private mutating func changes(in situations: [Situation]) -> [Change] {
    let (before, after): (Subject.Verdicts, Subject.Verdicts) = verify(
      situations.flatMap { $0.promises + $0.assurances }.uniqued(), in: new.shape.circumstances)
    return situations.compactMap { situation in
      guard
        !(situation.promises + situation.assurances).contains(where: {
          before[$0]?.verdict == .undecided || after[$0]?.verdict == .undecided
        })
      else { return nil }
      return loss(in: situation, before, after) ?? gain(in: situation, before, after)
    }
  }

  private mutating func loss(
    in situation: Situation, _ before: Subject.Verdicts, _ after: Subject.Verdicts
  ) -> Change? {
    let kind: Change.Kind = situation.group == .adversary ? .newExposure : .lostAvailability
    for promise: Promise in situation.assurances {
      guard
        let breach: CheckResult = newBreach(
          of: promise, before[promise], after[promise], in: new.shape.circumstances)
      else { continue }
      var change: Change = Change(
        kind, in: situation.id, sentence(promise, situation, holds: false),
        example: Demonstration(breach))
      change.controls = breach.controls
      return change
    }
    // It could never be counted on here, but now it never works.
    guard let never: Promise = situation.denial, before[never]?.verdict == .violated,
      after[never]?.verdict == .proved
    else { return nil }
    let shown: [Demonstration] = situation.assurances.compactMap {
      after[$0].flatMap(Demonstration.init)
    }
    let verb: String =
      situation.group == .state ? "be \(new.item.settings.kind.useText)" : "survive"
    return Change(
      kind, in: situation.id, "It can now never \(verb) \(situation.phrase).", example: shown.first)
  }

  private func gain(in situation: Situation, _ before: Subject.Verdicts, _ after: Subject.Verdicts)
    -> Change?
  {
    situation.assurances.first { before[$0]?.verdict == .violated && after[$0]?.verdict == .proved }
      .map {
        Change(
          situation.group == .adversary ? .lessExposure : .moreAvailability, in: situation.id,
          sentence($0, situation, holds: true))
      }
  }

  /// A breach of the promise by the new item, in a world where the old one kept it.
  private mutating func newBreach(
    of promise: Promise, _ before: CheckResult?, _ after: CheckResult?,
    in circumstances: Circumstances
  ) -> CheckResult? {
    guard let before: CheckResult, let after: CheckResult, after.verdict == .violated else {
      return nil
    }
    // An item that never existed there was safe, but it was not available.
    if case .safeFrom = promise, before.verdict == .vacuous { return after }
    if before.verdict == .proved { return after }
    guard let needs: [Needs] = before.counterexample?.needs, !needs.isUnconditional,
      let broken: Needs = needs.first
    else { return nil }
    for rest: Circumstances in circumstances.parts(outside: broken) {
      let (before, after): (Subject.Verdicts, Subject.Verdicts) = verify([promise], in: rest)
      if let breach: CheckResult = newBreach(of: promise, before[promise], after[promise], in: rest)
      {
        return breach.retold(for: new, promise)
      }
    }
    return nil
  }

  private mutating func verify(_ promises: [Promise], in circumstances: Circumstances) -> (
    Subject.Verdicts, Subject.Verdicts
  ) {
    var (before, after): (Subject, Subject) = (old, new)
    (before.shape.circumstances, after.shape.circumstances) = (circumstances, circumstances)
    let verdicts: [Subject.Verdicts] = Subject.verify(
      [(before, promises), (after, promises)], options: options)
    undecided += verdicts.flatMap { found in promises.compactMap { found[$0] } }.filter {
      $0.verdict == .undecided
    }
    return (verdicts[0], verdicts[1])
  }

  private func sentence(_ promise: Promise, _ situation: Situation, holds: Bool) -> String {
    let (read, phrase): (String, String) = (new.item.settings.kind.useText, situation.phrase)
    let can: String = holds ? "can now" : "can no longer"
    return switch promise {
    case .safeFrom: "It \(holds ? "can no longer" : "can now") be \(read) by \(phrase)."
    case .silent: "It \(can) be \(read) without a prompt \(phrase)."
    case .writable: "It \(can) be written \(phrase)."
    case .survives: "It \(holds ? "now" : "no longer") survives \(phrase)."
    case .readable, .unreadable, .keeps, .lostBy, .erasedBy, .needs:
      "It \(can) be \(read) \(phrase)."
    }
  }
}

extension Situation {
  /// What an app may have counted on here, the gravest first.
  fileprivate var assurances: [Promise] {
    switch form {
    case .state(let condition): [.readable(condition), .silent(condition), .writable(condition)]
    case .event(let steps): [.survives(steps)]
    case .adversary(let thief): [.safeFrom(thief)]
    }
  }

  /// The promise that the app never has the item here.
  fileprivate var denial: Promise? {
    switch form {
    case .state(let condition): .unreadable(condition)
    case .event(let steps): .lostBy(steps)
    case .adversary: nil
    }
  }
}

extension Subject {
  fileprivate var ownerWithPasscode: Condition {
    let passcode: Condition = .device(.passcodeSet)
    return shape.owner == passcode ? passcode : .both(shape.owner, passcode)
  }
}

extension CheckResult {
  /// With a counterexample that says what it needs among all of the subject's circumstances, not
  /// just the part of them in which it was found.
  fileprivate func retold(for subject: Subject, _ promise: Promise) -> CheckResult {
    guard let found: Counterexample = counterexample else { return self }
    var policy: Policy = Policy(file: "")
    (policy.items, policy.owner) = (subject.items, subject.shape.owner)
    policy.contexts = subject.items.keptContextNames
    policy.circumstances = subject.shape.circumstances
    var steps: [Step] = found.scenario.steps.map(\.step)
    // A counterexample adds its own closing call.
    if steps.count > 1, steps.last?.isCall == true { steps.removeLast() }
    var result: CheckResult = self
    guard found.firstGroup == nil else { return self }
    result.example =
      Counterexample(
        Trace(steps: steps, world: found.world),
        in: Slicer(policy).slice(.promise(promise, of: 0)), id: id) ?? found
    return result
  }
}

extension Circumstances {
  /// Disjoint circumstances that together cover all of these where `needs` is not met.
  fileprivate func parts(outside needs: Needs) -> [Circumstances] {
    var parts: [Circumstances] = []
    var inside: Circumstances = self
    if let range: ClosedRange<Release> = needs.releases {
      // Releases between two milestones behave alike, so one of each stretch stands for it.
      let starts: [Release] = [releases.lowerBound] + Milestone.allCases.map(\.release)
      for start: Release in starts.uniqued()
      where releases.contains(start) && !range.contains(start) {
        var part: Circumstances = self
        part.releases = start...start
        parts.append(part)
      }
      inside.releases = range
    }
    for assumption: Assumption in Assumption.allCases {
      guard let value: Bool = needs.assumptions[assumption],
        answer(to: .assumption(assumption)) == nil
      else { continue }
      var part: Circumstances = inside
      part.pinned[assumption] = !value
      parts.append(part)
      inside.pinned[assumption] = value
    }
    return parts
  }
}
