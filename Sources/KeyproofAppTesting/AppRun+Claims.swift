import Foundation
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofReference
import KeyproofSimulator

// What each sort of claim asks of the app, from the moment at which the counterexample broke it.
extension AppRun {
  func judge(_ claim: Claim) async throws -> Ending {
    switch claim {
    case .promise(let promise, let item, _): try await judge(promise, of: item)
    case .property(let property): try await judge(property)
    case .reaction(let reaction): try await judge(reaction)
    }
  }

  private func judge(_ promise: Promise, of item: ItemIndex) async throws -> Ending {
    let it: String = name(of: item).cited
    let before: ReadValue? = try await value(of: item)
    let gone: Ending = .untested("\(it) is not alive at their end")
    if case .condition(let condition) = promise.parts.operand, try await !holds(condition) {
      return .untested("its condition is false at their end")
    }
    switch promise {
    case .readable, .silent:
      guard before != nil else { return gone }
      let outcome: Outcome = try await read(item)
      guard outcome.succeeded else { return .broken("it cannot read \(it)") }
      return ending(if: promise.parts.kind == .silent && outcome.prompts > 0, "the read prompts")
    case .unreadable:
      return ending(if: !contents(of: item).isEmpty, "code on the phone can read \(it)")
    case .writable:
      return ending(if: try await !store(item).succeeded, "no new value is stored in \(it)")
    case .needs(let other):
      let isAlone: Bool = try await value(of: other) == nil && before != nil
      return ending(if: isAlone, "\(it) is there, and \(name(of: other).cited) is not")
    case .safeFrom: return try await followTheft(of: item)
    case .survives, .keeps, .lostBy, .erasedBy:
      guard let before: ReadValue else { return gone }
      return try await judgeSteps(of: promise.parts.kind, on: item, holding: before)
    }
  }

  private func judgeSteps(of kind: Promise.Kind, on item: ItemIndex, holding before: ReadValue)
    async throws -> Ending
  {
    let it: String = name(of: item).cited
    let stored: [Data] = await app.trial {
      try? app.device.unlock()
      return contents(of: item)
    }
    if let failure: Int = try await takeClaimedSteps() { return unmet(at: failure) }
    let after: ReadValue? = try await value(of: item)
    switch kind {
    case .survives: return ending(if: after == nil, "\(it) is lost")
    case .keeps: return ending(if: after != before, "\(it) is lost or replaced")
    case .lostBy:
      return ending(if: after != nil || !contents(of: item).isEmpty, "\(it) is still there")
    case .erasedBy:
      for position in plan.claimed.upperBound...plan.actions.count {
        if try await value(of: item) == before
          || contents(of: item).contains(where: stored.contains)
        {
          return .broken("the secret that \(it) held can be read again")
        }
        if position < plan.actions.count { try await take(position) }
      }
      return .holds
    case .readable, .silent, .unreadable, .writable, .safeFrom, .needs:
      preconditionFailure("\(kind) has no steps")
    }
  }

  private func followTheft(of item: ItemIndex) async throws -> Ending {
    let stolen: Ending = .broken(
      "\(plan.violation.claim.thief?.name ?? "") gets \(name(of: item).cited)")
    for position in plan.claimed.lowerBound..<plan.actions.count {
      let step: Step = plan.scenario.steps[position].step
      let isObtained: Bool =
        plan.actions[position] == .direct && step.itemCall?.usesSecret == true
        && !contents(of: item, options: step.options ?? CallOptions()).isEmpty
      try await take(position)
      if isObtained { return stolen }
      if case .read = plan.actions[position],
        storedValues[item].contains(where: { $0 == response.value })
      {
        return stolen
      }
    }
    return .holds
  }

  private func judge(_ property: Property) async throws -> Ending {
    guard try await holds(property.given) else { return .untested("its 'given' is false") }
    if let failure: Int = try await takeClaimedSteps() {
      guard failure == property.after.count - 1, let claimed = property.after[failure].expected
      else { return unmet(at: failure) }
      return .broken("the last step does not give \(claimed.text)")
    }
    let isTrue: Bool = try await holds(property.condition)
    return ending(
      if: isTrue == (property.mode == .never),
      "`\(property.condition.text(plan.scenario.names))` is \(isTrue)")
  }

  private func judge(_ reaction: Reaction) async throws -> Ending {
    guard try await holds(reaction.given) else {
      return .untested("the target has nothing to read")
    }
    guard let spared: ItemIndex = reaction.spared else {
      for position in plan.claimed { try await take(position) }
      return ending(if: response.value == ReadValue(true), "it acts as if the item were gone")
    }
    let it: String = name(of: spared).cited
    guard let before: ReadValue = try await value(of: spared) else {
      return .untested("\(it) is not alive when the target runs")
    }
    for position in plan.claimed { try await take(position) }
    return ending(if: try await value(of: spared) != before, "\(it) is lost or replaced")
  }

  /// Returns the first of the claim's steps that does not give what is written; nil if all do.
  private func takeClaimedSteps() async throws -> Int? {
    for (offset, written) in plan.violation.claim.steps.enumerated() {
      let outcome: Outcome = try await take(plan.claimed.lowerBound + offset)
      if !outcome.meets(written.expected ?? .success) { return offset }
    }
    return nil
  }

  private func holds(_ condition: Condition) async throws -> Bool {
    switch condition {
    case .constant, .device, .assumed: return app.simulation.holds(condition)
    case .item(.alive, let item): return try await value(of: item) != nil
    case .item(.readable, let item):
      guard let stored: ReadValue = try await value(of: item) else { return false }
      return try await app.read(name(of: item)) == stored
    case .item(_, let item), .status(let item, _), .setting(_, let item):
      guard storage[item].defaultsKeys.isEmpty else {
        throw CheckFailure("Of a default, a test can only ask whether it is alive or readable.")
      }
      if storage[item].rows.isEmpty, case .status(_, let status) = condition {
        return status == .errSecItemNotFound
      }
      let aboutRow: Condition = condition.renumbered(items: { _ in 0 })
      return storage[item].rows.contains { app.simulation.holds(aboutRow, ofRow: $0) }
    case .not(let inner): return try await !holds(inner)
    case .and(let left, let right): return try await holds(left) ? await holds(right) : false
    case .or(let left, let right): return try await holds(left) ? true : await holds(right)
    case .implies(let left, let right): return try await holds(.or(.not(left), right))
    case .iff(let left, let right): return try await holds(left) == holds(right)
    }
  }

  private func value(of item: ItemIndex) async throws -> ReadValue? {
    try await app.value(of: name(of: item))
  }

  private func unmet(at offset: Int) -> Ending {
    let step: String = plan.violation.claim.steps[offset].step.text(plan.scenario.names)
    return .untested("`\(step)` does not give what the promise takes for granted")
  }

  private func ending(if isBroken: Bool, _ how: String) -> Ending {
    isBroken ? .broken(how) : .holds
  }
}
