import KeyproofLanguage
import SwiftSyntax

/// Why a call may not do the harm that it seems to.
extension AppDescriber {
  /// Nil if it is certain enough which items a call is for, or if that makes no difference.
  func doubtAboutItems(of access: Access) -> String? {
    let found: [Scan.FoundItem] = access.items.map { scan.items[$0] }
    if !found.contains(where: \.isWriteSeen) { return "no write of the item is in sight" }
    let refusals: Set<[Bool]> = Set(
      found.map { [$0.item.needsUnlockedPhone, $0.item.settings.protection.flags != nil] })
    let areAlike: Bool = access.operation == .delete || refusals.count == 1
    // Two names that are both unknown match, and need not be equal.
    let isNamed: Bool =
      access.isExact && (access.reading.account != "*" || access.operation == .write)
    return isNamed || areAlike && !access.reading.isUnresolved
      ? nil : "the item that the call is for is not certain"
  }

  /// Nil for a change that is a few calls away, or that no open condition stands before.
  func doubtAboutDistance(
    of change: ChangeIndex.Change, beyond limit: Int = AppDescriber.shallowCalls
  ) -> String? {
    let beyond: ArraySlice<Syntax> = change.chain.dropLast().dropFirst(
      max(accesses[change.access].reading.explained, 1) - 1)
    guard beyond.count > limit else { return nil }
    // The conditions in the keychain helper's own file are about how the call went.
    return check.openCondition(before: beyond.filter { $0.root.id != change.chain[0].root.id }).map
    {
      "the change is many calls away, and the code may not get past \(line($0))"
    }
  }

  /// Only the first use of a singleton makes it, and another use may come before this one.
  func doubtAboutSingleton(in change: ChangeIndex.Change) -> String? {
    change.chain.dropLast().first { node in
      guard let holder: Declaration = program.definition(around: node) else { return false }
      return holder.isStored && (holder.isStatic || holder.owner == nil)
        && graph.step(from: node).callers.count > 1
    }.map { "what is made at \(line($0)) may be there already" }
  }

  /// A function that saves a list often deletes the row for an empty one, in place of the write.
  func doubtAboutDelete(among made: [ChangeIndex.Change], beside write: ChangeIndex.Change)
    -> String?
  {
    let deletes: [ChangeIndex.Change] = made.filter { $0.operation == .delete }
    let alternatives: [Syntax] = deletes.compactMap { delete in
      guard
        let (own, other) = zip(delete.chain.reversed(), write.chain.reversed()).first(where: !=),
        program.definition(around: own)?.node == program.definition(around: other)?.node
      else { return nil }
      let precedes: Bool = program.statements(before: other).contains {
        $0.encloses(own) && !program.hasExit($0)
      }
      return precedes ? nil : own
    }
    return alternatives.count == deletes.count
      ? alternatives.first.map { "the delete at \(line($0)) runs only in place of the write" } : nil
  }

  /// A screen that other screens make is seldom the one that the user sees first.
  func doubtAboutScreen(on route: Route, skipping skipped: Int) -> String? {
    let screens: [String] = route.nodes.dropFirst(skipped - 1).compactMap(\.enclosingType)
      .uniqued().filter(program.isScreen)
    return screens.count > 2 ? "\(screens[0].cited) may not be on show at launch" : nil
  }
}
