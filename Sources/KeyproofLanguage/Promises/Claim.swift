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
  case reaction(Reaction)

  /// The histories that a claim is about, and so the moves and the memory that its search needs.
  package enum Histories: Hashable, Sendable {
    /// All that the owner and the app can do.
    case owners
    /// Those, and from each moment all that this adversary can do.
    case withTheft(by: Adversary)
    /// Those, and after the claim's steps all that could bring the same secret back.
    case followingSecret
    /// Those in which the app adds and deletes these items only together.
    case pairing([ItemIndex])
  }

  package var histories: Histories {
    switch self {
    case .property, .reaction: .owners
    case .promise(let promise, let item, _):
      switch promise {
      case .readable, .silent, .unreadable, .writable, .survives, .keeps, .lostBy: .owners
      case .erasedBy: .followingSecret
      case .safeFrom(let thief): .withTheft(by: thief)
      case .needs(let other): .pairing([item, other])
      }
    }
  }

  package var followsSecret: Bool { histories == .followingSecret }

  package var thief: Adversary? {
    if case .withTheft(let thief) = histories { thief } else { nil }
  }

  package var pairedItems: [ItemIndex] {
    if case .pairing(let items) = histories { items } else { [] }
  }

  /// The item that must hold the same secret after the steps as before.
  package var keptItem: ItemIndex? {
    switch self {
    case .promise(let promise, let item, _): promise.parts.kind == .keeps ? item : nil
    case .property: nil
    case .reaction(let reaction): reaction.spared
    }
  }

  /// The item whose write must succeed, where no step spells that write out.
  package var writtenItem: ItemIndex? {
    switch self {
    case .property, .reaction: nil
    case .promise(let promise, let item, _):
      switch promise {
      case .writable: item
      case .readable, .silent, .unreadable, .survives, .keeps, .lostBy, .erasedBy, .safeFrom,
        .needs:
        nil
      }
    }
  }

  /// Whether its premise includes that its steps can run.
  package var presumesSteps: Bool {
    switch self {
    case .promise, .property: true
    case .reaction: false
    }
  }

  /// The item that a promise is made of; nil for any other claim.
  package var subject: ItemIndex? {
    switch self {
    case .promise(_, let item, _): item
    case .property, .reaction: nil
    }
  }

  package var steps: [ScriptedStep] { contents.steps }

  /// The first is the `given`, without which nothing is claimed.
  package var conditions: [Condition] { contents.conditions }

  /// The items that it names outside its conditions and steps.
  package var ownItems: [ItemIndex] { contents.items }

  /// Every item that it names, the promise's own first. Items may repeat.
  package var items: [ItemIndex] {
    contents.items + conditions.flatMap(\.items) + steps.compactMap(\.step.item)
  }

  private var contents: (items: [ItemIndex], conditions: [Condition], steps: [ScriptedStep]) {
    switch self {
    case .property(let property): ([], [property.given, property.condition], property.after)
    case .reaction(let reaction):
      ([reaction.spared].compactMap { $0 }, [reaction.given], reaction.steps)
    case .promise(let promise, let item, let selection):
      switch promise.parts.operand {
      case .condition(let condition): ([item], [selection, condition], [])
      case .steps(let steps): ([item], [selection], steps)
      case .adversary: ([item], [selection], [])
      case .item(let other): ([item, other], [selection], [])
      }
    }
  }

  /// Whether an adversary has a part in it, as its subject or in its steps.
  package var hasTheft: Bool { thief != nil || steps.contains(where: \.step.isTheft) }

  package var isPossibility: Bool {
    if case .property(let property) = self { property.mode == .possible } else { false }
  }

  /// The claim with each of its parts replaced.
  package func mapped(
    items: (ItemIndex) -> ItemIndex = { $0 }, conditions: (Condition) -> Condition = { $0 },
    steps: (Step) -> Step = { $0 }, script written: [ScriptedStep]? = nil
  ) -> Claim {
    let script: [ScriptedStep] = (written ?? self.steps).map {
      ScriptedStep(steps($0.step), expecting: $0.expected)
    }
    switch self {
    case .property(let property):
      return .property(
        Property(
          property.mode, conditions(property.condition), given: conditions(property.given),
          after: script))
    case .reaction(let reaction):
      return .reaction(
        Reaction(script, given: conditions(reaction.given), sparing: reaction.spared.map(items)))
    case .promise(let promise, let item, let selection):
      let mapped: Promise =
        switch promise {
        case .readable(let condition): .readable(conditions(condition))
        case .silent(let condition): .silent(conditions(condition))
        case .unreadable(let condition): .unreadable(conditions(condition))
        case .writable(let condition): .writable(conditions(condition))
        case .survives: .survives(script)
        case .keeps: .keeps(script)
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
