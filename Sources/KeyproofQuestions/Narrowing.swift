/// The values that some words allow, and among them those that are meant unless other words object.
struct Narrowing<Value: Hashable & Sendable>: Sendable {
  private let usual: Set<Value>
  private let allowed: Set<Value>

  init(_ usual: [Value], or others: [Value]) {
    (self.usual, allowed) = (Set(usual), Set(usual + others))
  }

  /// Those of `values` that all of the words allow, and as many as possible mean.
  static func common(to all: [Narrowing], among values: [Value]) -> [Value] {
    let allowed: [Value] = values.filter { value in all.allSatisfy { $0.allowed.contains(value) } }
    // What all the words only put up with is not what they describe.
    let telling: [Narrowing] = all.filter { $0.usual.count < values.count }
    let meant: [Value] = allowed.filter { value in
      telling.isEmpty || telling.contains { $0.usual.contains(value) }
    }
    return all.reduce(meant) { left, next in
      left.contains(where: next.usual.contains) ? left.filter(next.usual.contains) : left
    }
  }
}
