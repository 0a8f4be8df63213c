import KeyproofCore

/// Learns what a stage does at a control by running the model, for the views that states really have.
final class StageLearner {
  /// The cases of a stage that end at the same control, with the same label.
  struct Outcome {
    let control: Int?
    let label: Int?
    var relation: Diagram
  }

  private struct Knowledge {
    let reading: StageReading
    var outcomes: [Outcome] = []
    /// The views that `outcomes` covers; nil before the first run.
    var profile: Int?
    /// The parts that followed in any case.
    var followers: [Int] = []
  }

  /// The ways that one run can go, which have the same result.
  private struct Branch {
    /// Those of the first.
    let answers: WorldConstraint
    let result: StageResult
    var worlds: Worlds
  }

  /// Up to so many choices of views are run without asking which are alike.
  private static let fewChoices: Int = 16

  private let model: any FactoredModel
  private let oracle: Oracle
  private let universe: Worlds
  private let sets: WorldSets
  private let relations: Relations
  private let profiles: ViewProfiles
  private let budget: Budget
  private var known: [Knowledge] = []
  /// By stage and then by control, a position in `known`; -1 for none.
  private var positions: [[Int32]] = []
  private var outcomeCount: Int = 0
  /// By a result's `following`, and the follower's view and part.
  private var followings: [Int: [Relations.Case]] = [:]
  /// Those of the run in hand. They are kept here for their storage.
  private var chosen: [PartView] = []
  /// The chosen views, and all that are like them.
  private var standingFor: [PartView] = []
  private var branches: [Branch] = []
  private var cases: [Relations.Case] = []

  init(_ model: any FactoredModel, universe: Worlds, states: StateSets, budget: Budget) {
    (self.model, self.universe, self.budget) = (model, universe, budget)
    (oracle, sets) = (model.oracle, states.diagrams.sets)
    (relations, profiles) = (states.relations, states.profiles)
  }

  var bytes: Int {
    known.count * 2 * MemoryLayout<Knowledge>.stride + outcomeCount * MemoryLayout<Outcome>.stride
  }

  func readsNoPart(_ stage: Int, at control: Int) -> Bool {
    known[position(of: stage, at: control)].reading.parts.isEmpty
  }

  /// They cover every state of the set, which must not be empty.
  func outcomes(of stage: Int, at control: Int, for set: Diagram) throws(Exploration.Ending)
    -> [Outcome]
  {
    let index: Int = position(of: stage, at: control)
    let before: Int? = known[index].profile
    if before != nil && known[index].reading.parts.isEmpty && known[index].followers.isEmpty {
      return known[index].outcomes
    }
    let present: Int = profiles.profile(of: set, closeness: known[index].reading.closeness)
    let needed: Int = profiles.union(before ?? present, present)
    guard let before: Int, !profiles.differ(before, needed, in: known[index].followers) else {
      known[index].outcomes = []
      known[index].profile = nil
      return try learn(stage, at: control, into: index, covering: needed)
    }
    return profiles.differ(before, needed, in: known[index].reading.parts)
      ? try learn(stage, at: control, into: index, covering: needed) : known[index].outcomes
  }

  private func position(of stage: Int, at control: Int) -> Int {
    while positions.count <= stage { positions.append([]) }
    if positions[stage].count <= control {
      positions[stage] += repeatElement(-1, count: 2 * control + 64 - positions[stage].count)
    }
    if positions[stage][control] < 0 {
      positions[stage][control] = Int32(known.count)
      known.append(Knowledge(reading: model.reading(of: stage, at: control)))
    }
    return Int(positions[stage][control])
  }

  /// Runs the stage on each choice of views that it has not yet met.
  private func learn(_ stage: Int, at control: Int, into index: Int, covering profile: Int)
    throws(Exploration.Ending) -> [Outcome]
  {
    let parts: [Int] = known[index].reading.parts
    let old: Int? = known[index].profile
    func choices(_ counts: some Sequence<Int>) -> Int { counts.reduce(1) { min($0 * $1, 1 << 36) } }
    var choiceCount: Int = choices(
      parts.lazy.map { self.profiles.views(of: $0, in: profile).count })
    var alike: [[[Int32]]] = []
    if choiceCount > Self.fewChoices {
      alike = parts.map { part in
        profiles.views(of: part, in: profile).grouped {
          model.likeness(of: PartView(part: part, view: Int($0)), to: stage, at: control)
        }
      }
      choiceCount = choices(alike.map(\.count))
      try budget.check(storing: choiceCount)
    }
    for choice: Int in 0..<choiceCount {
      var (rest, isMet): (Int, Bool) = (choice, old != nil)
      chosen.removeAll(keepingCapacity: true)
      standingFor.removeAll(keepingCapacity: true)
      for (position, part) in parts.enumerated() {
        let all: [Int32] = profiles.views(of: part, in: profile)
        let count: Int = alike.isEmpty ? all.count : alike[position].count
        let views: ArraySlice<Int32> =
          alike.isEmpty ? all[rest % count...rest % count] : alike[position][rest % count][...]
        rest /= count
        chosen.append(PartView(part: part, view: Int(views[views.startIndex])))
        for view: Int32 in views { standingFor.append(PartView(part: part, view: Int(view))) }
        if isMet, let old: Int {
          isMet = views.allSatisfy(profiles.views(of: part, in: old).contains)
        }
      }
      if !isMet { try learn(stage, at: control, seeing: chosen, into: index, covering: profile) }
    }
    known[index].profile = profile
    return known[index].outcomes
  }

