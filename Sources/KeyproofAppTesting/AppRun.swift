import Foundation
import KeyproofLanguage
import KeyproofReference
import KeyproofSimulator
import KeyproofTesting

/// One pass through a counterexample's steps, on one device.
@MainActor
final class AppRun {
  enum Ending {
    case holds
    case broken(String)
    /// The promise's premise did not come about.
    case untested(String)
  }

  let plan: AppTestPlan
  let app: AppProcess
  /// The app's process ends just before the promise is judged.
  private let relaunches: Bool
  /// The steps so far, with the app's calls.
  private(set) var log: [String] = []
  private var stepCount: Int = 0
  private(set) var storage: [ItemStorage]
  /// Each value that the app has stored for each item.
  private(set) var storedValues: [[ReadValue]]
  /// What the app's code answered at its latest step.
  private(set) var response: AppProcess.Response = AppProcess.Response()

  init(_ plan: AppTestPlan, of app: AppProcess, relaunches: Bool) {
    (self.plan, self.app, self.relaunches) = (plan, app, relaunches)
    storage = plan.scenario.items.map { _ in ItemStorage() }
    storedValues = plan.scenario.items.map { _ in [] }
  }

  func play() async throws -> Ending {
    try await app.requireWorkingHooks(for: plan)
    for position in 0..<plan.claimed.lowerBound {
      try await take(position)
      // In the policy, a write also proves the user to a kept context. In an app, often only a read does.
      if case .store(let item) = plan.actions[position], plan.readItems.contains(item),
        plan.scenario.items[item].settings.keepsContext
      {
        _ = try await read(item)
      }
    }
    if relaunches { try perform(.terminate) }
    return try await judge(plan.violation.claim)
  }

  func name(of item: ItemIndex) -> String { plan.scenario.items[item].name }

  @discardableResult
  func take(_ position: Int) async throws -> Outcome {
    let step: Step = plan.scenario.steps[position].step
    let user: CallOptions.User = step.options?.user ?? .willing
    switch plan.actions[position] {
    case .direct: return try takeDirectly(step)
    case .store(let item): return try await store(item, user: user)
    case .read(let item): return try await read(item, user: user)
    case .authenticate(let item):
      // Only a read of its item can get a proof into the app's own context.
      if storedValues[item].isEmpty { _ = try await store(item) }
      return try await read(item, user: user)
    case .delete(let item):
      // One that leaves the item there is for the promise to find.
      return try await call(.delete(name(of: item)), user: user) { $0.error == nil }
    case .react:
      guard let hook: AppTestPlan.Hook = plan.reactionHook else { return Outcome() }
      return try await call(hook, user: user) { _ in true }
    case .skip: return Outcome()
    }
  }

  /// It succeeds if something new is stored, which the app can read back.
  func store(_ item: ItemIndex, user: CallOptions.User = .willing) async throws -> Outcome {
    let (secret, before): (String, Simulation) = (UUID().uuidString, app.simulation)
    let isReadBack: Bool = plan.readItems.contains(item)
    let old: ReadValue? = isReadBack ? try await app.value(of: name(of: item)) : nil
    return try await call(.store(name(of: item)), secret: secret, user: user) { response in
      let value: ReadValue? = isReadBack ? try await app.value(of: name(of: item)) : nil
      storedValues[item] += [value].compactMap { $0 }
      let hasWritten: Bool = storage[item].note(
        from: before, to: app.simulation,
        secrets: [Data(secret.utf8), value?.bytes].compactMap { $0 })
      return response.error == nil && hasWritten && (!isReadBack || (value != nil && value != old))
    }
  }

  /// It succeeds if it returns what was there, and not some value that the app has made up.
  func read(_ item: ItemIndex, user: CallOptions.User = .willing) async throws -> Outcome {
    let isStolen: Bool = app.simulation.household.adversary != nil
    let right: [ReadValue?] =
      isStolen ? storedValues[item] : [try await app.value(of: name(of: item))]
    return try await call(.read(name(of: item)), user: user) {
      $0.value != nil && right.contains($0.value)
    }
  }

  /// All that code other than the app's could read of the item now.
  func contents(of item: ItemIndex, options: CallOptions = CallOptions()) -> [Data] {
    storage[item].contents(
      in: app.simulation, options: options, contextNames: plan.scenario.contexts,
      passwordHolder: plan.scenario.items[item].settings.passwordHolder)
  }

  private func call(
    _ hook: AppTestPlan.Hook, secret: String = "", user: CallOptions.User,
    succeeded: @MainActor (AppProcess.Response) async throws -> Bool
  ) async throws -> Outcome {
    response = try await app.call(hook, secret: secret, user: user)
    note(hook.call)
    log += response.lines
    var outcome: Outcome = Outcome()
    outcome.prompts = response.calls.map(\.prompts).reduce(0, +)
    if try await !succeeded(response) {
      let refusal: String? = response.calls.compactMap(\.refusal).last
      outcome.status = Status.allCases.first { $0.name == refusal } ?? .errSecItemNotFound
    }
    return outcome
  }

  private func takeDirectly(_ step: Step) throws -> Outcome {
    guard step.isCall else {
      try perform(.step(step))
      return Outcome()
    }
    note(step.text(plan.scenario.names))
    var outcome: Outcome = Outcome()
    outcome.status = .errSecItemNotFound
    let names: Names = Names(items: [""], contexts: plan.scenario.contexts)
    let call: Step = step.renumbered(items: { _ in 0 })
    let targets: [[Int]] =
      step.item.map { storage[$0].rows.sorted().map { [$0] } }
      ?? [storage.flatMap { $0.rows.sorted() }]
    for rows in targets {
      outcome = try app.device.core.access { try $0.call(call, names: names, rows: rows) }
    }
    return outcome
  }

  private func perform(_ event: Event) throws {
    note(event.text)
    try app.device.core.access { try $0.perform(event) }
  }

  private func note(_ step: String) {
    stepCount += 1
    log.append("  \(stepCount). \(step)")
  }
}
