import KeyproofProver

/// One option of a `do` loop: where a condition holds, some variables take new values at once.
///
/// Spin refuses `hidden` variables in a breadth-first search. So a step that needs scratch
/// variables is written in embedded C, where they are locals and no part of the state.
struct Statement {
  typealias Assignment = (name: String, value: Term)

  /// Spin takes 64 KB in one piece of C.
  static let longestText: Int = 60_000
  /// A longer expression needs scratch variables, since its text can grow exponentially.
  private static let longestExpression: Int = 60

  private let names: [Term: String]
  private var isInC: Bool = false
  private var locals: [Term: String] = [:]
  private var shared: [Term: Int] = [:]
  private var lines: [String] = []

  init(names: [Term: String]) { self.names = names }

  mutating func move(when condition: Term, set assignments: [Assignment]) -> String {
    let entry: String = test(condition)
    guard let ordered: [Assignment] = sequence(assignments) else {
      let code: String = embedded(assignments.map(\.value)) { values in
        values.enumerated().map { "int next\($0) = \($1);" }
          + assignments.enumerated().map { "now.\($1.name) = next\($0);" }
      }
      return "d_step { \(entry) ->\n       \(code) }"
    }
    let effect: [String] = ordered.map { "\($0.name) = \(expression($0.value))" }
    return "d_step { \(entry) ->\n       \(effect.joined(separator: ";\n       ")) }"
  }

  /// An assertion that fails the first time that the condition holds. `mark` is a C variable.
  mutating func report(_ mark: String, when condition: Term) -> String {
    "d_step { c_expr { !\(mark) } && \(test(condition)) ->\n"
      + "       c_code { \(mark) = 1; }; assert(c_expr { !\(mark) }) }"
  }

  private mutating func test(_ condition: Term) -> String {
    if condition.isShorter(than: Self.longestExpression) { return expression(condition) }
    // A statement expression, which gcc and clang both have.
    return embedded([condition], as: ("c_expr { ({", "}) }")) { ["\($0[0]);"] }
  }

  /// An order in which no assignment reads what an earlier one wrote; nil if there is none.
  private func sequence(_ assignments: [Assignment]) -> [Assignment]? {
    guard assignments.allSatisfy({ $0.value.isShorter(than: Self.longestExpression) }) else {
      return nil
    }
    var pending: [(assignment: Assignment, reads: Set<String>)] = assignments.map {
      ($0, Set(readCounts(in: [$0.value]).keys.compactMap { names[$0] }).subtracting([$0.name]))
    }
    var ordered: [Assignment] = []
    while let free: Int = pending.firstIndex(where: { candidate in
      !pending.contains { $0.reads.contains(candidate.assignment.name) }
    }) {
      ordered.append(pending.remove(at: free).assignment)
    }
    return pending.isEmpty ? ordered : nil
  }

  private mutating func embedded(
    _ terms: [Term], as brackets: (String, String) = ("c_code { {", "} }"),
    ending: ([String]) -> [String]
  ) -> String {
    (isInC, shared) = (true, readCounts(in: terms))
    defer { (isInC, shared, locals, lines) = (false, [:], [:], []) }
    let values: [String] = terms.map { expression($0) }
    return ([brackets.0] + lines + ending(values)).joined(separator: "\n         ") + " "
      + brackets.1
  }

  private mutating func expression(_ term: Term) -> String {
    switch term.shape {
    case .constant(let value): return value ? "1" : "0"
    case .variable:
      guard let name: String = names[term] else { preconditionFailure("a variable has no name") }
      return isInC ? "now." + name : name
    case .not(let inner):
      guard case .and(let left, let right) = inner.shape, shared[inner, default: 0] < 2 else {
        return "!" + expression(inner)
      }
      return "(\(expression(!left)) || \(expression(!right)))"
    case .and(let left, let right):
      if let local: String = locals[term] { return local }
      let text: String = "(\(expression(left)) && \(expression(right)))"
      guard shared[term, default: 0] > 1 else { return text }
      let local: String = "gate\(lines.count)"
      lines.append("int \(local) = \(text);")
      locals[term] = local
      return local
    }
  }
}
