import KeyproofArguments
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofReports

extension Option {
  fileprivate static let testFolder: Option = Option(
    "output", value: "DIR", help: "Where to write the tests, one to a file. Required.")
  fileprivate static let xctest: Option = Option("xctest", help: "Use XCTest, not Swift Testing.")
  fileprivate static let form: Option = Option(
    "form", choices: TestForm.allCases.map(\.rawValue),
    help: "Test the policy file (default, if one is named), an embedded copy, or the app's code.")
}

extension Command {
  static let generateTests: Command = Command(
    usage: Usage(
      "keyproof gen-tests", summary: "Turn counterexamples into Swift regression tests.",
      operands: "FILE_OR_DIR...", count: 1...Int.max,
      options: [.testFolder, .xctest, .form] + Option.circumstances,
      examples: [
        "keyproof gen-tests found --output Tests/KeychainTests",
        "keyproof gen-tests found --output Tests/KeychainTests --form app",
        "keyproof gen-tests found --output Tests/KeychainTests --xctest --form refutation",
      ])
  ) { arguments, console in
    let output: String = try arguments.required(.testFolder)
    let overrides: Overrides = try arguments.overrides()
    let paths: [String] = try Scenario.files(at: arguments.operands)
    let generator: TestGenerator = TestGenerator(
      folder: try OutputFolder(output), form: arguments[.form].flatMap(TestForm.init),
      overrides: overrides,
      invariants: Set(
        try PlatformInvariants.policies(overrides: Overrides()).flatMap(\.requirements).map(\.id)))

    var tests: [GeneratedTest] = []
    for path: String in paths {
      do { tests.append(try generator.test(for: YAMLNode.load(path: path))) } catch {
        console.error("\(error)\n")
      }
    }
    for file: String in try generator.folder.write(
      tests, for: arguments.has(.xctest) ? .xctest : .swiftTesting)
    {
      console.output("wrote \(file.printable)\n")
    }
    for line: String in try AppCodeFile(for: tests, in: generator.folder).writeIfMissing() {
      console.output(line.printable + "\n")
    }
    return tests.count == paths.count ? .success : .badInput
  }
}

private struct TestGenerator {
  let folder: OutputFolder
  let form: TestForm?
  let overrides: Overrides
  /// The ids of the platform's own invariants, whose violation nobody wants pinned.
  let invariants: Set<String>

  func test(for document: YAMLNode) throws(DocumentError) -> GeneratedTest {
    if let file: any CounterexampleFile = try Domain.counterexample(in: document) {
      return try file.test(
        file: document.location.file, form: form, overrides: overrides, in: folder)
    }

    let scenario: Scenario = try Scenario.read(document)
    return try GeneratedTest(
      scenario, form: form ?? usualForm(for: scenario.violation), overrides: overrides, in: folder)
  }

  private func usualForm(for violation: Scenario.Violation?) -> TestForm {
    guard let violation: Scenario.Violation, violation.policy == nil else { return .policy }
    return invariants.contains(violation.id) ? .invariant : .refutation
  }
}
