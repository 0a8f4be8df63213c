import KeyproofCore
import KeyproofLanguage
import KeyproofReference

/// A trace that broke a part of a demand, to be tried with other settings of its item.
struct BreakingTrace: Hashable, Sendable {
  /// With default settings in place of the item's own, so that unlike items share it.
  private let part: Demand.Part
  private let trace: Trace

  init(_ trace: Trace, breaking part: Demand.Part) {
    var (closed, plain): (Trace, Demand.Part) = (trace, part)
    // A theft or a failed erasure shows only once the secret is read.
    if let item: ItemIndex = part.problem.claim.subject {
      closed.steps.append(.call(part.problem.catalog.entries[item].settings.kind.use, item))
    }
    if part.mates.isEmpty { plain.problem = part.problem(with: ItemSettings()) }
    (self.trace, self.part) = (closed, plain)
  }

  func holds(against settings: ItemSettings) -> Bool {
    part.problem(with: settings).isBroken(by: trace)
  }
}

extension Problem {
  func isBroken(by trace: Trace) -> Bool {
    History(trace.steps, catalog: placed(trace.placement).catalog, on: Platform(world: trace.world))
      .breaks(claim, owner: owner)
  }
}
