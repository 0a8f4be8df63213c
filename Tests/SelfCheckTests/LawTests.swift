import KeyproofLanguage
import KeyproofSelfCheck
import Testing

@Suite struct LawTests {
  @Test(arguments: [
    ("steps", 30), ("engines", 50), ("reductions", 40), ("walks", 50), ("proofs", 100),
    ("provisos", 100), ("read-back", 40), ("parsers", 40),
  ])
  func holds(law: String, runs: Int) throws {
    let report = Fuzzer(laws: Law.all.filter { $0.name == law }).run(seed: 0, runs: runs)
    #expect(report.findings.isEmpty, "\(report.findings.map { ($0.fault, $0.sample.files) })")
    #expect(try #require(report.tallies.first).held > 0)
  }

  private func samples(of law: Law, count: UInt64) -> [Sample] {
    (0..<count).map { law.generate(Dice(seed: $0)) }
  }

  @Test func walksTakeEveryStepAndMeetEveryAdversary() {
    let samples = samples(of: .stepsAgree, count: 150)
    let steps = samples.flatMap(\.steps).map(\.step)
    let verbs = Set(steps.map(\.verb))
    #expect(verbs == Set(Step.Kind.allCases.flatMap(\.definition.verbs)))
    #expect(Set(steps.map(\.kind)) == Set(Step.Kind.allCases))
    #expect(Adversary.allCases.allSatisfy { steps.contains(.steal($0)) })
    #expect(steps.contains(.switchDevice(old: 2)))
    #expect(steps.contains(.restore(.sameDevice, backup: 2)))
    #expect(Set(steps.compactMap(\.options?.user)) == Set(CallOptions.User.allCases))
    #expect(Set(samples.map(\.setup)).count == 6)
    #expect(Set(samples.map(\.release.major)) == Set(Release.majors))
  }

  @Test func policiesUseTheWholeLanguage() {
    let samples = samples(of: .textReadsBack, count: 400)
    let text = samples.compactMap(\.policyYAML).joined()
    let keys =
      Promise.Kind.allCases.map(\.key) + [
        "always", "never", "possible", "given", "after", "for-any", "owner",
        "gate", "match", "write", "group", "account", "assume", "all-assumptions", "context",
        "password", "ignores", "other-services", "replaces-namesakes",
      ]
    #expect(keys.filter { !text.contains(" \($0):") && !text.contains("\n\($0):") } == [])
    let settings = samples.flatMap(\.items).map(\.settings)
    #expect(Set(settings.map(\.kind)) == Set(ItemKind.allCases))
    #expect(Set(settings.flatMap { $0.protection.flags?.members ?? [] }).count == 9)
  }
}
