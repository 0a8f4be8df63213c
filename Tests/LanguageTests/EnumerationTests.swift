import KeyproofLanguage
import TestSupport
import Testing

/// A case that borrowed another's kind would compile, and be left out wherever kinds are listed.
struct EnumerationTests {
  private let everyStep = Scope.everyStep(items: 1, contexts: 1).map(\.step).filter {
    // The rules are compared on this too, but it cannot be written.
    $0.options?.ui != .skip || $0.kind != .evaluate
  }

  /// The cases of a top-level enum, as its source declares them.
  private func cases(of type: String, in file: String) throws -> [String] {
    let source = try repository.read("Sources/KeyproofLanguage/\(file)")
    let body = try #require(source.split(separator: "package enum \(type):").dropFirst().first)
    return body.split(separator: "\n").prefix { $0 != "}" }.flatMap { line in
      line.hasPrefix("  case ")
        ? line.dropFirst(7).replacing(/\(.*\)/, with: "").split(separator: ", ").map(String.init)
        : []
    }
  }

  private func caseName(of value: Any) -> String { String("\(value)".prefix { $0 != "(" }) }

  @Test func everyStepHasAKindOfItsOwnName() throws {
    let names = Step.Kind.allCases.map(caseName)
    #expect(try cases(of: "Step", in: "Steps/Step.swift").sorted() == names.sorted())
    #expect(Set(everyStep.map(\.kind)) == Set(Step.Kind.allCases))
    #expect(everyStep.filter { caseName(of: $0) != caseName(of: $0.kind) } == [])
  }

  @Test func everyPromiseHasAKindOfItsOwnName() throws {
    let names = Promise.Kind.allCases.map(caseName)
    #expect(try cases(of: "Promise", in: "Promises/Promise.swift").sorted() == names.sorted())
  }

  @Test func everyStepParsesBackFromItsText() throws {
    for step in everyStep {
      var names = Names(items: ["x"], contexts: ["kept"])
      #expect(try ScriptedStep(parsing: step.text(names), names: &names).step == step)
    }
  }

  @Test func everyUnknownHasAnIndexOfItsOwn() {
    #expect(Unknown.allCases.map(\.index) == Array(Unknown.allCases.indices))
    #expect(Unknown.allCases.count <= UInt64.bitWidth, "a world's answers are the bits of one word")
  }

  @Test func milestonesAreModelledReleasesInOrder() {
    let releases = Milestone.allCases.map(\.release)
    #expect(releases == Set(releases).sorted())
    #expect(
      releases.allSatisfy { Release.majors.contains($0.major) && $0 > .oldest && $0 <= .newest })
  }

  @Test func theReleaseBeforeIsOneThatExists() {
    #expect(
      [Release(26), Release(18), Release(11, 3)].map(\.previous) == [
        Release(18), Release(17), Release(11, 2),
      ])
  }
}
