extension Scope {
  /// Every step that a user can write, with a value on each side of every threshold.
  package static func everyStep(items: Int, contexts: Int) -> [SlottedStep] {
    var scope: Scope = Scope(steps: [])
    scope.countsSeconds = true
    scope.tracksUnlockAge = true
    scope.adversaries = Adversary.allCases
    let noItems: Catalog = Catalog(items: [], steps: [])
    let calls: [Step] =
      (0..<items).flatMap { everyCall(on: $0, contexts: contexts) }
      + everyCallOnNoItem(contexts: contexts)
    return calls.map { SlottedStep($0) } + scope.moves(for: noItems).flatMap { $0 }
  }

  package static func everyCall(on item: ItemIndex, contexts: Int) -> [Step] {
    let extras: [CallOptions] = [CallOptions(matchesClass: true), CallOptions(isOtherApp: true)]
    let reclassings: [Step] = [Accessibility.afterFirstUnlock, .whenPasscodeSetThisDeviceOnly].map {
      .call(.update, item, CallOptions(accessible: $0))
    }
    return ItemCall.allCases.flatMap { call in
      (everyPrompting(contexts: contexts) + extras).map { Step.call(call, item, $0) }
    } + reclassings
  }

  package static func everyCallOnNoItem(contexts: Int) -> [Step] {
    let promptings: [CallOptions] = everyPrompting(contexts: contexts)
    let filters: [CallOptions] = [
      CallOptions(accessible: .whenUnlocked), CallOptions(isOtherApp: true),
    ]
    let evaluations: [Step] = AuthenticationPolicy.allCases.flatMap { policy in
      promptings.filter { $0.password == .right }.map { Step.evaluate(policy, $0) }
        + ([nil] + (0..<contexts).map { $0 }).map { .canEvaluate(policy, CallOptions(context: $0)) }
    }
    return (promptings + filters).map(Step.list) + evaluations + (0..<contexts).map(Step.invalidate)
      + [.saveDomainState, .compareDomainState]
  }

  /// The ways that a call can meet a prompt. With UI barred, what the user would do is moot.
  private static func everyPrompting(contexts: Int) -> [CallOptions] {
    let fresh: [CallOptions] = CallOptions.Password.allCases.flatMap { password in
      CallOptions.User.allCases.map { CallOptions(user: $0, password: password) }
        + [CallOptions(ui: .fail, password: password), CallOptions(ui: .skip, password: password)]
    }
    let kept: [CallOptions] = (0..<contexts).flatMap { context in
      fresh.filter { $0.password == .right }.map { options in
        var inContext: CallOptions = options
        inContext.context = context
        return inContext
      } + [
        CallOptions(context: context, reuseSeconds: 30), CallOptions(ui: .skip, reuseSeconds: 600),
      ]
    }
    return fresh + kept
  }
}
