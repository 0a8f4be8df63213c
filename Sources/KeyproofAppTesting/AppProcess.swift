import Foundation
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofReference
import KeyproofSimulator
import KeyproofTesting

/// Runs the app's closures on a device, and launches the app again whenever its process has ended.
@MainActor
final class AppProcess {
  typealias Hook = AppTestPlan.Hook

  /// What came of one closure.
  struct Response {
    var value: ReadValue?
    var error: (any Error)?
    var calls: [LoggedCall] = []

    /// A line for each call. What is stored is never among them.
    var lines: [String] {
      calls.map { "       \($0.function) -> \($0.refusal ?? "success")" }
        + (error.map { ["       throws \(type(of: $0))"] } ?? [])
    }
  }

  let device: Device
  private let describe: @MainActor (AppCode) async throws -> Void
  private var running: (code: AppCode, processEnds: Int)?
  /// What each read gives on a phone with nothing stored, such as `false`.
  private var unset: [String: ReadValue] = [:]

  init(on device: Device, describe: @escaping @MainActor (AppCode) async throws -> Void) {
    (self.device, self.describe) = (device, describe)
  }

  var simulation: Simulation { device.core.access { $0 } }

  /// `user` is what happens at each prompt.
  func call(_ hook: Hook, secret: String = "", user: CallOptions.User = .willing) async throws
    -> Response
  {
    device.core.exchangeJournal(for: Journal(plan: []))
    device.core.access { $0.answers = Array(repeating: user, count: 16) }
    var response: Response = Response()
    let code: AppCode = try await launch()
    do { response.value = try await code.hooks[hook]?(secret) } catch { response.error = error }
    await device.core.waitForReplies()
    device.core.access { $0.answers = [] }
    response.calls = device.core.exchangeJournal(for: nil)?.calls ?? []
    return response
  }

  /// Runs `body` in a process of its own, and then undoes all that it did to the phone.
  func trial<Result>(_ body: @MainActor () async throws -> Result) async rethrows -> Result {
    let (saved, process): (Simulation, (code: AppCode, processEnds: Int)?) = (simulation, running)
    defer {
      device.core.access { $0 = saved }
      running = process
    }
    device.core.access { $0.endProcess() }
    return try await body()
  }

  /// What the owner could still get of the item on this phone; nil if it is not alive.
  func value(of item: String) async throws -> ReadValue? {
    let repairs: [Step] = [.unlock, .foreground, .allowBiometry, .setPasscode]
    for steps in [repairs, repairs + [.enroll]] {
      // A read that makes up a value where it finds none gives another each time.
      var values: [ReadValue?] = []
      for _ in 0..<2 { values.append(try await read(item, after: steps)) }
      if values[0] != nil, values[0] == values[1], values[0] != unset[item] { return values[0] }
      if simulation.holds(.device(.biometryEnrolled)) { break }
    }
    return nil
  }

  /// What a read would give after those of the steps that can happen.
  func read(_ item: String, after steps: [Step] = []) async throws -> ReadValue? {
    try await trial {
      for step in steps { try? device.core.access { try $0.perform(Event.step(step)) } }
      return try await call(.read(item)).value
    }
  }

  /// Throws unless every closure is there, and does what a test relies on. Otherwise an empty one
  /// would keep every promise of secrecy.
  func requireWorkingHooks(for plan: AppTestPlan) async throws {
    let supplied: AppCode = try await trial { try await launch() }
    let missing: [Hook] = plan.hooks.filter { supplied.hooks[$0] == nil }
    guard missing.isEmpty else {
      throw CheckFailure(
        "This test has to call your app. Add these lines to describeApp, and fill them in:",
        after: missing.map { "  \($0.template)" })
    }
    if let hook: Hook = plan.reactionHook, let trigger: Item = plan.reactionTrigger {
      try await requireRead(by: hook, of: trigger)
    }
    for item in plan.readItems.map({ plan.scenario.items[$0].name }) {
      unset[item] = try await read(item)
      guard plan.hooks.contains(.store(item)) else { continue }
      let (stored, value): (Response, ReadValue?) = try await trial {
        (try await call(.store(item), secret: UUID().uuidString), try await self.value(of: item))
      }
      guard value != nil else {
        let lacksGroup: Bool = stored.calls.contains { $0.refusal == "errSecMissingEntitlement" }
        throw CheckFailure(
          "On a new, unlocked phone, \(Hook.read(item).call) does not return what "
            + "\(Hook.store(item).call) stored." + (lacksGroup ? " Set app.accessGroups." : ""),
          after: stored.lines)
      }
      guard try await read(item) != value else {
        throw CheckFailure(
          "\(Hook.read(item).call) returns a value that is not on the phone. Make the app's objects "
            + "inside describeApp, and give them app.device.defaults for their UserDefaults.")
      }
    }
  }

  /// A closure that runs the wrong code, or gives it other defaults, would do no harm and pass.
  private func requireRead(by hook: Hook, of trigger: Item) async throws {
    let isDefault: Bool = trigger.settings.kind.isAppData
    let reads: Bool = try await trial {
      let earlier: Int = simulation.defaults.readCount
      let response: Response = try await call(hook)
      return isDefault ? simulation.defaults.readCount > earlier : !response.calls.isEmpty
    }
    guard !reads else { return }
    let lack: String =
      isDefault ? "reads nothing from app.device.defaults" : "makes no keychain call"
    throw CheckFailure(
      "On a new, unlocked phone, \(hook.call) \(lack). It must run the code that reads "
        + "\(trigger.name.cited).")
  }

  private func launch() async throws -> AppCode {
    let ends: Int = simulation.processEnds
    if let running, running.processEnds == ends { return running.code }
    running = nil
    let code: AppCode = AppCode(on: device)
    try await describe(code)
    running = (code, ends)
    return code
  }
}
