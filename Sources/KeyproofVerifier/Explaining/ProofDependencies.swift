import KeyproofCore
import KeyproofLanguage
import KeyproofProver
import KeyproofRules

/// Finds the rules that a proof can lean on.
///
/// Those that can apply in the claim's own reads and steps always count. If the claim is then true
/// in every state, reachable or not, nothing else does. Otherwise so do the rules of every move.
/// Each exception is listed by id, so a new rule counts until someone argues otherwise.
struct ProofDependencies {
  /// Were one of these wrong, some histories could not happen, and no others could.
  private static let addingHistories: Set<String> = [
    "lock-starts-grace", "grace-keeps-class", "mdm-clear-opens-phone", "grace-keeps-files",
    "icloud-backup-runs-locked", "locked-app-data-can-be-deleted", "attest-key-works-unlocked",
  ]
  /// Were one of these wrong, an item would be lost that the rules keep.
  private static let keepingItems: Set<String> = [
    "passcode-change-keeps-items", "reinstall-keeps-items", "transfer-migrates",
    "locked-delete-does-not-sync", "locked-backup-holds-items", "offload-keeps-items",
    "passcode-removal-keeps-app-data", "offload-keeps-app-data", "offload-keeps-excluded-file",
    "transfer-moves-files", "transfer-moves-defaults", "files-are-backed-up", "group-is-backed-up",
  ]
  /// Were this wrong, an item would be on a phone where the owner could have added it anyway.
  private static let sparingAnAdd: Set<String> = [
    "transfer-leaves-device-only", "transfer-leaves-what-backups-leave",
    "transfer-leaves-excluded-file", "reinstall-removes-files", "reinstall-clears-defaults",
    "restore-replaces-app-data",
  ]
  /// Were this wrong, a backup could be made that the owner could have made before the restart.
  private static let sparingAnUnlock: Set<String> = ["icloud-backup-awaits-first-unlock"]
  /// These keep `isCoherent` true.
  private static let keepingCoherence: Set<String> = ["no-passcode-never-locks", "reboot-locks"]

  private let problem: Problem
  private let obligation: Obligation
  private let bounds: StateBounds
  private let state: State
  /// For each rule met so far, when it matters.
  private var uses: [(rule: Rule, condition: Term)] = []

  private var rules: Specification { obligation.specification }

  init(_ problem: Problem) {
    // An old backup or phone brings no rule, and no value of a fact, that the latest does not.
    var scope: Scope = Scope(problem, reduces: true)
    (scope.keepsOldBackup, scope.keepsOldPhone) = (false, false)
    self.problem = problem
    obligation = Obligation(problem, scope: scope)
    bounds = StateBounds(obligation.system)
    var state: State = obligation.specification.initialState
    for (fact, variable) in zip(obligation.specification.facts, obligation.system.variables) {
      state[fact] = variable
    }
    self.state = state
  }

  /// The rules of the weakest grade that has any.
  mutating func weakestRules() -> [Rule] {
    noteClaim()
    noteHistory()
    for grade: Rule.Grade in Rule.Grade.allCases {
      let graded: [(rule: Rule, condition: Term)] = uses.filter { $0.rule.grade == grade }
      let found: [Rule] = graded.map(\.rule).uniqued().filter { rule in
        graded.contains { $0.rule == rule && bounds.mayHold(isCoherent && $0.condition) }
      }
      if !found.isEmpty { return found }
    }
    return []
  }

  private mutating func noteClaim() {
    let isServed: Term = term(problem.owner)
    noteReads(in: problem.owner, of: state, where: true)
    let start: Term = isServed && term(problem.claim.conditions[0])
    switch problem.claim {
    case .property(let property):
      noteReads(in: property.given, of: state, where: isServed)
      let run: Run = note(property.after, where: start)
      noteReads(in: property.condition, of: run.end, where: start)
    case .reaction(let reaction):
      noteReads(in: reaction.given, of: state, where: isServed)
      note(reaction, where: start)
    case .promise(let promise, let item, _):
      let isAlive: Term = start && term(.item(.alive, item))
      switch promise {
      case .readable(let condition), .silent(let condition):
        noteReads(in: condition, of: state, where: isAlive)
        noteRead(of: item, in: state, where: isAlive && term(condition))
      case .unreadable(let condition):
        noteReads(in: condition, of: state, where: start)
        note(Use(item: item), in: state.withoutTheft, where: start && term(condition))
      case .writable(let condition):
        noteReads(in: condition, of: state, where: start)
        note([ScriptedStep(.call(.write, item))], where: start && term(condition))
      case .survives(let steps), .keeps(let steps), .erasedBy(let steps):
        note(steps, where: isAlive)
      case .lostBy(let steps):
        let ready: State = rules.readied(note(steps, where: isAlive).end)
        for use: Use in rules.furtherUses(of: problem.claim) {
          note(use, in: ready, where: isAlive)
        }
      case .safeFrom(let thief):
        let power: [Step] = thief.means.contains(.management) ? [.mdmClearPasscode] : []
        note(([.steal(thief)] + power).map { ScriptedStep($0) }, where: isAlive)
      case .needs: break
      }
    }
  }

