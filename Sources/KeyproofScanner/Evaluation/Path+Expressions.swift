import SwiftParser
import SwiftSyntax

extension Path {
  /// `hint` is the type that the context expects, which gives `.name` its meaning.
  func evaluate(_ expression: ExprSyntax, in frame: Frame, as hint: String? = nil) throws -> Value {
    let key: Key = Key(scope: frame.id, node: expression.id)
    if let known: Value = values[key] { return known }
    try step()
    try visit(expression)
    values[key] = .opaque  // What a definition that needs itself comes to.
    do {
      let value: Value = try compute(expression, in: frame, as: hint)
      values[key] = value
      return value
    } catch {
      values[key] = nil
      throw error
    }
  }

  func later(_ expression: ExprSyntax, in frame: Frame, as hint: String? = nil) -> Thunk {
    Thunk { try self.evaluate(expression, in: frame, as: hint) }
  }

  private func compute(_ expression: ExprSyntax, in frame: Frame, as hint: String?) throws -> Value
  {
    let bare: ExprSyntax = expression.bare
    if let supposed: Value = try supposition?(bare, frame) { return supposed }
    guard bare.isOptionallyTried else { return try compute(bare: bare, in: frame, as: hint) }
    do {
      // Evaluation passes over what only throws, so a value does not show that the call succeeds.
      return try orNull(compute(bare: bare, in: frame, as: hint), at: Syntax(bare), in: frame)
    } catch Halt.unreachable {
      return .null
    }
  }

  private func compute(bare: ExprSyntax, in frame: Frame, as hint: String?) throws -> Value {
    switch bare.as(ExprSyntaxEnum.self) {
    case .nilLiteralExpr: return .null
    case .booleanLiteralExpr(let literal): return .bool(literal.literal.text == "true")
    case .integerLiteralExpr(let literal):
      return literal.representedLiteralValue.map(Value.number) ?? .opaque
    case .stringLiteralExpr(let literal): return try string(literal, in: frame)
    case .arrayExpr(let array):
      return .list(array.elements.map { later($0.expression, in: frame, as: hint) })
    case .dictionaryExpr(let literal):
      let pairs: [(Thunk, Thunk)] = (literal.content.as(DictionaryElementListSyntax.self) ?? [])
        .map { (later($0.key, in: frame), later($0.value, in: frame)) }
      return try dictionary(pairs, isShared: hint == "NSMutableDictionary")
    case .tupleExpr(let tuple):
      return .tuple(tuple.elements.map { ($0.label?.name, later($0.expression, in: frame)) })
    case .asExpr(let cast):
      let value: Value = try evaluate(cast.expression, in: frame, as: program.name(of: cast.type))
      return try cast.questionOrExclamationMark?.text == "?"
        ? result(of: cast, on: value, in: frame) : value
    case .inOutExpr(let loan): return try evaluate(loan.expression, in: frame)
    case .genericSpecializationExpr(let generic): return try evaluate(generic.expression, in: frame)
    case .superExpr: return try receiver(of: frame)
    case .declReferenceExpr(let reference):
      return try value(ofName: reference.baseName.name, at: Syntax(bare), in: frame)
    case .memberAccessExpr(let access): return try member(access, in: frame, as: hint)
    case .functionCallExpr:
      return try program.call(bare).map { try result(of: $0, in: frame, as: hint) } ?? .opaque
    case .subscriptCallExpr:
      return try program.call(bare).map { try element($0, in: frame) } ?? .opaque
    case .ternaryExpr(let ternary): return try either(ternary, in: frame, as: hint)
    case .ifExpr, .switchExpr: return try result(of: [Syntax(bare)], in: frame, as: hint)
    case .prefixOperatorExpr(let prefix) where prefix.operator.text == "!":
      return .bool(try !holds(prefix.expression, in: frame))
    case .infixOperatorExpr(let infix): return try operation(infix, in: frame, as: hint)
    default: return .opaque
    }
  }

  func dictionary(_ pairs: [(Thunk, Thunk)], isShared: Bool) throws -> Value {
    var table: KnownDictionary = KnownDictionary(isShared: isShared)
    for (key, value) in pairs {
      guard let name: String = try key.value.identity else { return .opaque }
      table.entries[name] = value
    }
    return .dictionary(table)
  }

  /// The text of a value, with a hole if it cannot be had.
  func pattern(of thunk: Thunk) throws -> String {
    try attempt { try thunk.value.pattern } ?? String(Value.hole)
  }

