import Synchronization

/// Remembers what a function gave for each key. Threads may share one, and two of them may then
/// both work out the same value.
@usableFromInline
package final class SharedMemo<Key: Hashable & Sendable, Value: Sendable>: Sendable {
  @usableFromInline let known: Mutex<[Key: Value]> = Mutex([:])

  package init() {}

  @inlinable package func value(for key: Key, or make: () -> Value) -> Value {
    if let value: Value = known.withLock({ $0[key] }) { return value }
    let value: Value = make()
    known.withLock { $0[key] = value }
    return value
  }
}
