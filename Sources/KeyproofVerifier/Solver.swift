import KeyproofChecking
import KeyproofProblems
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
    let problems: [Problem] = all.uniqued()
    let plan: ExplorerPlan = ExplorerPlan(
      options.engine == .z3 ? [] : problems, reduces: options.reduces)
    // In the order of the problems, so that a run that is stopped has finished the first ones.
    let searches: [Int: [Int]] = Dictionary(grouping: plan.tasks.indices) {
      plan.tasks[$0].firstProblem
    }
    let jobs: [Job] = problems.indices.flatMap { problem in
      (options.engine == .explorer ? [] : [Job.prove(problem: problem)])
        + (searches[problem] ?? []).map(Job.search)
    }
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
          case .search(let task): .search(plan.tasks[task].run(limits: options.searchLimits))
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

  package subscript(problem: Problem) -> Answers { answers[problem] ?? Answers() }
}
