import KeyproofDocuments
import KeyproofLanguage

/// What a test of a Keychain counterexample checks.
package enum TestForm: String, CaseIterable, Sendable {
  /// The promise holds in the policy file, as that is when the test runs.
  case policy
  /// The embedded steps still break the embedded promise.
  case refutation
  /// The embedded promise holds: the counterexample came from a fault in the model.
  case invariant
  /// The app's own code keeps the promise on these steps.
  case app
}

extension GeneratedTest {
  /// `overrides` are the options that `verify` was given; only the `policy` form uses them.
  package init(
    _ counterexample: Scenario, form: TestForm, overrides: Overrides, in folder: OutputFolder
  ) throws(DocumentError) {
    guard let violation: Scenario.Violation = counterexample.violation else {
      throw DocumentError(
        "this is no counterexample, for it lacks 'violates'; 'keyproof verify --counterexamples' writes them",
        file: counterexample.file)
    }
    guard form != .policy else {
      self = try PolicyLink(violation, in: counterexample, overrides: overrides).test(in: folder)
      return
    }
    guard form != .app else {
      self = try GeneratedTest(ofAppOn: counterexample, violation)
      return
    }
    let isPinned: Bool = form == .refutation
    self.init(
      subject: violation.id, variant: form.rawValue, verb: isPinned ? "IsRefuted" : "Holds",
      comments: counterexample.finding + [
        isPinned
          ? "Passes for as long as these steps break the promise under `violates`."
          : "Passes if neither these steps nor any others break the promise under `violates`."
      ],
      body: SwiftText.call(
        "let counterexample = KeychainCounterexample", [.block(counterexample.standingAlone.yaml)])
        + ["try counterexample.\(isPinned ? "checkViolated" : "checkHolds")()"])
  }
}

/// A counterexample, and the policy that it came from.
private struct PolicyLink {
  private let scenario: Scenario
  private let violation: Scenario.Violation
  private let policy: Policy
  private var overrides: Overrides

  init(_ violation: Scenario.Violation, in scenario: Scenario, overrides: Overrides)
    throws(DocumentError)
  {
    guard let path: String = violation.policy else {
      throw DocumentError("'violates' names no 'policy' for the test to load", file: scenario.file)
    }
    do {
      policy = try Policy.load(
        path: InputFile.path(path, relativeTo: scenario.file), overrides: overrides)
    } catch {
      throw DocumentError(
        "its policy does not load; mend that, or pass '--form refutation'\n\(error)",
        file: scenario.file)
    }
    self.scenario = scenario
    self.violation = violation
    self.overrides = overrides
    coverCounterexample()
  }

  func test(in folder: OutputFolder) -> GeneratedTest {
    let path: String = folder.relativePath(to: policy.file)
    let steps: SwiftText.Argument = .list(
      label: "replaying", scenario.steps.map { SwiftText.literal($0.step.text(scenario.names)) })
    let check: [String] =
      if let (item, key) = itemAndKey {
        SwiftText.call(
          "try policy.checkPromises",
          [
            .value(label: "of", SwiftText.literal(item)),
            .value(label: "key", SwiftText.literal(key)), steps,
          ])
      } else {
        SwiftText.call(
          "try policy.checkResult", [.value(label: nil, SwiftText.literal(violation.id)), steps])
      }
    return GeneratedTest(
      subject: violation.id, variant: path, verb: "Holds",
      comments: scenario.finding + [
        "Fails until the policy is mended, and if the mistake returns."
      ],
      body: SwiftText.call(
        "let policy = KeychainPolicy", [.value(label: nil, SwiftText.literal(path))] + options)
        + check)
  }

  /// Set for a promise under an item's `expect`, whose id changes whenever its text does.
  private var itemAndKey: (item: String, key: String)? {
    guard case .promise(let promise, let index, _) = violation.claim else { return nil }
    let item: String = scenario.items[index].name
    let current: Requirement? = policy.requirements.first { $0.id == violation.id }
    let isOwn: Bool =
      current.map { $0.item != nil && $0.origin == nil }
      ?? violation.id.utf8.starts(with: "\(item)/\(promise.key)/".utf8)
    return isOwn ? (item, promise.key) : nil
  }

  private var options: [SwiftText.Argument] {
    var options: [SwiftText.Argument] = []
    if let releases: ClosedRange<Release> = overrides.releases {
      options.append(.value(label: "ios", SwiftText.literal(releases.text)))
    }
    let pins: [String] = Assumption.allCases.compactMap { assumption in
      overrides.assumptions[assumption].map { "\(SwiftText.literal(assumption.name)): \($0)" }
    }
    if !pins.isEmpty { options.append(.list(label: "assume", pins)) }
    if overrides.opensDisputed { options.append(.value(label: "allAssumptions", "true")) }
    return options
  }

  /// A violation that `verify` found under its own options would otherwise be green from the start.
  private mutating func coverCounterexample() {
    let checked: Circumstances = policy.circumstances
    let found: ClosedRange<Release> = scenario.circumstances.releases
    if !checked.releases.overlaps(found) {
      let first: Release = min(checked.releases.lowerBound, found.lowerBound)
      overrides.releases = first...max(checked.releases.upperBound, found.upperBound)
    }
    for (assumption, value) in scenario.circumstances.pinned
    where checked.answer(to: .assumption(assumption)) == !value {
      overrides.assumptions[assumption] = value
    }
  }
}

extension Scenario {
  var finding: [String] { title.map { ["Found: \($0)"] } ?? [] }

  /// As a test embeds it.
  var standingAlone: Scenario {
    var embedded: Scenario = self
    embedded.violation?.policy = nil
    embedded.title = nil
    return embedded
  }
}
