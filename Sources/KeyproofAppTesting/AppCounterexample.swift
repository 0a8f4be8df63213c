import Foundation
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofReference
import KeyproofTesting

/// A counterexample whose steps are taken on a simulated phone, with the app's own code making the
/// app's calls. The settings that it gives its items play no part.
public struct AppCounterexample: Sendable {
  private let text: String

  public init(_ yaml: String) { text = yaml }

  /// Throws if the app breaks the promise on these steps, under any assumption that they leave open.
  /// It also throws if `describe` lacks a closure, or if the steps no longer put the promise to the test.
  @MainActor
  public func checkHolds(
    in describe: @escaping @MainActor (AppCode) async throws -> Void,
    fileID: StaticString = #fileID, filePath: StaticString = #filePath, line: UInt = #line
  ) async throws {
    let (scenario, violation): (Scenario, Scenario.Violation) = try Scenario.embedded(text)
    let plan: AppTestPlan = try AppTestPlan(scenario, violation)
    let pinned: [String: Bool] = Dictionary(
      uniqueKeysWithValues: scenario.circumstances.pinned.map { ($0.key.name, $0.value) })
    // What the app keeps in memory can hide a fault, and can also be one.
    var runs: [(pins: [String: Bool], relaunches: Bool)] = [(pinned, true), (pinned, false)]
    var (isTested, untested): (Bool, CheckFailure?) = (false, nil)
    while let (pins, relaunches) = runs.popLast() {
      let device: Device = try Device(for: scenario, assume: pins)
      let run: AppRun = AppRun(
        plan, of: AppProcess(on: device, describe: describe), relaunches: relaunches)
      let ending: AppRun.Ending = try await withDevice(
        device, exclusive: true, fileID: fileID, filePath: filePath, line: line
      ) { _ in try await run.play() }
      let assumed: [String] = pins.filter(\.value).keys.sorted()
      let context: String = assumed.isEmpty ? "" : ", if \(assumed.joined(separator: " and "))"
      switch ending {
      case .holds: isTested = true
      case .broken(let how):
        throw CheckFailure("The app breaks \(violation.id)\(context): \(how).", after: run.log)
      case .untested(let why):
        let advice: String = "Write this test again from a new counterexample."
        untested =
          untested
          ?? CheckFailure(
            "These steps do not test \(violation.id): \(why). \(advice)", after: run.log)
      }
      var earlier: [String: Bool] = pins
      for name in device.assumptionsUsed {
        runs.append((earlier.merging([name: true]) { $1 }, relaunches))
        earlier[name] = false
      }
    }
    if !isTested, let untested: CheckFailure { throw untested }
  }
}

extension CheckFailure {
  init(_ sentence: String, after lines: [String]) {
    self.init(([sentence] + lines).map(\.printable).joined(separator: "\n"))
  }
}

extension Device {
  fileprivate convenience init(for scenario: Scenario, assume: [String: Bool]) throws {
    let biometry: Biometry =
      switch scenario.setup.biometry {
      case .enrolled: .faceID
      case .notEnrolled: .notEnrolled
      case .absent: .absent
      }
    let release: Release = scenario.circumstances.releases.upperBound
    try self.init(
      ios: Double((release...release).text) ?? 0, assume: assume,
      passcode: scenario.setup.hasPasscode, biometry: biometry,
      webCredentialDomains: scenario.items.filter { $0.settings.kind.api == .sharedWebCredentials }
        .compactMap(\.service))
  }
}
