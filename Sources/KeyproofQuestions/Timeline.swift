import KeyproofCore
import KeyproofLanguage

/// Puts the clauses of a question in the order in which they happen.
struct Timeline {
  /// One thing that happens.
  private enum Moment: Equatable {
    case steps([ScriptedStep], isFormal: Bool)
    /// The copy is made, by whichever route is meant.
    case departure
    case arrival
  }

  private let clauses: [Clause]
  private let isAboutSurvival: Bool

  init(_ clauses: [Clause], isAboutSurvival: Bool) {
    (self.clauses, self.isAboutSurvival) = (clauses, isAboutSurvival)
  }

  /// Nil if some clause is an event.
  var condition: Condition? {
    var all: Condition = .constant(true)
    for (index, clause) in clauses.enumerated() {
      guard !isEvent(index), let state: Condition = clause.circumstance.state else { return nil }
      all = all.joined(with: clause.isNegated ? state.negated : state)
    }
    return all
  }

  /// One for each route and order that the clauses leave open.
  func histories() throws(Misreading) -> [[ScriptedStep]] {
    guard !clauses.isEmpty else { throw Misreading("it does not say what happens to the phone") }
    let states: [Clause] = clauses.indices.filter { !isEvent($0) }.map { clauses[$0] }
      .sorted { $0.circumstance.stage < $1.circumstance.stage }
    let stages: Set<Circumstance.Stage> = Set(states.map(\.circumstance.stage))
    guard !clauses.contains(where: \.isNegated),
      states.allSatisfy({ $0.circumstance.entry != nil }),
      stages.isDisjoint(with: [.firstUnlock, .unlocked]) || !stages.contains(.restarted),
      !stages.isSuperset(of: [.unlocked, .locked])
    else { throw Misreading("no steps lead to all that it says") }
    var found: [[ScriptedStep]] = []
    for order: [Moment] in try orders() {
      for route: MoveRoute? in try routes() {
        var script: StepList = StepList()
        for state: Clause in states where state.circumstance.stage < .event {
          script.enter(state.circumstance)
        }
        for moment: Moment in order {
          switch moment {
          case .steps(let steps, true): script.append(formal: steps)
          case .steps(let steps, false): script.append(steps.map(\.step))
          case .departure:
            script.append(route == .cloud && !arrives ? [.sync] : route?.departure ?? [])
          case .arrival: script.append(route?.arrival ?? [])
          }
        }
        for state: Clause in states where state.circumstance.stage > .event {
          script.enter(state.circumstance)
        }
        guard !script.steps.isEmpty else { throw Misreading("it names nothing that happens") }
        found.append(script.steps)
      }
    }
    return found.uniqued()
  }

  private func isEvent(_ index: Int) -> Bool {
    let clause: Clause = clauses[index]
    let meant: Circumstance = clause.circumstance
    guard meant.state != nil else { return true }
    let isSequel: Bool = !clause.links.isDisjoint(with: [.after, .then])
    // "After the first unlock" is a state, unless it is one of a series.
    let next: Clause? = clauses.dropFirst(index + 1).first
    if meant.stage == .firstUnlock {
      return clause.links.contains(.then) || next?.links.contains(.then) == true
        || next?.isListed == true && next?.circumstance.state == nil
    }
    if isSequel { return meant.event != nil || meant.stage != .restarted }
    guard meant.event != nil else { return false }
    if isAboutSurvival && clauses.count == 1 { return true }
    if index > 0 && clause.isListed && isEvent(index - 1) { return true }
    guard let next: Clause else { return false }
    let isTurn: Bool = meant.isLockOrUnlock && next.circumstance.isLockOrUnlock
    return next.links.contains(.then) || next.isListed && (next.circumstance.state == nil || isTurn)
      || next.circumstance.event?.first?.step.kind == .wait && next.links.isEmpty
  }

  private var routeClauses: [Int] {
    clauses.indices.filter { clauses[$0].circumstance.routes != nil }
  }

  /// Whoever asks whether an item survives a backup means the restore too. Not so "when I back up".
  private var arrives: Bool {
    let ways: [Circumstance] = routeClauses.map { clauses[$0].circumstance }
    return ways.contains(where: \.arrives) || isErased && !ways.isEmpty
      || isAboutSurvival && ways.count == clauses.count && allowedRoutes != [.cloud]
        && !clauses[0].links.contains(.when)
  }

  private var isErased: Bool {
    clauses.contains { $0.circumstance.event == [ScriptedStep(.erase)] }
  }

  private var allowedRoutes: [MoveRoute] {
    Narrowing.common(to: clauses.compactMap(\.circumstance.routes), among: MoveRoute.all)
  }

  private func routes() throws(Misreading) -> [MoveRoute?] {
    guard !routeClauses.isEmpty else { return [nil] }
    let all: [MoveRoute] = allowedRoutes
    guard !all.isEmpty else { throw Misreading("no way to another phone fits all that it says") }
    return isErased && all.contains(where: \.endsOnSamePhone) ? all.filter(\.endsOnSamePhone) : all
  }

  /// "A after B" puts B first. Where people use it the other way round too, both orders count.
  private func orders() throws(Misreading) -> [[Moment]] {
    let ways: [Int] = routeClauses
    let arrival: Int? = ways.last { clauses[$0].circumstance.arrives } ?? ways.last
    // Unless the question says when the backup is made, that is before all else.
    let departure: Int? = ways.first.flatMap { first in
      let isApart: Bool =
        !clauses[first].circumstance.arrives
        && clauses[first...(arrival ?? first)].dropFirst().contains {
          !$0.links.isDisjoint(with: [.then, .and, .comma])
        }
      return isApart || !arrives ? first : nil
    }
    let ownSteps: [ScriptedStep]? = ways.lazy.compactMap { clauses[$0].circumstance.event }.first
    var orders: [[Moment]] = [[]]
    for (index, clause) in clauses.enumerated() where isEvent(index) {
      let meant: Circumstance = clause.circumstance
      let moment: Moment
      if meant.routes == nil {
        let steps: [ScriptedStep]? =
          meant.event ?? (meant.stage == .firstUnlock ? [ScriptedStep(.unlock)] : nil)
        guard let steps: [ScriptedStep] else {
          throw Misreading("no steps lead to all that it says")
        }
        moment = .steps(steps, isFormal: meant.isFormal)
      } else if let ownSteps: [ScriptedStep], !arrives {
        guard index == arrival else { continue }
        moment = .steps(ownSteps, isFormal: false)
      } else if index == departure {
        moment = .departure
      } else {
        guard index == arrival, arrives else { continue }
        moment = .arrival
      }
      let isEarlier: Bool = clause.links == [.after]
      orders = orders.flatMap { order -> [[Moment]] in
        guard isEarlier, !order.isEmpty else { return [order + [moment]] }
        let mayBeLater: Bool =
          meant.stage == .unlocked || order.last == .arrival && !isAboutSurvival
        return [[moment] + order] + (mayBeLater ? [order + [moment]] : [])
      }
      guard orders.count <= Question.mostReadings else { throw Question.tooManyReadings }
    }
    return orders.map { departure == nil && arrives && !ways.isEmpty ? [.departure] + $0 : $0 }
  }
}

extension Condition {
  /// Both, as one chain with no brackets.
  func joined(with other: Condition) -> Condition {
    guard case .and(let left, let right) = other else {
      return self == other ? self : .both(self, other)
    }
    return joined(with: left).joined(with: right)
  }
}
