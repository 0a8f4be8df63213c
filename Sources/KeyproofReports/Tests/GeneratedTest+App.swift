import KeyproofDocuments
import KeyproofLanguage
import KeyproofReference

extension GeneratedTest {
  /// A test of the app's own code, which the user supplies in an `AppCodeFile`.
  init(ofAppOn counterexample: Scenario, _ violation: Scenario.Violation) throws(DocumentError) {
    let plan: AppTestPlan
    do { plan = try AppTestPlan(counterexample, violation) } catch {
      throw DocumentError(
        "no test of the app can be made of this, since \(error); use '--form policy'",
        file: counterexample.file)
    }
    let place: [String] = counterexample.source.map { ["At \($0)."] } ?? []
    self.init(
      subject: violation.id, variant: TestForm.app.rawValue, verb: "HoldsInTheApp",
      comments: counterexample.finding + place + [
        "Takes these steps with the code in \(AppCodeFile.function). The items' settings and the "
          + "outcomes below only record what was found."
      ],
      body: SwiftText.call(
        "let counterexample = AppCounterexample", [.block(counterexample.standingAlone.yaml)])
        + ["try await counterexample.checkHolds(in: \(AppCodeFile.function))"])
    appHooks = plan.hooks
  }
}
