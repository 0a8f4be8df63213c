import KeyproofCore
import KeyproofLanguage
import KeyproofReference

/// A policy's problems as models for Spin: one for each search that the explorer would make, or
/// without `reduces` one for them all.
package struct PromelaExport {
  package struct Refusal: Error, CustomStringConvertible {
    package let description: String
  }

  /// The most searches in one file, and the most files.
  private static let mostSearches: (joined: Int, apart: Int) = (32, 5000)

  private let plan: ExplorerPlan
  /// The searches of each model.
  private let groups: [[Int]]
  /// For each search and each of its claims, the results that rest on it.
  private var ids: [[[String]]]

  package var modelCount: Int { groups.count }

  package init(_ policy: Policy, reduces: Bool) throws(Refusal) {
    let slicer: Slicer = Slicer(policy, reduces: reduces)
    var problems: [Problem] = []
    var askers: [Problem: [String]] = [:]
    for requirement: Requirement in policy.checkedRequirements {
      for claim: Claim in requirement.claims {
        let problem: Problem = slicer.slice(claim, anyItemName: requirement.anyItemName).problem
        if let excess: String = problem.excess {
          throw Refusal(description: "cannot export \(requirement.id.cited): \(excess)")
        }
        if askers[problem] == nil { problems.append(problem) }
        askers[problem, default: []].append(requirement.id)
      }
    }
    let plan: ExplorerPlan = ExplorerPlan(problems, reduces: reduces)
    let most: Int = reduces ? Self.mostSearches.apart : Self.mostSearches.joined
    guard plan.tasks.count <= most else {
      throw Refusal(
        description:
          "cannot export \(plan.tasks.count) searches: the limit is \(most)"
          + (reduces ? "" : " with --no-reduce"))
    }
    self.plan = plan
    groups =
      reduces || plan.tasks.isEmpty ? plan.tasks.indices.map { [$0] } : [Array(plan.tasks.indices)]
    ids = plan.tasks.map { $0.claims.map { _ in [] } }
    for (index, problem) in problems.enumerated() {
      for (task, claim) in plan.claims(of: index) { ids[task][claim] += askers[problem] ?? [] }
    }
  }

  /// The first line of every model of this policy file.
  package static func marker(for file: String) -> String {
    "/* keyproof model for \(file.commented) */\n"
  }

  /// The results that rest on a model.
  package func results(of model: Int) -> [String] {
    groups[model].flatMap { ids[$0].joined() }.uniqued()
  }

  package func text(of model: Int) -> String {
    let body: PromelaModel = PromelaModel(groups[model].map { Machine(plan.tasks[$0]) })
    let claims: [String] = groups[model].flatMap { ids[$0] }.enumerated().flatMap { claim in
      claim.element.uniqued().map { " * claim \(claim.offset + 1): \($0.commented)\n" }
    }
    return """
      /*
       * spin -a FILE && cc -O3 -DSAFETY -DBFS -o pan pan.c && ./pan -c0
       *
       * The assertion on broken_N fails if claim N is violated. With spin -DWITNESSES, the one on
       * premise_N fails if it is not vacuous, and the one on possible_N if a `possible` is borne
       * out on some release and under some assumptions.
       *
      \(claims.joined()) */

      \(body.text)
      """
  }
}
