import KeyproofCore
import KeyproofProver

/// The rules of System Integrity Protection, as terms over any state.
package struct IntegrityRules {
  /// What the rules say of one step.
  package struct Effect {
    package fileprivate(set) var isAllowed: Term = true
    /// The new value of each fact, if it is allowed.
    package fileprivate(set) var next: [Term]
    package fileprivate(set) var firings: [(rule: Rule, condition: Term)] = []

    fileprivate mutating func note(_ condition: Term, _ rule: Rule) {
      firings.append((rule, condition))
    }

    fileprivate mutating func refuse(_ condition: Term, _ rule: Rule) {
      note(isAllowed && condition, rule)
      isAllowed = isAllowed && !condition
    }

    fileprivate mutating func set(_ fact: MacFact, to value: Term) { next[fact.rawValue] = value }

    fileprivate mutating func raise(_ fact: MacFact, when condition: Term) {
      set(fact, to: next[fact.rawValue] || condition)
    }
  }

  private static let talk: String = "WWDC 2015 session 706"
  private static let guide: String = "System Integrity Protection Guide"

  /// Every rule, gathered by applying them.
  package static let all: [Rule] = {
    let rules: IntegrityRules = IntegrityRules()
    var seen: Set<Rule> = []
    return MacStep.all.flatMap { rules.effect(of: $0).firings.map(\.rule) }.filter {
      seen.insert($0).inserted
    }
  }()

  package let circuit: Circuit = Circuit()
  /// One for each of `IntegrityAssumption.allCases`.
  package let assumptions: [Term]
  /// One for each of `MacFact.allCases`.
  package let facts: [Term]

  package init() {
    assumptions = IntegrityAssumption.allCases.map(\.rawValue).map(circuit.variable)
    facts = MacFact.allCases.map { "\($0)" }.map(circuit.variable)
  }

  package subscript(fact: MacFact) -> Term { facts[fact.rawValue] }

  /// The facts of a newly installed Mac that has just started.
  package static func start(isProtected: Bool) -> [Bool] {
    MacFact.allCases.map { isProtected && ($0 == .settingIsOn || $0 == .isEnforcing) }
  }

  /// The facts after a step, nil if it is refused, and the rules that say so.
  package func apply(_ step: MacStep, to state: [Bool], in world: [Bool])
    -> (next: [Bool]?, rules: [Rule])
  {
    let effect: Effect = effect(of: step)
    var program: CompiledTerms = CompiledTerms(
      effect.firings.map(\.condition) + [effect.isAllowed] + effect.next,
      inputs: assumptions + facts)
    program.evaluate(world + state)
    let count: Int = effect.firings.count
    let next: [Bool] = facts.indices.map { program.output(count + 1 + $0) == true }
    return (
      program.output(count) == true ? next : nil,
      (0..<count).filter { program.output($0) == true }.map { effect.firings[$0].rule }
    )
  }

  package func effect(of step: MacStep) -> Effect {
    var effect: Effect = Effect(next: facts)
    guard case .act(let actor, let action) = step else {
      restart(step, &effect)
      return effect
    }
    requirePrivilege(of: actor, for: action, &effect)
    switch action {
    case .write(let place): write(place, as: actor, &effect)
    case .mount(let place):
      requireRunningSystem(&effect)
      protect(isProtected(place, &effect), from: .systemIsCovered, &effect, by: Self.mounts)
    case .attach(let place, let isEntitled, let route):
      requireRunningSystem(&effect)
      let isRestricted: Term = Term(isEntitled) || isProtected(place, &effect)
      effect.note(
        effect.isAllowed,
        Rule(
          "sip-restricted",
          "A process is restricted if its executable is protected or has an entitlement private to Apple.",
          .appleDoc, source: Self.talk))
      protect(isRestricted, from: .restrictedProcessIsEntered, &effect, by: Self.rule(for: route))
    case .loadKext(let place, let isSigned): loadKext(from: place, isSigned: isSigned, &effect)
    case .setKextDevMode: effect.set(.kextDevMode, to: true)
    case .setProtection(let isOn):
      effect.refuse(
        !self[.inRecovery],
        Rule(
          "sip-recovery-only", "The setting can be changed only from Recovery, with csrutil.",
          .appleDoc, source: "\(Self.talk); \(Self.guide)"))
      effect.set(.settingIsOn, to: Term(isOn))
    }
    return effect
  }

  private func assumes(_ assumption: IntegrityAssumption) -> Term { assumptions[assumption.index] }

  private func restart(_ step: MacStep, _ effect: inout Effect) {
    effect.note(
      true,
      Rule(
        "sip-setting-persists",
        "The setting is in NVRAM, is read at each start, and outlives a reinstall.", .appleDoc,
        source: Self.talk))
    effect.set(.inRecovery, to: Term(step == .bootRecovery))
    effect.set(.isEnforcing, to: Term(step != .bootRecovery) && self[.settingIsOn])
    for fact: MacFact in [.systemIsCovered, .restrictedProcessIsEntered, .unsignedKextIsLoaded] {
      effect.set(fact, to: false)
    }
    guard step == .reinstall else { return }
    effect.note(
      true,
      Rule(
        "sip-install-migrates", "Installing macOS moves others' files out of protected paths.",
        .appleDoc, source: Self.talk))
    effect.set(.systemIsAltered, to: false)
  }

  private func requirePrivilege(
    of actor: MacStep.Actor, for action: MacStep.Action, _ effect: inout Effect
  ) {
    let needsRoot: Term =
      switch action {
      case .write(let place): Term(place == .disk) || standing(of: place).isProtected
      case .attach(_, _, let route): Term(route == .dtrace)
      case .mount, .loadKext, .setKextDevMode, .setProtection: true
      }
    effect.refuse(
      Term(actor == .user) && needsRoot,
      Rule(
        "sip-needs-root",
        "With or without protection, it takes root to write system files or disks, mount, trace, load a kext or set NVRAM.",
        .inferred, source: "ordinary Unix permissions"))
  }

  private func requireRunningSystem(_ effect: inout Effect) {
    effect.refuse(
      self[.inRecovery],
      Rule(
        "sip-recovery-is-apart",
        "In Recovery the installed system has no processes, mounts or kernel to act on.",
        .definition,
        source: "keyproof's definition"))
  }

  private func isProtected(_ place: MacStep.Place, _ effect: inout Effect) -> Term {
    let (isProtected, rule): (Term, Rule) = standing(of: place)
    effect.note(effect.isAllowed || Term(rule.grade == .assumption), rule)
    return isProtected
  }

  private func standing(of place: MacStep.Place) -> (isProtected: Term, rule: Rule) {
    switch place {
    case .protected, .open, .extensions, .disk:
      (
        Term(place == .protected),
        Rule(
          "sip-paths",
          "/System, /bin, /sbin, Apple's apps, and /usr except /usr/local are protected; other paths are open.",
          .appleDoc, source: "\(Self.talk); \(Self.guide)")
      )
    case .listedProtected, .listedOpen:
      (
        Term(place == .listedProtected),
        Rule(
          "sip-listed-paths",
          "The system's own list exempts some folders in /System and /usr, and protects a few paths elsewhere.",
          .fieldReport, source: "a copy of rootless.conf from OS X 10.11.6")
      )
    case .variable:
      (
        assumes(.varIsProtected),
        Rule("sip-var", assumes: "A path in /var is protected only if var-is-protected.")
      )
    case .relisted:
      (
        assumes(.releaseProtectsPath),
        Rule(
          "sip-relisted-paths",
          assumes:
            "A path on which the lists of 10.11 to 10.15 differ is protected only if release-protects-path."
        )
      )
    case .systemExtension:
      (
        assumes(.kextCameWithSystem),
        Rule(
          "sip-system-extensions",
          assumes:
            "A path in /System/Library/Extensions is protected only if kext-came-with-system.")
      )
    }
  }

  /// Refuses a step that would make `harm` true, while protection is in force.
  private func protect(_ isHarmful: Term, from harm: MacFact, _ effect: inout Effect, by rule: Rule)
  {
    effect.refuse(self[.isEnforcing] && isHarmful, rule)
    effect.note(
      effect.isAllowed && isHarmful,
      Rule(
        "sip-off",
        "Nothing is enforced if the Mac started with the setting off, nor on a system that is not running.",
        .appleDoc, source: Self.talk))
    effect.raise(harm, when: isHarmful)
  }

  private func write(_ place: MacStep.Place, as actor: MacStep.Actor, _ effect: inout Effect) {
    let files: Rule = Rule(
      "sip-files",
      "Only a process that Apple has signed and entitled may change a protected file; root may not.",
      .appleDoc, source: "\(Self.talk); \(Self.guide)")
    let disks: Rule = Rule(
      "sip-disks",
      "The disk that holds the running system cannot be written; disk-backs-system says whether this is it.",
      .appleDoc, source: Self.talk)
    let isSystem: Term = place == .disk ? assumes(.diskBacksSystem) : isProtected(place, &effect)
    if place == .disk { effect.note(effect.isAllowed && !isSystem, disks) }
    guard actor == .installer else {
      return protect(isSystem, from: .systemIsAltered, &effect, by: place == .disk ? disks : files)
    }
    guard place == .disk else { return effect.note(isSystem, files) }
    let unpublished: Rule = Rule(
      "sip-installer-disks",
      assumes: "The installer may write the running system's disk only if installer-writes-disks.")
    effect.refuse(self[.isEnforcing] && isSystem && !assumes(.installerWritesDisks), unpublished)
    effect.note(effect.isAllowed && isSystem, unpublished)
  }

  private func loadKext(from place: MacStep.Place, isSigned: Bool, _ effect: inout Effect) {
    requireRunningSystem(&effect)
    let signature: Rule = Rule(
      "sip-kext-signature",
      "A kext needs Apple's signature or a Developer ID for kexts; kext-dev-mode changes nothing.",
      .appleDoc, source: Self.talk)
    protect(Term(!isSigned), from: .unsignedKextIsLoaded, &effect, by: signature)
    effect.note(effect.isAllowed && Term(isSigned), signature)
    let folder: Rule = Rule(
      "sip-kext-folder",
      assumes:
        "A signed kext outside /Library/Extensions and the protected paths loads only if signed-kext-loads-anywhere."
    )
    let homes: [MacStep.Place] = [.extensions, .systemExtension, .protected, .listedProtected]
    let isAstray: Term = self[.isEnforcing] && Term(!homes.contains(place))
    effect.refuse(isAstray && !assumes(.signedKextLoadsAnywhere), folder)
    effect.note(effect.isAllowed && isAstray, folder)
  }

  private static let mounts: Rule = Rule(
    "sip-mounts", "Nothing can be mounted over protected content.", .appleDoc, source: talk)

  private static func rule(for route: MacStep.Route) -> Rule {
    let sentence: String =
      switch route {
      case .debugger: "A debugger cannot attach to a restricted process, even as root."
      case .taskPort: "Asking for the task port of a restricted process fails with EPERM."
      case .specialPorts:
        "A restricted process starts with its special ports reset, so its parent has no hold on it."
      case .dyld: "A restricted process ignores dyld's environment variables."
      case .dtrace: "DTrace probes do not match in a restricted process."
      }
    return Rule("sip-\(route.rawValue)", sentence, .appleDoc, source: talk)
  }
}
