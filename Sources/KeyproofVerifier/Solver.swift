import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference
import Synchronization

/// Runs the chosen engines on a list of problems, on all threads. Equal problems are solved once.
package struct Solver {
  /// What each engine said of a problem; nil for one that was not asked.
  package struct Answers: Sendable {
    package var z3: Answer?
    package var explorer: Answer?
  }

  private enum Job: Sendable {
    case prove(problem: Int)
    case search(task: Int)
  }

  private enum Product: Sendable {
    case proof(problem: Int, Answer)
    case search(SearchTask.Result)
  }

  private final class Counter: Sendable {
    let value: Atomic<Int> = Atomic(0)
  }

  package private(set) var statistics: Verification.Statistics = Verification.Statistics()
  private var answers: [Problem: Answers] = [:]

  package init(_ all: [Problem], options: VerifierOptions) {
    let problems: [Problem] = all.filter { $0.excess == nil }.uniqued()
    let plan: ExplorerPlan = ExplorerPlan(
      options.engine == .z3 ? [] : problems, reduces: options.reduces)
    // In the order of the problems, so that a run that is stopped has finished the first ones.
    let searches: [Int: [Int]] = Dictionary(grouping: plan.tasks.indices) {
      plan.tasks[$0].firstProblem
    }
    let jobs: [Job] = problems.indices.flatMap { problem in
      (searches[problem] ?? []).map(Job.search)
        + (options.engine == .explorer ? [] : [Job.prove(problem: problem)])
    }
    let limits: SearchLimits = Self.limits(options, searches: plan.tasks.count)
    let threadsEach: Int = max(1, options.jobs / max(1, plan.tasks.count))
    let done: Counter = Counter()
    let products: [(product: Product, time: Duration)] = WorkPool.map(
      count: jobs.count, threads: options.jobs
    ) {
      let engine: Z3Engine = Z3Engine(options)
      return { index in
        let start: ContinuousClock.Instant = .now
        let product: Product =
          switch jobs[index] {
          case .prove(let problem): .proof(problem: problem, engine.answer(problems[problem]))
          case .search(let task):
            .search(plan.tasks[task].run(limits: limits, threads: threadsEach))
          }
        options.onProgress(done.value.add(1, ordering: .relaxed).newValue, jobs.count)
        return (product, .now - start)
      }
    }

    var results: [SearchTask.Result] = []
    for (product, time) in products {
      switch product {
      case .proof(let problem, let answer):
        answers[problems[problem], default: Answers()].z3 = answer
        statistics.z3Seconds += time / .seconds(1)
      case .search(let result):
        results.append(result)
        statistics.states += result.states
        statistics.transitions += result.transitions
        statistics.explorerSeconds += time / .seconds(1)
      }
    }
    guard options.engine != .z3 else { return }
    let explored: [Answer] = WorkPool.map(count: problems.count, threads: options.jobs) {
      [results] in
      { plan.answer(to: $0, from: results) }
    }
    for (problem, answer) in zip(problems, explored) {
      answers[problem, default: Answers()].explorer = answer
    }
  }

  package subscript(problem: Problem) -> Answers {
    guard let excess: String = problem.excess else { return answers[problem] ?? Answers() }
    return Answers(z3: .undecided(reason: excess), explorer: .undecided(reason: excess))
  }

  /// The searches that run at once share a quarter of the memory: a table that grows may double.
  private static func limits(_ options: VerifierOptions, searches: Int) -> SearchLimits {
    var limits: SearchLimits = options.searchLimits
    // Past 8 GB, a search's links could not be numbered.
    limits.maxBytes = min(8 << 30, WorkPool.memoryBytes / 4 / max(1, min(options.jobs, searches)))
    return limits
  }
}
