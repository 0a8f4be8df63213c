import KeyproofProver

/// One option of a `do` loop: where a condition holds, some variables take new values at once.
///
/// Spin refuses `hidden` variables in a breadth-first search. So a step that needs scratch
/// variables is written in embedded C, where they are no part of the state.
struct Statement {
  typealias Assignment = (name: String, value: Term)

  /// Spin takes 64 KB in one piece of C.
  private static let longestBlock: Int = 30_000
  private static let mostAssignments: Int = 200
  /// A longer expression needs scratch variables, since its text can grow exponentially.
  private static let longestExpression: Int = 60

  /// How much scratch must outlast one piece of C. Steps that fit in one have their own.
  private(set) var lastingScratch: Int = 0

  private let names: [Term: String]
  private var isInC: Bool = false
  private var locals: [Term: String] = [:]
  private var shared: [Term: Int] = [:]
  private var lines: [String] = []

  init(names: [Term: String]) { self.names = names }

  mutating func move(when condition: Term, set assignments: [Assignment]) -> String {
    let isGuard: Bool = condition.isShorter(than: Self.longestExpression)
    let entry: String = isGuard ? expression(condition) : "true"
    if isGuard, let ordered: [Assignment] = sequence(assignments) {
      let effect: [String] = ordered.map { "\($0.name) = \(expression($0.value))" }
      return "d_step { \(entry) ->\n       \(effect.joined(separator: ";\n       ")) }"
    }
    let values: [Term] = assignments.map(\.value) + (isGuard ? [] : [condition])
    let code: String = embedded(values) { values in
      assignments.enumerated().map { index, assignment in
        (isGuard ? "" : "if (\(values[assignments.count])) ")
          + "now.\(assignment.name) = \(values[index]);"
      }
    }
    return "d_step { \(entry) ->\n       \(code) }"
  }

  /// An assertion that fails the first time that the condition holds. `mark` is a C variable.
  mutating func report(_ mark: String, when condition: Term) -> String {
    let isUnmarked: String = "c_expr { !\(mark) }"
    guard condition.isShorter(than: Self.longestExpression) else {
      let code: String = embedded([condition]) { ["\(mark) = \($0[0]);"] }
      return "d_step { \(isUnmarked) ->\n       \(code); assert(\(isUnmarked)) }"
    }
    return "d_step { \(isUnmarked) && \(expression(condition)) ->\n"
      + "       c_code { \(mark) = 1; }; assert(\(isUnmarked)) }"
  }

  /// An order in which no assignment reads what an earlier one wrote; nil if there is none.
  private func sequence(_ assignments: [Assignment]) -> [Assignment]? {
    guard assignments.count <= Self.mostAssignments,
      assignments.allSatisfy({ $0.value.isShorter(than: Self.longestExpression) })
    else {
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

  private mutating func embedded(_ terms: [Term], ending: ([String]) -> [String]) -> String {
    (isInC, shared) = (true, readCounts(in: terms))
    defer { (isInC, shared, locals, lines) = (false, [:], [:], []) }
    let values: [String] = terms.map {
      $0.constant == nil ? scratch(expression($0)) : expression($0)
    }
    var blocks: [String] = [""]
    for line: String in lines + ending(values) {
      if blocks[blocks.count - 1].utf8.count > Self.longestBlock { blocks.append("") }
      blocks[blocks.count - 1] += "\n         " + line
    }
    if blocks.count == 1 {
      return "c_code { { int scratch[\(max(1, lines.count))];\(blocks[0]) } }"
    }
    lastingScratch = max(lastingScratch, lines.count)
    return blocks.map { "c_code {\($0) }" }.joined(separator: ";\n       ")
  }

  private mutating func scratch(_ value: String) -> String {
    let name: String = "scratch[\(lines.count)]"
    lines.append("\(name) = \(value);")
    return name
  }

  private mutating func expression(_ term: Term) -> String {
    switch term.shape {
    case .constant(let value): return value ? "1" : "0"
    case .variable:
      guard let name: String = names[term] else { preconditionFailure("a variable has no name") }
      return isInC ? "now." + name : name
    case .not(let inner):
      guard case .and(let left, let right) = inner.shape, shared[inner, default: 0] < 2, !isInC
      else {
        return "!" + expression(inner)
      }
      return "(\(expression(!left)) || \(expression(!right)))"
    case .and(let left, let right):
      if let local: String = locals[term] { return local }
      let text: String = "(\(expression(left)) && \(expression(right)))"
      guard shared[term, default: 0] > 1 || (isInC && text.utf8.count > 1000) else { return text }
      let local: String = scratch(text)
      locals[term] = local
      return local
    }
  }
}
