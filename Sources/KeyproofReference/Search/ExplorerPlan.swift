import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage

/// The explorer engine: turns problems into searches, and the searches' results into answers.
package struct ExplorerPlan: Sendable {
  /// A problem, or one of its placements, or one class of its `for-any` settings.
  private struct Part: Sendable {
    let task: Int
    let claim: Int
    let settings: ItemSettings?
    let placement: Int
  }

  private struct TaskKey: Hashable {
    let setting: KeychainModel.Setting
    let circumstances: Circumstances
  }

  /// `for-any` settings that neither the reference nor the claim can tell apart.
  private struct SettingsClass: Hashable {
    let behaviour: ItemSettings.Behaviour
    let answers: [Bool]
    let since: Milestone?
  }

  package private(set) var tasks: [SearchTask] = []
  private let problems: [Problem]
  private let reduces: Bool
  private var parts: [[Part]] = []

  package init(_ problems: [Problem], reduces: Bool = true) {
    self.problems = problems
    self.reduces = reduces
    var positions: [TaskKey: Int] = [:]
    for (index, problem) in problems.enumerated() {
      let placed: [Problem] = problem.excess == nil ? problem.placedProblems : []
      let all: [(Problem, ItemSettings?, Int)] = placed.enumerated().flatMap { placement, problem in
        instances(of: problem).map { ($0, $1, placement) }
      }
      parts.append(
        all.map { instance, settings, placement in
          var setting: KeychainModel.Setting = KeychainModel.Setting(
            instance, reduces: reduces)
          let adversaries: [Adversary] = setting.scope.adversaries
          setting.scope.adversaries = []
          let key: TaskKey = TaskKey(setting: setting, circumstances: instance.circumstances)
          let task: Int = positions[key] ?? tasks.count
          if task == tasks.count {
            positions[key] = task
            tasks.append(
              SearchTask(setting: setting, circumstances: key.circumstances, firstProblem: index))
          }
          tasks[task].setting.scope.adversaries =
            (tasks[task].setting.scope.adversaries + adversaries).uniqued()
          let claim: Int =
            tasks[task].claims.firstIndex(of: instance.claim) ?? tasks[task].claims.count
          if claim == tasks[task].claims.count { tasks[task].claims.append(instance.claim) }
          return Part(task: task, claim: claim, settings: settings, placement: placement)
        })
    }
  }

  /// The claims of `tasks` that together decide a problem.
  package func claims(of problem: Int) -> [(task: Int, claim: Int)] {
    parts[problem].map { ($0.task, $0.claim) }
  }

  /// Runs every search on this thread, and answers every problem.
  package func answers(limits: SearchLimits = SearchLimits()) -> [KeychainAnswer] {
    answersAndWork(limits: limits).answers
  }

  /// The same, with the work of all the searches.
  package func answersAndWork(limits: SearchLimits) -> (answers: [KeychainAnswer], work: Int) {
    let results: [SearchTask.Result] = tasks.map { $0.run(limits: limits, counts: false) }
    return (
      problems.indices.map { answer(to: $0, from: results) }, results.reduce(0) { $0 + $1.work }
    )
  }

  /// For each problem, every world in which its claim is broken; nil if a limit ended a search.
  package func breakingWorlds(_ options: VerifierOptions) -> [[WorldConstraint]?] {
    let found: [[[WorldConstraint]]?] = WorkPool.map(count: tasks.count, threads: options.jobs) {
      { tasks[$0].breakingWorlds(limits: options.searchLimits) }
    }
    return problems.indices.map { problem in
      let all: [[WorldConstraint]] = parts[problem].compactMap { found[$0.task]?[$0.claim] }
      return problems[problem].excess == nil && all.count == parts[problem].count
        ? all.flatMap { $0 } : nil
    }
  }

  /// `results` holds one result for each of `tasks`.
  package func answer(to problem: Int, from results: [SearchTask.Result]) -> KeychainAnswer {
    if let excess: String = problems[problem].excess { return .undecided(reason: excess) }
    let parts: [Part] = parts[problem]
    func evidence(_ part: Part) -> SearchTask.Evidence { results[part.task].evidence[part.claim] }
    func nearest(_ kind: KeyPath<SearchTask.Evidence, SearchTask.NearestState?>) -> Trace? {
      let found: [(part: Part, state: SearchTask.NearestState)] = parts.compactMap { part in
        evidence(part)[keyPath: kind].map { (part, $0) }
      }
      return found.min { $0.state.depth < $1.state.depth }.map { part, state in
        Trace(
          steps: state.steps, world: state.world,
          settings: part.settings, placement: part.placement)
      }
    }

    let isPossibility: Bool = problems[problem].claim.isPossibility
    if !isPossibility, let trace: Trace = nearest(\.target) { return .violated(trace) }
    if let obstacle: String = parts.lazy.compactMap({ results[$0.task].ending.obstacle }).first {
      return .undecided(
        reason: obstacle + (reduces ? "" : ". Without --no-reduce its search is smaller"))
    }

    let selected: [Part] = parts.filter { !evidence($0).premiseWorlds.isEmpty }
    if let part: Part = selected.first(where: { !evidence($0).worldsWithoutTarget.isEmpty }) {
      return .impossible(
        ProofDetails(worlds: evidence(part).worldsWithoutTarget, settings: part.settings))
    }
    guard let witness: Trace = nearest(isPossibility ? \.target : \.premise) else {
      return .vacuous
    }
    return .proved(
      ProofDetails(
        witness: witness, worlds: selected.flatMap { evidence($0).premiseWorlds }.uniqued()))
  }

  /// The problems with fixed settings that together make up one, each with settings that it stands for.
  private func instances(of problem: Problem) -> [(Problem, ItemSettings?)] {
    guard let anyItem: ItemIndex = problem.anyItem else { return [(problem, nil)] }
    let tests: [SettingTest] = problem.claim.conditions.flatMap(\.atoms).compactMap {
      if case .setting(let test, anyItem) = $0 { test } else { nil }
    }
    let kindsDiffer: Bool = problem.observations.contains(.itemKinds)
    var standIns: [ItemSettings.Behaviour: ItemSettings] = [:]
    var seen: Set<SettingsClass> = []
    var instances: [(Problem, ItemSettings?)] = []
    for settings: ItemSettings in ItemSettings.allValid {
      let behaviour: ItemSettings.Behaviour = settings.behaviour(whereKindsDiffer: kindsDiffer)
      let standIn: ItemSettings = standIns[behaviour] ?? settings
      standIns[behaviour] = standIn
      let key: SettingsClass = SettingsClass(
        behaviour: behaviour, answers: tests.map { $0.holds(of: settings) }, since: settings.since)
      guard seen.insert(key).inserted || !reduces,
        let circumstances: Circumstances = problem.circumstances.limited(from: settings.since)
      else { continue }
      var instance: Problem = problem.instance(with: reduces ? standIn : settings)
      instance.circumstances = circumstances
      instance.claim = problem.claim.mapped(conditions: { condition in
        condition.replacingAtoms { atom in
          if case .setting(let test, anyItem) = atom {
            .constant(test.holds(of: settings))
          } else {
            atom
          }
        }
      })
      // The first condition is the `given`, without which nothing is claimed.
      if instance.claim.conditions[0] != .constant(false) { instances.append((instance, settings)) }
    }
    return instances
  }
}

extension Circumstances {
  /// Only the releases from a milestone on; nil if there are none.
  package func limited(from milestone: Milestone?) -> Circumstances? {
    guard let first: Release = milestone?.release, first > releases.lowerBound else { return self }
    guard first <= releases.upperBound else { return nil }
    return Circumstances(
      releases: first...releases.upperBound, pinned: pinned, opensDisputed: opensDisputed)
  }
}

extension Problem {
  /// The most rows, and the most phones and backups of written steps, that one problem may have.
  package static let widest: Int = 64

  /// Why no engine should try it; nil if they can. Both need memory in the square of its width.
  package var excess: String? {
    if catalog.rowCount > Self.widest {
      return "it depends on \(catalog.rowCount) items at once, and the limit is \(Self.widest)"
    }
    let scope: Scope = Scope(steps: claim.steps.map(\.step))
    let kept: Int = scope.scriptPhoneSlots + scope.scriptBackupSlots
    return kept > Self.widest
      ? "its steps keep \(kept) phones and backups, and the limit is \(Self.widest)" : nil
  }
}
