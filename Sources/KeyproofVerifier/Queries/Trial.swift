import KeyproofLanguage
import KeyproofReference

/// The calls by which the app attempts something, and what counts as success.
struct Trial {
  /// Each must succeed, unless `proof` says otherwise of the last.
  private let calls: [Step]
  /// What must hold afterwards, where the last call's status does not tell.
  private let proof: Condition?

  init(
    _ access: Query.Access, without restriction: Query.Restriction?, of item: ItemIndex,
    in policy: Policy
  ) {
    let settings: ItemSettings = policy.items[item].settings
    var options: CallOptions =
      switch restriction {
      case .prompt?: CallOptions(ui: .fail)
      case .biometry?: CallOptions(user: .passcode)
      case .passcode?: CallOptions(user: .biometry)
      case nil: CallOptions()
      }
    let own: CallOptions = settings.kind.isAppData ? CallOptions() : options
    switch access {
    case .read:
      options.context =
        settings.keepsContext ? policy.contexts.firstIndex(of: policy.items[item].name) : nil
      calls =
        (settings.hasGate ? [.evaluate(.owner, options)] : []) + [
          .call(settings.kind.use, item, own)
        ]
      proof = nil
    case .write:
      // Defaults drop a value without a word.
      calls = [.call(.write, item, own)]
      proof = policy.items[item].suite == nil ? nil : .item(.readable, item)
    case .delete: (calls, proof) = ([.call(.delete, item, own)], .not(.item(.alive, item)))
    }
  }

  private init(calls: [Step], proof: Condition?) { (self.calls, self.proof) = (calls, proof) }

  /// Together: it succeeds after these steps, from every state where `given` holds.
  func always(given: Condition, after lead: [ScriptedStep]) -> [Claim] {
    calls.indices.map { last in
      claim(.always, calls[...last], ending: .success, given: given, after: lead)
    }
  }

  /// It is vacuous if an earlier call never succeeds.
  func never(given: Condition, after lead: [ScriptedStep]) -> Claim {
    claim(proof == nil ? .always : .never, calls[...], ending: .failure, given: given, after: lead)
  }

  private func claim(
    _ mode: Property.Mode, _ steps: ArraySlice<Step>, ending: ExpectedOutcome, given: Condition,
    after lead: [ScriptedStep]
  ) -> Claim {
    var script: [ScriptedStep] = lead + steps.map { ScriptedStep($0) }
    script[script.count - 1].expected = proof == nil ? ending : .anything
    return .property(Property(mode, proof ?? .constant(true), given: given, after: script))
  }

  /// The same in a slice, where the item and its context have these numbers.
  func renumbered(item: ItemIndex, context: ContextIndex) -> Trial {
    Trial(
      calls: calls.map { $0.renumbered(items: { _ in item }, contexts: { _ in context }) },
      proof: proof?.renumbered { _ in item })
  }

  func succeeds(in household: Household, _ monitor: Monitor) -> Bool {
    var trial: Household = household
    let isDone: Bool = calls.allSatisfy {
      trial.perform($0, with: monitor.catalog, on: monitor.platform)?.succeeded == true
    }
    return proof.map { monitor.holds($0, in: trial) } ?? isDone
  }
}