  private func learn(
    _ stage: Int, at control: Int, seeing views: [PartView], into index: Int, covering profile: Int
  ) throws(Exploration.Ending) {
    try budget.spendRun()
    let closeness: Closeness = known[index].reading.closeness
    branches.removeAll(keepingCapacity: true)
    oracle.forEachBranch {
      let result: StageResult = model.run(stage, at: control, seeing: views)
      guard result.control != nil || result.label != nil else { return }
      let worlds: Worlds = sets.worlds(agreeingWith: oracle.branch)
      if sets.intersection(worlds, universe).isEmpty { return }
      if let same: Int = branches.firstIndex(where: { $0.result.isKnownToEqual(result) }) {
        branches[same].worlds = sets.union(branches[same].worlds, worlds)
      } else {
        branches.append(Branch(answers: oracle.branch, result: result, worlds: worlds))
      }
    }
    for branch: Branch in branches {
      cases.removeAll(keepingCapacity: true)
      for seen: PartView in standingFor {
        cases.append((branch.result.arrow(from: seen, closeness: closeness), .all))
      }
      for (part, change) in branch.result.changes where !views.contains(where: { $0.part == part })
      {
        cases.append((Relations.Arrow(part: part, change: change), .all))
      }
      for part: Int in branch.result.followers {
        if !known[index].followers.contains(part) { known[index].followers.append(part) }
        for view: Int32 in profiles.views(of: part, in: profile) {
          let follower: Relations.Arrow = Relations.Arrow(
            part: part, view: view, closeness: closeness)
          for each in try cases(of: follower, in: branch, of: stage, at: control, seeing: views) {
            cases.append(each)
          }
        }
      }
      if !zip(cases, cases.dropFirst()).allSatisfy({ $0.arrow.part <= $1.arrow.part }) {
        cases.sort { $0.arrow.part < $1.arrow.part }
      }
      add(relations.relation(of: cases, in: branch.worlds), endingAs: branch.result, into: index)
    }
  }

  /// What one branch of a stage does to the values of a follower that the arrow starts from.
  private func cases(
    of follower: Relations.Arrow, in branch: Branch, of stage: Int, at control: Int,
    seeing read: [PartView]
  ) throws(Exploration.Ending) -> [Relations.Case] {
    let seen: PartView = PartView(part: follower.part, view: Int(follower.view ?? 0))
    let key: Int? = branch.result.following.map { ($0 << 24 | seen.view) << 8 | seen.part }
    if let key: Int, let found: [Relations.Case] = followings[key] { return found }
    try budget.spendRun()
    let open: WorldConstraint = oracle.fixed
    oracle.fixed = open.adding(branch.answers)
    defer { oracle.fixed = open }
    var (found, isIndependent): ([Relations.Case], Bool) = ([], true)
    oracle.forEachBranch {
      let result: StageResult = model.run(stage, at: control, seeing: read + [seen])
      if result.control != branch.result.control || result.label != branch.result.label {
        isIndependent = false
      }
      found.append(
        (
          result.arrow(from: seen, closeness: follower.closeness),
          sets.worlds(agreeingWith: oracle.branch)
        ))
    }
    guard isIndependent else { throw .modelAtFault }
    if let key: Int { followings[key] = found }
    return found
  }

  private func add(_ relation: Diagram, endingAs result: StageResult, into index: Int) {
    let same: Int? = known[index].outcomes.firstIndex {
      $0.control == result.control && $0.label == result.label
    }
    guard let same: Int else {
      outcomeCount += 1
      return known[index].outcomes.append(
        Outcome(control: result.control, label: result.label, relation: relation))
    }
    known[index].outcomes[same].relation = relations.diagrams.union(
      known[index].outcomes[same].relation, relation)
  }
}

extension StageResult {
  /// Without a `following`, two results may do different things to their followers.
  fileprivate func isKnownToEqual(_ other: StageResult) -> Bool {
    control == other.control && label == other.label && following == other.following
      && (following != nil || (followers.isEmpty && other.followers.isEmpty))
      && changes.elementsEqual(other.changes, by: ==)
  }

  fileprivate func arrow(from seen: PartView, closeness: Closeness) -> Relations.Arrow {
    Relations.Arrow(
      part: seen.part, view: Int32(seen.view), closeness: closeness,
      change: changes.first { $0.part == seen.part }?.change)
  }
}
