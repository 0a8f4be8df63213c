import KeyproofCore
import KeyproofLanguage
import KeyproofReference

/// Looks for the nearest settings of one item with which a broken promise holds, and all that holds
/// now still does.
struct MendSearch: Hashable, Sendable {
  struct Result: Hashable, Sendable {
    var settings: ItemSettings?
    /// Positions in `others`: a smallest set that no settings meet together with the goal. Empty if
    /// none meet the goal alone, and nil if no such set is known.
    var conflict: [Int]?
    /// Positions in `others` of those that are broken now, and that the settings mend as well.
    var alsoMends: [Int] = []

    var isDeprecated: Bool { settings?.ignoresPasscode == true }
  }

  /// Another requirement that depends on the item.
  enum Other: Hashable, Sendable {
    case proved(Demand)
    /// A target's, which is broken. It must go on holding wherever it does now.
    case partlyMet(Demand)
    /// Settings that mend it too come first.
    case broken(Demand)
  }

  /// Hints must stay quick. `suggest` has no such limit.
  private static let searchesPerRound: Int = 10

  let candidates: Candidates
  let goal: Demand
  /// It breaks the goal under the current settings.
  let trace: Trace?
  /// The part of the goal that it breaks.
  var brokenPart: Int = 0
  let others: [Other]

  /// The same search for the goal from first unlock on; nil unless it is about availability.
  var afterFirstUnlock: (search: MendSearch, promise: Promise)? {
    guard goal.parts.count == 1,
      case .promise(let promise, let item, _) = goal.parts[0].problem.claim,
      item == goal.parts[0].position, [.readable, .silent, .writable].contains(promise.parts.kind)
    else { return nil }
    let later: Demand = goal.narrowed(to: .afterFirstUnlock)
    guard case .promise(let narrower, _, _) = later.parts[0].problem.claim else { return nil }
    return (MendSearch(candidates: candidates, goal: later, trace: trace, others: others), narrower)
  }

  func run(_ explorer: RememberingExplorer) -> Result {
    let demands: [Demand] = others.map { $0.demand(explorer) } + [goal]
    let all: [ItemSettings] = explorer.byDistance(
      candidates, telling: demands.flatMap(\.settingTests))
    var sieve: Sieve = Sieve(demands, candidates: candidates, explorer: explorer)
    if let trace: Trace, goal.parts.indices.contains(brokenPart) {
      sieve.learn(trace, breaking: goal.parts[brokenPart])
    }
    let everything: [Int] = Array(demands.indices)
    let required: [Int] = everything.filter { $0 == others.count || !others[$0].isBroken }
    var result: Result = Result()
    for wanted: [Int] in [everything, required].uniqued() {
      (sieve.allowance, sieve.isIncomplete) = (Self.searchesPerRound, false)
      result.settings = sieve.first(of: all, meeting: wanted).first
      if result.settings != nil && (wanted == required || !result.isDeprecated) {
        result.alsoMends = wanted.filter { !required.contains($0) }
        break
      }
      guard result.settings == nil, !sieve.isIncomplete else { continue }
      sieve.allowance = 2 * Self.searchesPerRound
      let clash: [Int] = sieve.smallestConflict(among: wanted, over: all)
      let isKnown: Bool = !sieve.isIncomplete && clash.last == others.count
      result.conflict = isKnown ? clash.dropLast() : nil
    }
    return result
  }
}

extension MendSearch.Other {
  fileprivate var isBroken: Bool {
    if case .broken = self { true } else { false }
  }

  fileprivate func demand(_ explorer: RememberingExplorer) -> Demand {
    switch self {
    case .proved(let demand), .broken(let demand): return demand
    case .partlyMet(let demand):
      let guards: [DeviceWord] = [.afterFirstUnlock, .protectedDataAvailable, .foreground]
      let held: [Demand.Part] = demand.parts.compactMap { part in
        let narrower: [Demand.Part] = guards.flatMap {
          Demand(parts: [part]).narrowed(to: $0).parts
        }
        return ([part] + narrower).first {
          explorer.answers(to: [$0.problem])[0].verdict == .proved
        }
      }
      return Demand(parts: held)
    }
  }
}

extension Demand {
  fileprivate func narrowed(to word: DeviceWord) -> Demand {
    Demand(
      parts: parts.map { part in
        var narrower: Part = part
        narrower.problem.claim = part.problem.claim.narrowed(to: .device(word))
        return narrower
      })
  }
}
