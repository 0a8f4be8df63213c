import KeyproofATSReference
import KeyproofDocuments
import KeyproofLanguage

extension GeneratedTest {
  /// The test for the counterexample in `file`. Without a form, it tests the policy if one is named.
  package init(
    _ counterexample: TransportCounterexample, file: String, form: TestForm?, overrides: Overrides,
    in folder: OutputFolder
  ) throws(DocumentError) {
    switch (form, counterexample.policy) {
    case (.refutation, _), (nil, nil): self.init(pinning: counterexample)
    case (.invariant, _), (.app, _):
      throw DocumentError(
        "a transport counterexample has no '\(form?.rawValue ?? "")' form", file: file)
    case (.policy, nil):
      throw DocumentError("'violates' names no 'policy' for the test to load", file: file)
    case (_, let name?):
      let path: String = InputFile.path(name, relativeTo: file)
      let policy: TransportPolicy
      do { policy = try TransportPolicy.load(path: path, overrides: overrides) } catch {
        throw DocumentError(
          "its policy does not load; mend that, or pass '--form refutation'\n\(error)", file: file)
      }
      self.init(
        counterexample, policy: folder.relativePath(to: path),
        options: Self.options(covering: counterexample.world, in: policy.circumstances, overrides))
    }
  }

  private init(pinning counterexample: TransportCounterexample) {
    var embedded: TransportCounterexample = counterexample
    embedded.policy = nil
    self.init(
      subject: embedded.id, variant: TestForm.refutation.rawValue, verb: "IsRefuted",
      comments: ["Passes for as long as this connection breaks the promise under `violates`."],
      body: SwiftText.call(
        "let counterexample = AppTransportCounterexample", [.block(embedded.yaml)])
        + ["try counterexample.checkViolated()"])
  }

  private init(
    _ counterexample: TransportCounterexample, policy path: String, options: [SwiftText.Argument]
  ) {
    let check: [SwiftText.Argument] = [
      .value(label: nil, SwiftText.literal(counterexample.id)),
      .value(label: "replaying", SwiftText.literal(counterexample.request.yaml)),
    ]
    self.init(
      subject: counterexample.id, variant: path, verb: "Holds",
      comments: [
        "Found: \(counterexample.replay().text)",
        "Fails until the Info.plist or the policy is mended, and if the mistake returns.",
      ],
      body: SwiftText.call(
        "let policy = AppTransportPolicy", [.value(label: nil, SwiftText.literal(path))] + options)
        + SwiftText.call("try policy.checkResult", check))
  }

  /// A violation that `verify` found under its own options would otherwise be green from the start.
  private static func options(
    covering world: TransportWorld, in checked: TransportCircumstances, _ overrides: Overrides
  ) -> [SwiftText.Argument] {
    var options: [SwiftText.Argument] = []
    let releases: ClosedRange<Release> =
      min(
        checked.releases.lowerBound, world.release)...max(
        checked.releases.upperBound, world.release)
    if overrides.releases != nil || releases != checked.releases {
      options.append(.value(label: "ios", SwiftText.literal(releases.text)))
    }
    let needsDisputed: Bool = world.assumptions.contains {
      checked.pinned[$0] == nil && checked.answer(to: $0) == false
    }
    if overrides.opensDisputed || needsDisputed {
      options.append(.value(label: "allAssumptions", "true"))
    }
    return options
  }
}
