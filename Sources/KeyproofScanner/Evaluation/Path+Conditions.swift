import KeyproofLanguage
import SwiftSyntax

extension Path {
  func holds(_ condition: ExprSyntax, in frame: Frame) throws -> Bool {
    try isTrue(evaluate(condition, in: frame), at: Syntax(condition), in: frame)
  }

  func isTrue(_ value: Value, at node: Syntax, in frame: Frame) throws -> Bool {
    switch value {
    case .bool(let truth): truth
    case .number(let number): number != 0
    case .null: false
    default: try value.equals("true", on: self, at: node, in: frame)
    }
  }

  func isNull(_ value: Value, at node: Syntax, in frame: Frame) throws -> Bool {
    try value.isKnown ? value.isNull : value.equals("nil", on: self, at: node, in: frame)
  }

  func hold(_ conditions: ConditionElementListSyntax, in frame: Frame) throws -> Bool {
    try conditions.allSatisfy { try holds($0, in: frame) }
  }

  func holds(_ element: ConditionElementSyntax, in frame: Frame) throws -> Bool {
    switch element.condition {
    case .expression(let condition): try holds(condition, in: frame)
    case .optionalBinding(let unwrap):
      try unwrap.pattern.as(IdentifierPatternSyntax.self).map { pattern in
        pattern.identifier.name == "self"
          || unwrap.initializer.map { isPresent($0.value, in: frame) }
            ?? isPresent(pattern.identifier.name, at: Syntax(unwrap), in: frame)
      } == true
        || !isNull(subject(of: unwrap, in: frame), at: Syntax(unwrap), in: frame)
    case .matchingPattern(let match): try matches(match.pattern, match.initializer.value, in: frame)
    case .availability(let check):
      try isAvailable(check) == (check.availabilityKeyword.text == "#available")
    @unknown default: try isTrue(.opaque, at: Syntax(element), in: frame)
    }
  }

  private func isAvailable(_ check: AvailabilityConditionSyntax) throws -> Bool {
    guard
      let version: VersionTupleSyntax = check.all(PlatformVersionSyntax.self)
        .first(where: { $0.platform.text == "iOS" })?.version
    else { return true }
    let numbers: [Int] = version.trimmedDescription.split(separator: ".").compactMap { Int($0) }
    let needed: Release = Release(numbers.first ?? 0, numbers.dropFirst().first ?? 0)
    if needed <= releases.lowerBound || needed > releases.upperBound {
      return needed <= releases.lowerBound
    }
    return try choose([true, false], .branch, about: Key(scope: 0, detail: "iOS \(needed)"))
  }

  func areEqual(_ left: ExprSyntax, _ right: ExprSyntax, in frame: Frame) throws -> Bool {
    if right.kind == .nilLiteralExpr, isPresent(left, in: frame) { return false }
    let type: String? = (program.type(of: left) ?? program.type(of: right))?.name
    let second: Value = try evaluate(right, in: frame, as: type)
    let first: Value = try evaluate(left, in: frame, as: type)
    if second.isNull { return try isNull(first, at: Syntax(left), in: frame) }
    return try areEqual(
      narrow(first, to: type), narrow(second, to: type), at: Syntax(left), in: frame)
  }

  func areEqual(_ left: Value, _ right: Value, at node: Syntax, in frame: Frame) throws -> Bool {
    switch (left, right) {
    case (.option(let first, _, _), .option(let second, _, _)) where first != second: return false
    case (.null, _) where right.isKnown, (_, .null) where left.isKnown:
      return left.isNull && right.isNull
    case (.unknown, .bool(let truth)): return try isTrue(left, at: node, in: frame) == truth
    case (.unknown, .unknown(let key)): return try left.equals(key, on: self, at: node, in: frame)
    case (_, .unknown) where left.identity != nil:
      return try areEqual(right, left, at: node, in: frame)
    case (.constant, .text), (.text, .constant), (.list, _), (_, .list): break
    default:
      guard let wanted: String = right.identity else { break }
      return try left.identity.map { $0 == wanted }
        ?? left.equals(wanted, on: self, at: node, in: frame)
    }
    return try Value.opaque.equals("", on: self, at: node, in: frame)
  }

  /// A run-time value of one of the app's enums is each of its cases in turn.
  func narrow(_ value: Value, to type: String?) throws -> Value {
    guard case .unknown(let key) = value, let type: String = type else { return value }
    let cases: [Declaration] = program.cases(of: type)
    guard !cases.isEmpty else { return value }
    let chosen: Declaration = try choose(cases, .enumCase, about: Key(scope: 0, detail: key + type))
    let count: Int =
      chosen.node.as(EnumCaseElementSyntax.self)?.parameterClause?.parameters.count ?? 0
    return .option(
      chosen.name, type: type, payload: (0..<count).map { Thunk(known: .unknown("\(key).\($0)")) })
  }

  // MARK: Patterns

  /// The statements that an `if` or a `switch` runs; nil for any other node.
  func branch(of node: Syntax, in frame: Frame) throws -> [Syntax]? {
    if let choice: IfExprSyntax = node.as(IfExprSyntax.self) {
      if try hold(choice.conditions, in: frame) { return program.live(choice.body.statements) }
      switch choice.elseBody {
      case .codeBlock(let block): return program.live(block.statements)
      case .ifExpr(let next): return [Syntax(next)]
      case nil: return []
      @unknown default: return nil
      }
    }
    guard let choice: SwitchExprSyntax = node.as(SwitchExprSyntax.self),
      let arm: SwitchCaseSyntax = try arm(of: choice, in: frame)
    else { return nil }
    let statements: [Syntax] = program.live(arm.statements)
    let body: [Syntax] = statements.last?.kind == .breakStmt ? statements.dropLast() : statements
    return body.contains(where: program.breaksOut) ? nil : body
  }