  private mutating func noteHistory() {
    let isBroken: Term = term(problem.owner) && obligation.target
    let isNeverStored: Bool = (0..<problem.catalog.rowCount).contains {
      !bounds.mayHold(state[.copy(row: $0, .hand, .holdsSecret)])
    }
    // Where there are namesakes, losing one row can lead a call to another.
    let gainsFromLoss: Bool =
      problem.owner.items.isEmpty && problem.claim.isKeptByLoss && !problem.catalog.hasNamesakes
    guard
      problem.claim.followsSecret || problem.claim.thief != nil || problem.claim.isPossibility
        || isNeverStored
        || bounds.mayHold(isCoherent && isBroken)
    else {
      var harmless: Set<String> = Self.sparingAnUnlock.union(["icloud-backup-runs-locked"])
      if gainsFromLoss || problem.claim.restoresOnlyItsOwnBackups {
        harmless.insert("locked-backup-holds-items")
      }
      noteMoves(where: problem.claim.seesCopies(madeBy:), counting: { !harmless.contains($0) })
      if bounds.mayHold(isBroken) {
        noteMoves(where: { $0 == .lock || $0 == .reboot }, counting: Self.keepingCoherence.contains)
      }
      return
    }
    var harmless: Set<String> = problem.claim.isPossibility ? [] : Self.addingHistories
    harmless.formUnion(Self.sparingAnUnlock)
    if gainsFromLoss {
      harmless.formUnion(Self.keepingItems)
      if problem.claim.thief != nil { harmless.formUnion(Self.sparingAnAdd) }
    }
    noteMoves(where: { _ in true }, counting: { !harmless.contains($0) })
  }

  private mutating func noteMoves(where isWanted: (Step) -> Bool, counting counts: (String) -> Bool)
  {
    let moves: [Move] = obligation.moves.indices.filter { $0 != obligation.scriptMove }
      .map { obligation.moves[$0] }
    let uses: [Use] =
      problem.catalog.entries.indices.map { Use(item: $0) } + rules.furtherUses(of: problem.claim)
    let reads: [SlottedStep] = uses.flatMap(steps(of:))
    for slotted: SlottedStep in (moves.joined() + reads).uniqued() where isWanted(slotted.step) {
      note(rules.effect(of: slotted, in: state).firings.filter { counts($0.rule.id) }, where: true)
    }
  }

  @discardableResult
  private mutating func note(_ steps: [ScriptedStep], where condition: Term) -> Run {
    let run: Run = rules.run(steps, from: state)
    for (scripted, effect) in zip(steps, run.effects) {
      // A whole `lock` ends in the same state with a grace or without.
      note(
        effect.firings.filter { scripted.step != .lock || $0.rule.id != "lock-starts-grace" },
        where: condition)
    }
    return run
  }

  /// What a reaction does counts only where its read sets it off.
  private mutating func note(_ reaction: Reaction, where condition: Term) {
    let run: Run = rules.run(reaction.steps, from: state)
    for (effect, arrives) in zip(run.effects, run.arrivals) {
      note(effect.firings, where: condition && arrives)
    }
  }

  /// The reads behind a condition's words, each where its answer decides the condition.
  private mutating func noteReads(in condition: Condition, of state: State, where context: Term) {
    let atoms: [Condition] = condition.atoms
    for atom: Condition in atoms.uniqued() {
      guard let item: ItemIndex = atom.itemRead else { continue }
      let values: [Term] = [true, false].map { value in
        rules.term(for: condition.replacingAtoms { $0 == atom ? .constant(value) : $0 }, in: state)
      }
      // Several reads may decide it only together.
      let isOnlyRead: Bool = atoms.allSatisfy { $0 == atom || $0.itemRead == nil }
      noteRead(
        of: item, in: state, where: context && (isOnlyRead ? !values[0].iff(values[1]) : true))
    }
  }

