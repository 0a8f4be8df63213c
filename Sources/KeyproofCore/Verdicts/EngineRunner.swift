import Synchronization

/// The explorer's work on a list of problems. Several problems may share a search.
package struct SearchPlan<Found: Sendable, Proof: Sendable, Example: Sendable>: Sendable {
  package typealias Run =
    @Sendable (_ search: Int, _ bytes: Int) -> (Found, SearchSize)
  package typealias Reading = @Sendable (_ problem: Int, _ found: [Found]) -> Answer<Proof, Example>

  /// For each search, the first problem that needs it. In ascending order.
  fileprivate let firstProblems: [Int]
  fileprivate let run: Run
  fileprivate let answer: Reading

  /// `answer` is given what every search found.
  package init(firstProblems: [Int], run: @escaping Run, answer: @escaping Reading) {
    (self.firstProblems, self.run, self.answer) = (firstProblems, run, answer)
  }
}

package typealias SearchSize = (states: Int, transitions: Int)

/// Runs the chosen engines on lists of problems, on all threads, and adds up their work.
package struct EngineRunner {
  package let options: VerifierOptions
  package private(set) var statistics: Verification.Statistics = Verification.Statistics()

  package init(_ options: VerifierOptions) { self.options = options }

  /// `makePlan` is called only if the explorer runs. Each thread that Z3 runs on makes a prover.
  package mutating func answers<Problem: Sendable, Found, Proof, Example>(
    to problems: [Problem], makePlan: () -> SearchPlan<Found, Proof, Example>,
    makeProver: @escaping @Sendable () -> (Problem) -> Answer<Proof, Example>
  ) -> [EngineAnswers<Proof, Example>] {
    let plan: SearchPlan<Found, Proof, Example>? = options.engine == .z3 ? nil : makePlan()
    let searches: [Int] = plan?.firstProblems ?? []
    let jobs: [Job] = jobs(for: problems.count, searches: searches)
    // The searches that run at once share a quarter of the memory: a table that grows may double.
    // Past 8 GB, a search's edges could not be numbered.
    let bytes: Int = min(
      8 << 30, WorkPool.memoryBytes / 4 / max(1, min(options.jobs, searches.count)))
    let done: Counter = Counter()
    let products: [Product<Found, Proof, Example>] = WorkPool.map(
      count: jobs.count, threads: options.jobs
    ) { [options] in
      var prove: ((Problem) -> Answer<Proof, Example>)?
      return { index in
        let start: ContinuousClock.Instant = .now
        var product: Product<Found, Proof, Example> = Product()
        switch jobs[index] {
        case .search(let search): product.search = plan?.run(search, bytes)
        case .prove(let problem):
          prove = prove ?? makeProver()
          product.z3 = prove?(problems[problem])
        }
        options.onProgress(done.value.add(1, ordering: .relaxed).newValue, jobs.count)
        product.seconds = (.now - start) / .seconds(1)
        return product
      }
    }
    for product in products { count(product.search?.size, seconds: product.seconds) }
    let (found, z3): ([Found], [Answer<Proof, Example>]) = (
      products.compactMap(\.search?.found), products.compactMap(\.z3)
    )
    return WorkPool.map(count: problems.count, threads: options.jobs) {
      { EngineAnswers(explorer: plan?.answer($0, found), z3: z3.isEmpty ? nil : z3[$0]) }
    }
  }

  /// For problems that each have one small search of their own.
  package mutating func answers<Problem: Sendable, Proof, Example>(
    to problems: [Problem],
    search: @escaping @Sendable (Problem) -> (Answer<Proof, Example>, SearchSize),
    makeProver: @escaping @Sendable () -> (Problem) -> Answer<Proof, Example>
  ) -> [EngineAnswers<Proof, Example>] {
    let shouldStop: @Sendable () -> Bool = options.shouldStop
    let stopped: Answer<Proof, Example> = .undecided(reason: "it was stopped")
    let plan: SearchPlan<Answer<Proof, Example>, Proof, Example> = SearchPlan(
      firstProblems: Array(problems.indices),
      run: { index, _ in
        shouldStop() ? (stopped, (states: 0, transitions: 0)) : search(problems[index])
      },
      answer: { problem, found in found[problem] })
    let makeStoppable: @Sendable () -> (Problem) -> Answer<Proof, Example> = {
      let prove: (Problem) -> Answer<Proof, Example> = makeProver()
      return { shouldStop() ? stopped : prove($0) }
    }
    return answers(to: problems, makePlan: { plan }, makeProver: makeStoppable)
  }

  /// The results of this runner's problems, with the work that they took.
  package func verification(of results: [CheckResult]) -> Verification {
    var verification: Verification = Verification(engine: options.engine)
    (verification.results, verification.statistics) = (results, statistics)
    return verification
  }

  /// In the order of the problems, so that a run that is stopped has finished the first ones.
  private func jobs(for problemCount: Int, searches: [Int]) -> [Job] {
    let byProblem: [Int: [Int]] = Dictionary(grouping: searches.indices) { searches[$0] }
    return (0..<problemCount).flatMap { problem in
      (byProblem[problem] ?? []).map(Job.search)
        + (options.engine == .explorer ? [] : [Job.prove(problem)])
    }
  }

  /// A job with no size was Z3's.
  private mutating func count(_ size: SearchSize?, seconds: Double) {
    guard let size: SearchSize else {
      statistics.z3Seconds += seconds
      return
    }
    statistics.states = statistics.states.addingUpToMax(size.states)
    statistics.transitions = statistics.transitions.addingUpToMax(size.transitions)
    statistics.explorerSeconds += seconds
  }
}

private enum Job: Sendable {
  case search(Int)
  case prove(Int)
}

private struct Product<Found: Sendable, Proof: Sendable, Example: Sendable>: Sendable {
  var search: (found: Found, size: SearchSize)?
  var z3: Answer<Proof, Example>?
  var seconds: Double = 0
}

private final class Counter: Sendable {
  let value: Atomic<Int> = Atomic(0)
}