  private func string(_ literal: StringLiteralExprSyntax, in frame: Frame) throws -> Value {
    if let plain: String = literal.representedLiteralValue { return .text(plain) }
    var text: String = ""
    for segment in literal.segments {
      switch segment {
      case .stringSegment(let part):
        text += part.content.text.contains("\\") ? String(Value.hole) : part.content.text
      case .expressionSegment(let part):
        guard let inner: ExprSyntax = part.expressions.first?.expression else { continue }
        let value: Value = try attempt { try evaluate(inner, in: frame) } ?? .opaque
        if case .constant = value {
          return literal.trimmedLength.utf8Length == part.trimmedLength.utf8Length + 2
            ? value : .opaque
        }
        text += isCustomDescribed(value) ? String(Value.hole) : value.pattern
      @unknown default: text.append(Value.hole)
      }
    }
    return .text(text)
  }

  private func isCustomDescribed(_ value: Value) -> Bool {
    guard case .option(_, let type?, _) = value else { return false }
    return program.lineage(of: type).contains("CustomStringConvertible")
  }

  private func either(_ ternary: TernaryExprSyntax, in frame: Frame, as hint: String?) throws
    -> Value
  {
    let sides: [Thunk] = [ternary.thenExpression, ternary.elseExpression].map {
      later($0, in: frame, as: hint)
    }
    if let truth: Bool = try attempt({ try holds(ternary.condition, in: frame) }) {
      return try sides[truth ? 0 : 1].value
    }
    // A name that depends on a run-time condition keeps what both sides begin with.
    guard case .text(let left) = try sides[0].value, case .text(let right) = try sides[1].value
    else { throw Halt.undecided }
    return .text(String(zip(left, right).prefix { $0 == $1 }.map(\.0) + [Value.hole]))
  }

  private func operation(_ infix: InfixOperatorExprSyntax, in frame: Frame, as hint: String?) throws
    -> Value
  {
    let left: Thunk = later(infix.leftOperand, in: frame, as: hint)
    let right: Thunk = later(
      infix.rightOperand, in: frame, as: hint ?? program.type(of: infix.leftOperand)?.name)
    switch infix.symbol {
    case "&&":
      return .bool(try holds(infix.leftOperand, in: frame) && holds(infix.rightOperand, in: frame))
    case "||":
      return .bool(try holds(infix.leftOperand, in: frame) || holds(infix.rightOperand, in: frame))
    case "==", "!=":
      return .bool(
        try areEqual(infix.leftOperand, infix.rightOperand, in: frame) == (infix.symbol == "=="))
    case "??":
      return try isNull(left.value, at: Syntax(infix), in: frame) ? right.value : left.value
    case "+": return try sum(left, right)
    case "<", ">", "<=", ">=":
      let isRunTime: Bool = try [left, right].contains {
        if case .unknown = try $0.value { true } else { false }
      }
      return isRunTime ? unknown(infix, in: frame) : .opaque
    default: return .opaque
    }
  }

  func sum(_ left: Thunk, _ right: Thunk) throws -> Value {
    let sides: [Value] = try [left, right].map { side in try attempt { try side.value } ?? .opaque }
    switch (sides[0], sides[1]) {
    case (.list(let first), .list(let second)): return .list(first + second)
    // The app's own operator, which may let either side win.
    case (.dictionary, .dictionary): return try merge(sides[0], sides[1], keepsNew: nil)
    case (.text, _), (_, .text): return .text(sides[0].pattern + sides[1].pattern)
    default: return .opaque
    }
  }

  private func element(_ access: Call, in frame: Frame) throws -> Value {
    guard let base: ExprSyntax = access.base, let index: ExprSyntax = access[0] else {
      return .opaque
    }
    if goal == .conditions, let own: [Declaration] = program.targets(of: access), !own.isEmpty {
      return try read(
        oneOf: own, of: later(base, in: frame), call: access, at: access.node, in: frame)
    }
    switch try evaluate(base, in: frame) {
    case .dictionary(let table):
      guard let key: String = try evaluate(index, in: frame).identity else { return .opaque }
      let found: Value = try table.value(key)
      return try found.isNull
        ? access["default"].map { try evaluate($0, in: frame) } ?? .null : found
    case .unknown, .store: return unknown(access.node, in: frame)
    default: return .opaque
    }
  }
}