  private mutating func noteRead(of item: ItemIndex, in state: State, where condition: Term) {
    for call: ItemCall in calls(thatUse: item) {
      note(
        rules.effect(ofAppsUse: call, of: item, in: state.withoutTheft).firings, where: condition)
    }
  }

  private mutating func note(_ use: Use, in state: State, where condition: Term) {
    for read: SlottedStep in steps(of: use) {
      note(rules.effect(of: read, in: state).firings, where: condition)
    }
  }

  private mutating func note(_ firings: [Firing], where condition: Term) {
    uses += firings.map { ($0.rule, condition && $0.condition) }.filter { $0.1.constant != false }
  }

  private func steps(of use: Use) -> [SlottedStep] {
    calls(thatUse: use.item).map { SlottedStep(.call($0, use.item, use.options)) }
  }

  private func calls(thatUse item: ItemIndex) -> [ItemCall] {
    item == problem.anyItem
      ? ItemKind.secItemKinds.map(\.use).uniqued()
      : [problem.catalog.entries[item].settings.kind.use]
  }

  private func term(_ condition: Condition) -> Term { rules.term(for: condition, in: state) }

  /// The words for the phone in hand fit together, as they do in every reachable state.
  private var isCoherent: Term {
    func phone(_ fact: PhoneFact) -> Term { state[.phone(.hand, fact)] }
    return !(phone(.grace) && phone(.locked)) && phone(.beforeFirstUnlock).implies(phone(.locked))
      && (phone(.grace) || phone(.locked)).implies(phone(.passcodeSet) && !phone(.foreground))
  }
}

extension Claim {
  /// Whether its words or steps look at what this step copies.
  fileprivate func seesCopies(madeBy step: Step) -> Bool {
    let observed: Observations = Observations(of: conditions)
    if step == .sync || step == .syncCurrent { return observed.contains(.cloud) }
    return step.makesBackup
      && (observed.contains(.latestBackup) || steps.contains { $0.step.kind == .restore })
  }

  /// It looks at no backup that was made before its steps.
  fileprivate var restoresOnlyItsOwnBackups: Bool {
    !Observations(of: conditions).contains(.latestBackup)
      && !steps.prefix { !$0.step.makesBackup }.contains { $0.step.kind == .restore }
  }

  /// Losing an item along the way cannot break it.
  fileprivate var isKeptByLoss: Bool {
    switch self {
    case .promise(.safeFrom, _, _), .promise(.erasedBy, _, _), .promise(.lostBy, _, _): true
    case .promise(.unreadable(let condition), _, _): condition.asksOnlyForPresence(if: true)
    case .promise(.readable, _, _), .promise(.silent, _, _), .promise(.writable, _, _),
      .promise(.survives, _, _), .promise(.keeps, _, _), .promise(.needs, _, _), .reaction:
      false
    case .property(let property):
      property.mode != .possible && !property.after.contains(where: \.step.isCall)
        && property.given.asksOnlyForPresence(if: true)
        && property.condition.asksOnlyForPresence(if: property.mode == .never)
    }
  }
}

extension Condition {
  /// Whether the absence of an item can never help the condition to take this value.
  fileprivate func asksOnlyForPresence(if value: Bool) -> Bool {
    switch self {
    case .constant, .device, .assumed, .setting: true
    case .item: value
    case .status, .iff: items.isEmpty
    case .not(let inner): inner.asksOnlyForPresence(if: !value)
    case .and(let left, let right), .or(let left, let right):
      left.asksOnlyForPresence(if: value) && right.asksOnlyForPresence(if: value)
    case .implies(let left, let right):
      left.asksOnlyForPresence(if: !value) && right.asksOnlyForPresence(if: value)
    }
  }
}

extension Evidence {
  /// The rules that a proof of the problem can lean on, found with no solver; soundness.md says
  /// which count. It may name a rule that the proof could do without.
  package static func ofProof(of problem: Problem) -> Evidence {
    var reliance: ProofDependencies = ProofDependencies(problem)
    return Evidence(rules: reliance.weakestRules())
  }
}
