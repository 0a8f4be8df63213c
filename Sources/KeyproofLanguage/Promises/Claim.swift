/// One entry under an item's `expect`.
package enum Promise: Hashable, Sendable {
  case readable(Condition)
  case silent(Condition)
  case unreadable(Condition)
  case writable(Condition)
  case survives([ScriptedStep])
  case lostBy([ScriptedStep])
  case erasedBy([ScriptedStep])
  case safeFrom(Adversary)
  case needs(ItemIndex)

  /// The key that it is written under.
  package var key: String {
    switch self {
    case .readable: "readable"
    case .silent: "silent"
    case .unreadable: "unreadable"
    case .writable: "writable"
    case .survives: "survives"
    case .lostBy: "lost-by"
    case .erasedBy: "erased-by"
    case .safeFrom: "safe-from"
    case .needs: "needs"
    }
  }
}

/// A free-standing statement about every state, or about some.
package struct Property: Hashable, Sendable {
  package enum Mode: String, CaseIterable, Hashable, Sendable {
    case always
    case never
    case possible
  }

  package var mode: Mode
  /// Judged straight after `after`. An outcome that stands alone is `always: true`.
  package var condition: Condition
  package var given: Condition
  /// The outcome of the last step, if written, is part of the claim. Earlier ones are premises.
  package var after: [ScriptedStep]

  package init(
    _ mode: Mode, _ condition: Condition, given: Condition = .constant(true),
    after: [ScriptedStep] = []
  ) {
    self.mode = mode
    self.condition = condition
    self.given = given
    self.after = after
  }
}

/// What the engines decide. In its steps, `backup=N` and `old=N` count within those steps.
package enum Claim: Hashable, Sendable {
  /// `selection` is the `given` of a `for-any` property, and asks about settings only.
  case promise(Promise, of: ItemIndex, selection: Condition = .constant(true))
  case property(Property)

  package var steps: [ScriptedStep] {
    switch self {
    case .promise(.survives(let steps), _, _), .promise(.lostBy(let steps), _, _),
      .promise(.erasedBy(let steps), _, _):
      steps
    case .promise: []
    case .property(let property): property.after
    }
  }

  package var conditions: [Condition] {
    switch self {
    case .promise(.readable(let condition), _, let selection),
      .promise(.silent(let condition), _, let selection),
      .promise(.unreadable(let condition), _, let selection),
      .promise(.writable(let condition), _, let selection):
      [selection, condition]
    case .promise(_, _, let selection): [selection]
    case .property(let property): [property.given, property.condition]
    }
  }

  /// Every item that it names, the promise's own first. Items may repeat.
  package var items: [ItemIndex] {
    let subjects: [ItemIndex] =
      switch self {
      case .promise(.needs(let other), let item, _): [item, other]
      case .promise(_, let item, _): [item]
      case .property: []
      }
    return subjects + conditions.flatMap(\.items) + steps.compactMap(\.step.item)
  }

  package var isPossibility: Bool {
    if case .property(let property) = self { property.mode == .possible } else { false }
  }

  /// The claim with each of its parts replaced.
  package func mapped(
    items: (ItemIndex) -> ItemIndex = { $0 }, conditions: (Condition) -> Condition = { $0 },
    steps: (Step) -> Step = { $0 }
  ) -> Claim {
    let script: [ScriptedStep] = self.steps.map {
      ScriptedStep(steps($0.step), expecting: $0.expected)
    }
    switch self {
    case .property(let property):
      return .property(
        Property(
          property.mode, conditions(property.condition), given: conditions(property.given),
          after: script))
    case .promise(let promise, let item, let selection):
      let mapped: Promise =
        switch promise {
        case .readable(let condition): .readable(conditions(condition))
        case .silent(let condition): .silent(conditions(condition))
        case .unreadable(let condition): .unreadable(conditions(condition))
        case .writable(let condition): .writable(conditions(condition))
        case .survives: .survives(script)
        case .lostBy: .lostBy(script)
        case .erasedBy: .erasedBy(script)
        case .safeFrom: promise
        case .needs(let other): .needs(items(other))
        }
      return .promise(mapped, of: items(item), selection: conditions(selection))
    }
  }

  package func renumbered(
    items: (ItemIndex) -> ItemIndex, contexts: (ContextIndex) -> ContextIndex = { $0 }
  ) -> Claim {
    mapped(
      items: items, conditions: { $0.renumbered(items: items) },
      steps: { $0.renumbered(items: items, contexts: contexts) })
  }
}
