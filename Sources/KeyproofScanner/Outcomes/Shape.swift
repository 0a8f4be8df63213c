/// What is known of a value, as far as it can tell how a read went.
enum Shape: Hashable {
  case unknown
  /// It comes from a failure, in a way that was not followed.
  case obscure
  /// What a read found, or something that is made from it. It is taken to be well-formed.
  case secret
  case null
  /// An empty collection or text, or zero.
  case empty
  /// Anything else that is known to be there: an object, a collection with members.
  case present
  case bool(Bool)
  /// An `OSStatus` by its constant's name, or an error that carries one.
  case status(String)
  /// An enum's case.
  case option(String, [Shapes])
  case tuple([Shapes])
  /// A value that was made from these, by their labels, or a task with its `value`.
  case record([String: Shapes])

  static let success: Shape = .status("errSecSuccess")

  /// Nil if it can be either.
  var isNull: Bool? { self == .unknown || self == .obscure ? nil : self == .null }

  var isEmpty: Bool? { self == .empty ? true : self == .secret || self == .present ? false : nil }

  /// Nil if they may or may not be equal.
  func equals(_ other: Shape) -> Bool? {
    switch (self, other) {
    case (.null, _): other.isNull
    case (.status(let name), .empty): name == "errSecSuccess"
    case (.empty, _) where other.isEmpty != nil: other.isEmpty
    case (.bool(let left), .bool(let right)): left == right
    case (.status(let left), .status(let right)): left == right
    case (.option(let left, let payload), .option(let right, let others)):
      left != right ? false : payload.isEmpty || others.isEmpty ? true : nil
    case (.status(let status), .option(let name, _)): Self.status(named: name).map { $0 == status }
    case (_, .null), (.empty, .status), (.option, .status), (.secret, .empty), (.present, .empty):
      other.equals(self)
    default: nil
    }
  }

  /// The status that a library's error case stands for, going by its name.
  private static func status(named name: String) -> String? {
    let text: String = name.lowercased()
    if text.contains("notfound") { return ReadOutcome.absent.status }
    if ["interactionnotallowed", "couldnotaccesskeychain"].contains(text) {
      return ReadOutcome.refused.status
    }
    if text.contains("cancel") { return ReadOutcome.cancelled.status }
    return ["duplicate", "decode", "authfailed"].contains(where: text.contains) ? name : nil
  }
}

/// The shapes that a value may have.
struct Shapes: Hashable {
  var all: Set<Shape>
  /// It depends on how a read went.
  var isTracked: Bool = false

  static let unknown: Shapes = Shapes(.unknown)
  private static let truths: Set<Shape> = [.bool(true), .bool(false)]

  init(_ shape: Shape, isTracked: Bool = false) { (all, self.isTracked) = ([shape], isTracked) }

  init(all: Set<Shape>, isTracked: Bool) {
    // The bound keeps recursive values finite.
    (self.all, self.isTracked) = (all.count > 8 ? [.unknown] : all, isTracked)
  }

  var only: Shape? { all.count == 1 ? all.first : nil }

  var tracked: Shapes { Shapes(all: all, isTracked: all != [.unknown]) }

  var holdsSecret: Bool {
    all.contains { shape in
      switch shape {
      case .option(_, let parts), .tuple(let parts): parts.contains(where: \.holdsSecret)
      case .record(let fields): fields.values.contains(where: \.holdsSecret)
      default: shape == .secret
      }
    }
  }

  /// Whether it may say which failure it was.
  var holdsFailure: Bool {
    isTracked
      && all.contains { shape in
        switch shape {
        case .status: shape != .success
        case .option(_, let parts): parts.isEmpty || parts.contains(where: \.holdsFailure)
        default: shape == .obscure
        }
      }
  }

  func union(_ other: Shapes) -> Shapes {
    Shapes(all: all.union(other.all), isTracked: isTracked || other.isTracked)
  }

  func map(_ transform: (Shape) -> Shapes) -> Shapes {
    let parts: [Shapes] = all.map(transform)
    return Shapes(
      all: Set(parts.flatMap(\.all)), isTracked: isTracked || parts.contains(where: \.isTracked))
  }

  /// The answer to a question about it, as a value.
  func test(_ question: (Shape) -> Bool?) -> Shapes {
    map { shape in
      Shapes(question(shape).map(Shape.bool) ?? (shape == .obscure ? .obscure : .unknown))
    }
  }

  var negated: Shapes { test { if case .bool(let truth) = $0 { !truth } else { nil } } }

  func canBe(_ truth: Bool) -> Bool { all.contains { $0 != .bool(!truth) } }

  /// Both are true. With `readDecides`, one that is not known is left out beside a test of a read.
  func and(_ other: Shapes, readDecides: Bool = true) -> Shapes {
    let sides: [Shapes] = [self, other]
    if let refuted: Shapes = sides.first(where: { !$0.canBe(true) }) { return refuted }
    if sides.contains(where: { $0.all.contains(.obscure) }) {
      return Shapes(.obscure, isTracked: true)
    }
    if !sides.contains(where: { $0.canBe(false) }) { return union(other) }
    if only == .bool(true), !isTracked, other.only == .unknown { return other }
    guard readDecides else { return .unknown }
    let tests: [Shapes] = sides.filter { $0.isTracked && $0.all.isSubset(of: Self.truths) }
    return tests.first { $0.canBe(false) } ?? tests.first ?? .unknown
  }

  func or(_ other: Shapes, readDecides: Bool = true) -> Shapes {
    negated.and(other.negated, readDecides: readDecides).negated
  }
}

extension Shapes? {
  func union(_ other: Shapes?) -> Shapes? { map { other.map($0.union) ?? $0 } ?? other }
}
