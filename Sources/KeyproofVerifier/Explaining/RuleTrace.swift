import KeyproofCore
import KeyproofLanguage
import KeyproofProver
import KeyproofReference
import KeyproofRules

/// The rules that apply at each step of a run, in one world.
package struct RuleTrace {
  /// These say only that nothing stood in the way, or that nothing was there.
  private static let commonplaces: Set<String> = ["unlocked-class", "no-such-item"]

  private let rules: Specification
  private let steps: [Step]
  private let run: Run

  /// `circumstances` must leave nothing open.
  package init(_ steps: [Step], items: [Item], circumstances: Circumstances) {
    self.steps = steps
    rules = Specification(
      catalog: Catalog(items: items, steps: steps), scope: Scope(steps: steps),
      circumstances: circumstances)
    run = rules.run(steps.map { ScriptedStep($0) }, from: rules.initialState)
  }

  package init(_ counterexample: Counterexample) {
    let scenario: Scenario = counterexample.scenario
    self.init(
      scenario.steps.map(\.step), items: scenario.items,
      circumstances: scenario.circumstances.narrowed(to: counterexample.world))
  }

  /// What happened to the items on the way, then what gave the last call its status.
  package var decidingLastCall: [Rule] {
    var onItems: [Rule] = run.effects.flatMap { Self.applied(in: $0, as: .item) }
    // That a new finger counts explains nothing unless one was shown.
    if !onItems.contains(where: { $0.id == "biometry-accepted" }) {
      onItems.removeAll { $0.id == "any-finger-counts" }
    }
    let status: [Rule] = run.effects.last.map { Self.applied(in: $0, as: .status) } ?? []
    return (onItems + status.filter { onItems.isEmpty || !Self.commonplaces.contains($0.id) })
      .uniqued()
  }

  /// The rules that explain why a counterexample breaks its claim.
  package func deciding(_ claim: Claim) -> [Rule] {
    var deciding: [Rule] = decidingLastCall
    for item: ItemIndex in itemsUsed(by: claim) {
      let call: ItemCall = rules.catalog.entries[item].settings.kind.use
      let effect: Effect = rules.effect(ofAppsUse: call, of: item, in: run.end.withoutTheft)
      deciding +=
        Self.applied(in: effect, as: .item).filter { $0.id == "gate-comes-first" }
        + Self.applied(in: effect, as: .status)
    }
    return deciding.isEmpty
      ? run.effects.flatMap { Self.applied(in: $0, as: .device) }.uniqued() : deciding.uniqued()
  }

  /// The items whose use by the app decides the claim, and is not a step of its counterexample.
  private func itemsUsed(by claim: Claim) -> [ItemIndex] {
    switch claim {
    case .property(let property): property.condition.atoms.compactMap(\.itemRead).uniqued()
    case .promise(let promise, let item, _):
      switch promise {
      case .readable, .silent: rules.catalog.entries[item].settings.hasGate ? [item] : []
      case .unreadable, .writable, .survives, .lostBy, .erasedBy, .safeFrom, .needs: []
      }
    }
  }

  private static func applied(in effect: Effect, as role: Firing.Role) -> [Rule] {
    effect.firings.filter { $0.role == role && $0.condition.constant == true }.map(\.rule)
  }
}

extension Condition {
  /// The item, if this word is about what a read of it gives.
  var itemRead: ItemIndex? {
    switch self {
    case .item(.readable, let item), .status(let item, _): item
    case .item(.alive, _), .item(.inBackup, _), .item(.inCloud, _), .item(.onOriginalDevice, _),
      .constant, .device, .setting, .not, .and, .or, .implies, .iff:
      nil
    }
  }
}
