import Foundation
import KeyproofDocuments
import KeyproofLanguage
import KeyproofReference
import KeyproofReports
import KeyproofSelfCheck
import TestSupport
import Testing

@Suite struct FuzzerTests {
  /// False on purpose, so that there is something to find.
  private let noDuplicates = Law("false", generate: Law.stepsAgree.generate) { sample in
    sample.history.outcomes.contains { $0.status == .errSecDuplicateItem }
      ? .broken("A duplicate.") : .holds
  }

  @Test func aLongWalkShrinksToTheStepsThatMatter() throws {
    let finding = try #require(Fuzzer(laws: [noDuplicates]).run(seed: 1, runs: 20).findings.first)
    #expect(finding.sample.steps.count == 2)
    #expect(finding.sample.steps.last?.step == .call(.add, 0))
    #expect(finding.sample.items.map(\.settings) == [ItemSettings()])
    #expect(finding.sample.assumed.isEmpty && finding.sample.release == .newest)
  }

  @Test func aSampleThatALawDoesNotSpeakOfIsDrawnAgain() {
    func tally(_ isApplicable: @escaping @Sendable (Sample) -> Bool) -> Fuzzer.Tally {
      let law = Law("some", generate: Law.textReadsBack.generate) {
        isApplicable($0) ? .holds : .inapplicable
      }
      return Fuzzer(laws: [law]).run(seed: 1, runs: 20).tallies[0]
    }
    #expect(tally { $0.items.count > 1 }.held == 20)
    #expect(tally { _ in false }.undecided == 20)
  }

  @Test func aClaimAndATextShrinkToo() {
    let noGrace = Law("claim", generate: Law.textReadsBack.generate) { sample in
      guard case .property(let property) = sample.claim else { return .holds }
      return property.condition.atoms.contains(.device(.grace)) ? .broken("") : .holds
    }
    let noBar = Law("text", generate: Law.parsersCope.generate) {
      $0.text?.unicodeScalars.contains("|") == true ? .broken("") : .holds
    }
    let found = Fuzzer(laws: [noGrace, noBar]).run(seed: 0, runs: 200).findings.map(\.sample)
    #expect(found.first?.claim?.conditions == [.constant(true), .device(.grace)])
    #expect(found.first?.claim?.steps == [])
    #expect(found.last?.text == "|")
  }

  @Test func aFindingDependsOnItsSeedAlone() throws {
    var fuzzer = Fuzzer(laws: [noDuplicates])
    fuzzer.jobs = 4
    let report = fuzzer.run(seed: 7, runs: 20)
    fuzzer.jobs = 1
    #expect(fuzzer.run(seed: 7, runs: 20) == report)
    let finding = try #require(report.findings.first)
    #expect(fuzzer.run(seed: finding.seed, runs: 1).findings == [finding])
  }

  @Test func aFindingIsWrittenAsAScenarioThatReplays() throws {
    let folder = try TemporaryFolder()
    let report = Fuzzer(laws: [noDuplicates]).run(seed: 1, runs: 20)
    try report.write(to: OutputFolder(folder.path))
    let seed = try #require(report.findings.first).seed
    #expect(report.text.contains("--law false --seed \(seed) --runs 1"))
    let replayed = CommandRun("replay", "\(folder.path)/false-\(seed)-scenario.yaml")
    #expect(replayed.code == .success)
    #expect(replayed.output.contains("errSecDuplicateItem"))
  }

  @Test func theCommandCountsWhatItTried() {
    let run = CommandRun("fuzz", "--seed", "3", "--runs", "2", "--law", "parsers")
    #expect(run.code == .success)
    #expect(run.output == "  parsers  40 tried, 0 broken\nNo disagreement was found.\n")
  }

  @Test(arguments: [["--runs", "0"], ["--seed", "x"], ["--law", "none"], ["--output", ""]])
  func badOptionsAreRefused(words: [String]) {
    #expect(CommandRun(["fuzz"] + words).code == .badInput)
  }
}
