extension Scope {
  /// Every step that a user can write, with a value on each side of every threshold.
  package static func everyStep(items: Int, contexts: Int) -> [SlottedStep] {
    var scope: Scope = Scope(steps: [])
    scope.countsSeconds = true
    scope.tracksUnlockAge = true
    scope.adversaries = Adversary.allCases
    scope.contextCount = contexts
    return Step.Kind.allCases.flatMap { scope.steps(of: $0, items: Array(0..<items)) }.flatMap {
      plain in
      everyOption(of: plain.step, contexts: contexts).map { SlottedStep($0, keptIn: plain.keptIn) }
    }
  }

  /// The step with each choice of the options that it takes.
  private static func everyOption(of step: Step, contexts: Int) -> [Step] {
    let classes: [Accessibility] =
      step.item == nil ? [.whenUnlocked] : [.afterFirstUnlock, .whenPasscodeSetThisDeviceOnly]
    let choices: [CallOptions] =
      everyPrompting(contexts: contexts) + [
        CallOptions(matchesClass: true), CallOptions(isOtherApp: true),
      ] + classes.map { CallOptions(accessible: $0) }
    let ownRow: [CallOptions] = step.itemCall?.usesSecret == true ? [.ownRow] : []
    return (choices + ownRow).filter { $0.givenKeys.allSatisfy(step.optionKeys.contains) }.map {
      options in
      var chosen: Step = step
      chosen.options = options
      return chosen
    }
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