  /// Nil if the switch has a shape that is not followed.
  func arm(of choice: SwitchExprSyntax, in frame: Frame) throws -> SwitchCaseSyntax? {
    let arms: [SwitchCaseSyntax] = choice.cases.compactMap { $0.as(SwitchCaseSyntax.self) }
    guard arms.count == choice.cases.count, !program.fallsThrough(Syntax(choice)) else {
      return nil
    }
    return try arms.first { arm in
      guard case .case(let label) = arm.label else { return true }
      // A switch is exhaustive, so the last arm takes what is left of a value that is not known.
      if arm.id == arms.last?.id, try evaluate(choice.subject, in: frame).identity == nil {
        return true
      }
      return try label.caseItems.contains { item in
        try matches(item.pattern, choice.subject, in: frame)
          && item.whereClause.map { try holds($0.condition, in: frame) } ?? true
      }
    }
  }

  private func matches(_ pattern: PatternSyntax, _ subject: ExprSyntax, in frame: Frame) throws
    -> Bool
  {
    let inner: PatternSyntax = pattern.as(ValueBindingPatternSyntax.self)?.pattern ?? pattern
    if [.wildcardPattern, .identifierPattern].contains(inner.kind) { return true }
    guard let written: ExprSyntax = inner.as(ExpressionPatternSyntax.self)?.expression else {
      return try Value.opaque.equals("", on: self, at: Syntax(pattern), in: frame)
    }
    return try matches(written, subject, in: frame)
  }

  private func matches(_ written: ExprSyntax, _ subject: ExprSyntax, in frame: Frame) throws -> Bool
  {
    if written.isCatchAll { return true }
    if let patterns: TupleExprSyntax = written.bare.as(TupleExprSyntax.self),
      let parts: TupleExprSyntax = subject.bare.as(TupleExprSyntax.self)
    {
      return try zip(patterns.elements, parts.elements).allSatisfy {
        try matches($0.expression, $1.expression, in: frame)
      }
    }
    let type: String? = program.type(of: subject)?.name
    let value: Value = try narrow(evaluate(subject, in: frame), to: type)
    let call: Call? = Call(written.bare)
    if written.bare.isCatchAll || call?.name == "some" && call?[0]?.isCatchAll == true {
      return try !isNull(value, at: Syntax(subject), in: frame)
    }
    guard let call: Call = call else {
      let wanted: Value = try evaluate(written, in: frame, as: type)
      // A case's bare name matches whatever it carries.
      if case .option(let name, _, _) = value, case .option(let other, _, _) = wanted {
        return name == other
      }
      return try areEqual(value, wanted, at: Syntax(written), in: frame)
    }
    if case .option(let name, _, _) = value, call.name != "some" {
      if name != call.name || call.arguments.allSatisfy(\.value.isCatchAll) {
        return name == call.name
      }
    }
    return try (value.isKnown ? .opaque : value).equals(
      "." + call.name, on: self, at: Syntax(written), in: frame)
  }

  /// What `case .item(let name)` binds.
  func payload(_ name: String, of pattern: PatternSyntax, in subject: Value) throws -> Value {
    if case .unknown(let key) = subject { return .unknown("\(key).\(name)") }
    if let names: TuplePatternSyntax = pattern.as(TuplePatternSyntax.self) {
      guard case .tuple(let parts) = subject else { return .opaque }
      return try zip(names.elements, parts).first {
        $0.0.pattern.as(IdentifierPatternSyntax.self)?.identifier.name == name
      }?.1.value.value ?? .opaque
    }
    guard let call: Call = pattern.all(FunctionCallExprSyntax.self).first.flatMap({ Call($0) })
    else { return pattern.all(TupleExprSyntax.self).isEmpty ? subject : .opaque }
    guard
      let index: Int = call.arguments.firstIndex(where: {
        $0.value.isCatchAll && $0.value.boundNames == [name]
      })
    else { return .opaque }
    if call.name == "some" { return subject }
    guard case .option(let found, _, let payload) = subject else { return .opaque }
    guard found == call.name else { throw Halt.unreachable }
    return try index < payload.count ? payload[index].value : .opaque
  }
}

extension Value {
  /// Compares a value that is not known. A run-time value can go either way, and keeps to its
  /// answer; about any other, the scanner is in doubt.
  fileprivate func equals(_ identity: String, on path: Path, at node: Syntax, in frame: Frame)
    throws
    -> Bool
  {
    guard case .unknown(let key) = self else {
      return try path.choose(
        [true, false], .doubt, about: Path.Key(scope: frame.id, node: node.id, detail: identity))
    }
    if let found: String = path.identities[key] { return found == identity }
    let isEqual: Bool = try path.choose(
      [true, false], .branch, about: Path.Key(scope: 0, detail: "\(key)==\(identity)"))
    if isEqual { path.identities[key] = identity }
    return isEqual
  }
}

extension ExprSyntax {
  /// `_` or `let name`, in a pattern.
  fileprivate var isCatchAll: Bool {
    guard let pattern: PatternSyntax = self.as(PatternExprSyntax.self)?.pattern else {
      return kind == .discardAssignmentExpr
    }
    let inner: PatternSyntax = pattern.as(ValueBindingPatternSyntax.self)?.pattern ?? pattern
    return inner.kind == .identifierPattern || inner.kind == .wildcardPattern
  }
}
