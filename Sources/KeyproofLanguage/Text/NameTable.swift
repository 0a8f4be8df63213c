import KeyproofCore

/// `Names` with constant-time look-up, for parsing many texts over the same items.
package struct NameTable: Sendable {
  package private(set) var names: Names
  private var itemPositions: [String: ItemIndex]
  private var contextPositions: [String: ContextIndex]

  package init(_ names: Names) {
    self.names = names
    itemPositions = Dictionary(zip(names.items, 0...)) { first, _ in first }
    contextPositions = Dictionary(zip(names.contexts, 0...)) { first, _ in first }
  }

  package func item(named name: String) -> ItemIndex? { itemPositions[name] }

  /// The index of a context, which is added if it is new.
  package mutating func context(named name: String) -> ContextIndex {
    if let known: ContextIndex = contextPositions[name] { return known }
    contextPositions[name] = names.contexts.count
    names.contexts.append(name)
    return names.contexts.count - 1
  }

  /// Adds an item after the others. Its name must be new.
  package mutating func pushItem(named name: String) {
    itemPositions[name] = names.items.count
    names.items.append(name)
  }

  package mutating func popItem() {
    if let name: String = names.items.popLast() { itemPositions[name] = nil }
  }

  package func unknownItemMessage(_ name: String) -> String {
    names.items.isEmpty
      ? "unknown item \(name.cited); no items are declared"
      : unknownMessage("item", name, among: names.items)
  }
}
