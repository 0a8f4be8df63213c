import KeyproofCore
import KeyproofLanguage

/// Turns what one target reads and writes into requirements.
struct TargetRequirements {
  let position: Int
  let targets: [Target]
  let bundles: [TargetBundle]
  let defaults: OwnDefaults
  let access: TargetAccess
  let names: Names
  let slicer: Slicer

  var target: Target { targets[position] }
  var bundle: TargetBundle { bundles[position] }

  var all: [Requirement] {
    var checked: Set<ItemIndex> = []
    func reach(_ use: Target.Use) -> [Requirement] {
      guard checked.insert(use.item).inserted,
        let verdict: TargetAccess.Verdict = access.verdict(on: use.item, for: position)
      else { return [] }
      return [self.reach(use, verdict)]
    }
    let used: [Requirement] = target.uses.flatMap { promises(for: $0) + reach($0) }
    return used + reactions + target.mentions.flatMap(reach)
  }

  /// The states in which it runs, over its own copies of defaults.
  var runs: Condition { target.runs.renumbered(items: own) }

  /// "The target 'widget' runs when ...".
  var introduction: String {
    let place: String = bundle.isOnWatch ? " on another device" : ""
    let time: String = runs == .constant(true) ? "at any time" : "when \(runs.text(names))"
    return "The target \(target.name.cited) runs\(place) \(time)"
  }

  func own(_ item: ItemIndex) -> ItemIndex { defaults.copy(of: item, in: position) }

  func requirement(
    _ kind: String, _ claims: [Claim], on item: ItemIndex, at location: SourceLocation,
    because origin: String
  ) -> Requirement {
    var requirement: Requirement = Requirement(
      id: "\(names.items[item])/\(kind)/\(target.name)", item: item, kind: kind, location: location,
      claims: claims, origin: origin)
    requirement.target = target.summary(names)
    return requirement
  }

  private func promises(for use: Target.Use) -> [Requirement] {
    let item: ItemIndex = own(use.item)
    let origin: String =
      "\(introduction) and \(use.isWrite ? "writes" : "reads") \(names.items[use.item].cited)"
    let silently: String = "\(origin), and cannot show a prompt."
    let promise: Promise =
      use.isWrite ? .writable(runs) : target.mayPrompt ? .readable(runs) : .silent(runs)
    let isQuiet: Bool = !target.mayPrompt && !defaults.items[item].settings.kind.isAppData
    let main: Requirement = requirement(
      promise.key, (use.isWrite ? [] : arrival(of: use.item)) + [.promise(promise, of: item)],
      on: use.item, at: use.location, because: use.isWrite || !isQuiet ? "\(origin)." : silently)
    guard use.isWrite, !target.mayPrompt else { return [main] }
    let write: ScriptedStep = ScriptedStep(
      .call(.write, item), expecting: ExpectedOutcome(ExpectedOutcome.anything.statuses, prompts: 0)
    )
    let quiet: Property = Property(.always, .constant(true), given: runs, after: [write])
    return [
      main,
      requirement(
        "silent-write", [.property(quiet)], on: use.item, at: use.location, because: silently),
    ]
  }

  /// A target outside the item's group is another app, as far as the keychain can tell.
  private func reach(_ use: Target.Use, _ verdict: TargetAccess.Verdict) -> Requirement {
    // `readable` of an enclave key means that it signs.
    let call: ItemCall = defaults.items[use.item].settings.kind.use
    let step: Step = .call(call, use.item, CallOptions(isOtherApp: !verdict.isGranted))
    let property: Property = Property(
      .always, .constant(true), given: .item(.readable, use.item),
      after: [ScriptedStep(step, expecting: .success)])
    return requirement(
      "access-group", [.property(property)], on: use.item, at: use.location, because: verdict.reason
    )
  }

  /// That the item gets from a phone to a watch, or back.
  func crossing(of item: ItemIndex) -> Claim {
    let steps: [ScriptedStep] = [ScriptedStep(.call(.add, item)), ScriptedStep(.sync)]
    return .property(Property(.always, .item(.inCloud, item), after: steps))
  }

  /// Whether a watch looks for what the phone stores, or the phone for what only a watch does.
  /// What no target writes, the app does.
  func comesFromOtherDevice(_ item: ItemIndex) -> Bool {
    let writers: [Int] = access.writers(of: item)
    let isStoredOnPhone: Bool = writers.isEmpty || writers.contains { !bundles[$0].isOnWatch }
    return bundle.isOnWatch == isStoredOnPhone
  }

  /// That what others store gets to this target, where it has a store of its own.
  private func arrival(of item: ItemIndex) -> [Claim] {
    let writers: [Int] = access.writers(of: item)
    guard writers != [position] else { return [] }
    if comesFromOtherDevice(item) { return [crossing(of: item)] }
    let stored: [ItemIndex] =
      writers.isEmpty ? [item] : writers.map { defaults.copy(of: item, in: $0) }
    let elsewhere: [ItemIndex] = stored.filter {
      defaults.items[$0].suite != defaults.items[own(item)].suite
    }
    guard let set: ItemIndex = elsewhere.first, bundle.name != nil || elsewhere == stored else {
      return []
    }
    let read: ScriptedStep = ScriptedStep(.call(.read, own(item)), expecting: .success)
    return [
      .property(
        Property(.always, .constant(true), given: .both(runs, .item(.alive, set)), after: [read]))
    ]
  }
}
