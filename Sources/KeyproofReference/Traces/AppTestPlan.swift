import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage

/// A counterexample's steps, with who takes each when an app's own code stands in for the policy.
package struct AppTestPlan: Sendable {
  /// A piece of the app that the user supplies, for the item or target of that name.
  package enum Hook: Hashable, Sendable {
    case store(String)
    case read(String)
    case delete(String)
    case run(String)
    case discards(String)
  }

  package enum Action: Equatable, Sendable {
    /// It happens to the phone, or someone other than the app makes the call.
    case direct
    case store(ItemIndex)
    case read(ItemIndex)
    case delete(ItemIndex)
    /// The user proves themselves to the context that the app keeps for this item.
    case authenticate(ItemIndex)
    /// The failing read that sets a reaction off. The app's code takes it from there.
    case react
    /// What the faulty code did in that reaction.
    case skip
  }

  /// Why the stand-ins cannot play a counterexample.
  package struct Misfit: Error, CustomStringConvertible {
    package let description: String
  }

  package let scenario: Scenario
  package let violation: Scenario.Violation
  /// The positions of the claim's own steps. It is judged from the first on.
  package let claimed: Range<Int>
  /// One for each step that is taken. A last call that only shows the violation has none.
  package private(set) var actions: [Action] = []

  package init(_ scenario: Scenario, _ violation: Scenario.Violation) throws(Misfit) {
    (self.scenario, self.violation) = (scenario, violation)
    let steps: [Step] = scenario.steps.map(\.step)
    let sets: WorldSets = WorldSets()
    guard let world: [Bool] = sets.likeliestWorld(in: sets.universe(of: scenario.circumstances)),
      let start: Int = History(
        steps, items: scenario.items, setup: scenario.setup, on: Platform(world: world)
      ).moment(breaking: violation.claim, owner: violation.owner)
    else { throw Misfit(description: "its steps do not break its promise; see 'keyproof replay'") }
    claimed = start..<start + violation.claim.steps.count
    let goesOn: Bool = violation.claim.thief != nil || violation.claim.followsSecret
    var thief: Adversary?
    for (position, step) in steps.prefix(goesOn ? steps.count : claimed.upperBound).enumerated() {
      if case .steal(let adversary) = step { thief = adversary }
      actions.append(action(for: step, at: position, thief: thief))
    }
    try requireFit()
  }

  package var reaction: Reaction? {
    if case .reaction(let reaction) = violation.claim { reaction } else { nil }
  }

  /// The code that a reaction's test runs.
  package var reactionHook: Hook? {
    let target: String = violation.target ?? violation.id
    return reaction.map { $0.spared == nil ? .discards(target) : .run(target) }
  }

  /// The item whose failed read sets the reaction off.
  package var reactionTrigger: Item? {
    actions.firstIndex(of: .react).flatMap { scenario.steps[$0].step.item }.map {
      scenario.items[$0]
    }
  }

  /// The items that the test reads back, to tell what became of them.
  package var readItems: [ItemIndex] {
    let claim: Claim = violation.claim
    let read: [ItemIndex] = scenario.items.indices.filter {
      actions.contains(.read($0)) || actions.contains(.authenticate($0))
    }
    return (claim.ownItems + claim.conditions.flatMap(\.items) + read).uniqued()
  }

  private var storedItems: [ItemIndex] {
    violation.claim.ownItems
      + scenario.items.indices.filter {
        actions.contains(.store($0)) || actions.contains(.authenticate($0))
      }
  }

  package var hooks: [Hook] {
    let all: [Hook?] = scenario.items.enumerated().flatMap { index, item in
      [
        storedItems.contains(index) ? Hook.store(item.name) : nil,
        readItems.contains(index) ? Hook.read(item.name) : nil,
        actions.contains(.delete(index)) ? Hook.delete(item.name) : nil,
      ]
    }
    return (all + [reactionHook]).compactMap { $0 }
  }

  private func action(for step: Step, at position: Int, thief: Adversary?) -> Action {
    if reaction != nil, claimed.contains(position) {
      if actions.contains(.react) { return step.isCall || step == .discard ? .skip : .direct }
      if step.itemCall?.usesSecret == true || step.policy != nil { return .react }
    }
    if case .evaluate(_, let options) = step, thief == nil, position < claimed.lowerBound,
      let keeper: ItemIndex = scenario.items.firstIndex(where: { item in
        item.settings.keepsContext && item.name == options.context.map { scenario.contexts[$0] }
      })
    {
      return .authenticate(keeper)
    }
    guard case .call(let call, let item, let options) = step, !options.isOtherApp else {
      return .direct
    }
    if let thief: Adversary {
      return thief.reach == .screens && call.usesSecret ? .read(item) : .direct
    }
    // Any other option makes it a call that the app's own code does not make.
    let isApps: Bool = Set(options.givenKeys).isSubset(of: [.user, .context, .match])
    switch call {
    case .add, .update, .write: return .store(item)
    case .read, .sign: return isApps ? .read(item) : .direct
    case .delete: return isApps ? .delete(item) : .direct
    case .find, .open, .close: return .direct
    }
  }

  private func requireFit() throws(Misfit) {
    let used: [ItemIndex] = scenario.steps.compactMap(\.step.item) + violation.claim.items
    for item in used.map({ scenario.items[$0] }) {
      if let lack: String = item.lackOfStandIns {
        throw Misfit(description: "\(item.name.cited) \(lack)")
      }
    }
    if violation.claim.steps.contains(where: \.step.isTheft) {
      throw Misfit(description: "its promise has 'steal' among its own steps")
    }
    if reaction != nil,
      violation.claim.steps.contains(where: { $0.step.options?.isOtherApp == true })
    {
      throw Misfit(description: "it is about a target's entitlements, and not about code")
    }
    if hooks.isEmpty { throw Misfit(description: "the app makes no call in it") }
    if reaction != nil, !actions.contains(.react) {
      throw Misfit(description: "its reaction follows no read")
    }
  }
}

extension Item {
  /// What the stand-ins lack for it, as the rest of a sentence.
  fileprivate var lackOfStandIns: String? {
    switch settings.kind {
    case .certificate, .secureEnclaveKey, .file, .appAttestKey:
      "is \(settings.kind.withArticle), which the stand-ins cannot store"
    case .userDefaults:
      service == nil ? nil : "is an extension's own default, and the stand-ins have one suite"
    case .genericPassword, .internetPassword, .key, .sharedWebCredential:
      settings.isEntitled ? nil : "lacks an entitlement, which is no matter of code"
    }
  }
}

extension AppTestPlan.Hook {
  /// The start of the line that supplies it.
  package var call: String {
    let (method, name): (String, String) =
      switch self {
      case .store(let item): ("store", item)
      case .read(let item): ("read", item)
      case .delete(let item): ("delete", item)
      case .run(let target): ("run", target)
      case .discards(let target): ("discards", target)
      }
    return "app.\(method)(\(name.debugDescription.printable))"
  }

  /// That line, for the user to complete.
  package var template: String {
    switch self {
    case .store: "\(call) { secret in <#store the String#> }"
    case .read: "\(call) { <#return what is stored, or nil#> }"
    case .delete: "\(call) { <#delete it#> }"
    case .run: "\(call) { <#run the code that reads, with all that it does on a failure#> }"
    case .discards: "\(call) { <#run the code that reads; return whether it signed out#> }"
    }
  }
}
