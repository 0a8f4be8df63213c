import KeyproofCore
import KeyproofLanguage
import KeyproofReference
import KeyproofVerifier

/// One item, with all of its policy that bears on it. It is the first of `items`.
struct Subject: Sendable {
  typealias Verdicts = [Promise: CheckResult]

  let items: [Item]
  /// Equal for subjects that differ only in their names. Its claim means nothing.
  var shape: Problem

  init(_ index: ItemIndex, _ slicer: Slicer) {
    // No promise depends on more items than one about a thief does.
    let slice: Slice = slicer.slice(.promise(.safeFrom(.snatcher), of: index))
    (items, shape) = (slice.items, slice.problem)
  }

  var item: Item { items[0] }

  /// With these items in place of those that have their names.
  func replacing(_ changed: [Item]) -> Subject {
    Subject(0, Slicer(policy("", promising: []).replacing(changed)))
  }

  func problem(promising promise: Promise) -> Problem {
    Slicer(policy("", promising: [])).slice(.promise(promise, of: 0)).problem
  }

  /// Verifies promises about several subjects in one run.
  static func verify(_ questions: [(Subject, [Promise])], options: VerifierOptions) -> [Verdicts] {
    let policies: [Policy] = questions.enumerated().map { $1.0.policy("\($0)", promising: $1.1) }
    var verdicts: [Verdicts] = Array(repeating: [:], count: questions.count)
    for result: CheckResult in Verifier.verify(policies, options: options, gradesProofs: false)
      .results
    {
      guard let question: Int = Int(result.location.file), let promise: Int = Int(result.id) else {
        continue
      }
      verdicts[question][questions[question].1[promise]] = result
    }
    return verdicts
  }

  private func policy(_ name: String, promising promises: [Promise]) -> Policy {
    let place: SourceLocation = SourceLocation(file: name, line: 0, column: 0)
    var policy: Policy = Policy(file: name)
    (policy.items, policy.owner, policy.circumstances) = (items, shape.owner, shape.circumstances)
    policy.contexts = items.keptContextNames
    policy.itemLocations = items.map { _ in place }
    // Requirements of no item are checked even when iOS refuses the item.
    policy.requirements = promises.enumerated().map { index, promise in
      Requirement(
        id: "\(index)", item: nil, kind: promise.key, location: place,
        claims: [.promise(promise, of: 0)])
    }
    return policy
  }
}
