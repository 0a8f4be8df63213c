import KeyproofLanguage
import KeyproofReference

/// What the manual lets a history contain. Whatever is not ruled out here is in.
struct HistoryRules {
  var owner: Condition = .constant(true)
  /// The two items of a `needs`, or none.
  var pair: [ItemIndex] = []
  /// The contexts that steps may name, beside those that items keep.
  var contexts: [ContextIndex] = []

  /// Takes one step of the owner or the app, or an add or a delete of both items of the pair.
  /// False, with nothing changed, if that cannot happen or is ruled out.
  @discardableResult
  func extend(_ walk: inout Walk, by move: [Step]) -> Bool {
    let isPaired: Bool = move.contains { mustBePaired($0, in: walk) }
    guard isPaired ? isWhole(move) : move.count == 1 && allows(move[0], in: walk) else {
      return false
    }
    if !isPaired && owner == .constant(true) { return walk.take(move[0]) }
    var next: Walk = walk
    for step: Step in move {
      guard next.take(step) else { return false }
      let foundNothing: Bool =
        step.itemCall == .delete && next.outcome.status == .errSecItemNotFound
      if isPaired && !next.outcome.succeeded && !foundNothing { return false }
    }
    // Only a promise's own steps can leave `owner` false, and no step breaks what is false already.
    guard next.holds(owner) || !walk.holds(owner) else { return false }
    walk = next
    return true
  }

  /// Takes the first move of `steps` off them.
  func extend(_ walk: inout Walk, from steps: inout ArraySlice<Step>) -> Bool {
    guard let first: Step = steps.first else { return false }
    let move: [Step] = Array(steps.prefix(mustBePaired(first, in: walk) ? 2 : 1))
    steps = steps.dropFirst(move.count)
    return extend(&walk, by: move)
  }

  /// What holds of a thief's steps too.
  func allowsOptions(of step: Step, in walk: Walk) -> Bool {
    if step.itemCall == .update && step.options?.accessible != nil { return false }
    guard let context: ContextIndex = step.context else { return true }
    let catalog: Catalog = walk.inspector.catalog
    // The app's screens use each item's own context.
    if walk.household.adversary?.reach == .screens, let item: ItemIndex = step.item {
      return context == catalog.entries[item].keptContext
    }
    return context < catalog.keptContextCount || contexts.contains(context)
  }

  /// Whether the step is an add or a delete of an item in a row of the pair.
  func mustBePaired(_ step: Step, in walk: Walk) -> Bool {
    guard !pair.isEmpty, case .call(let call, let item, let options) = step, !options.isOtherApp
    else { return false }
    return switch call {
    case .add, .delete: isInPair(item, in: walk)
    case .read, .find, .update, .sign, .write, .open, .close: false
    }
  }

  private func allows(_ step: Step, in walk: Walk) -> Bool {
    guard !step.isTheft, allowsOptions(of: step, in: walk) else { return false }
    guard case .call(.write, let item, let options) = step, !options.isOtherApp,
      isInPair(item, in: walk)
    else { return true }
    return walk.isAlive(item)
  }

  private func isWhole(_ move: [Step]) -> Bool {
    guard let call: ItemCall = move[0].itemCall else { return false }
    let both: [Step] = pair.map { .call(call, $0) }
    return move == both || move == both.reversed()
  }

  private func isInPair(_ item: ItemIndex, in walk: Walk) -> Bool {
    let entries: [Catalog.Entry] = walk.inspector.catalog.entries
    return pair.contains { entries[$0].row == entries[item].row }
  }
}
