import SwiftSyntax

extension Program {
  private static let plainTypes: Set<String> = ["String", "Data", "Bool", "Int", "Date", "URL"]

  /// Those of `candidates` that a call can mean or, with no call, that a plain name can.
  func overloads(_ candidates: [Declaration], fitting call: Call?) -> [Declaration] {
    guard let call: Call = call else {
      return candidates.filter { $0.kind == .variable || $0.kind == .enumCase }
    }
    let labelled: [Declaration] = candidates.filter {
      $0.kind == .enumCase || $0.kind != .variable && $0.arguments(of: call) != nil
    }
    guard labelled.count > 1 else { return labelled }
    let typed: [Declaration] = labelled.filter { typesFit(call, $0) }
    // Swift prefers the overload that leaves no parameter to its default.
    let complete: [Declaration] = typed.filter { $0.parameters.count == call.arguments.count }
    let signatures: Set<[String]> = Set(
      typed.map { $0.parameters.prefix(call.arguments.count).map(\.type.trimmedDescription) })
    return !complete.isEmpty && signatures.count == 1 ? complete : typed.isEmpty ? labelled : typed
  }

  private func typesFit(_ call: Call, _ function: Declaration) -> Bool {
    zip(function.parameters, function.arguments(of: call) ?? []).allSatisfy { parameter, argument in
      guard let wanted: String = name(of: parameter.type),
        let given: String = argument.flatMap(type(of:))?.name,
        [wanted, given].allSatisfy({
          Self.plainTypes.contains($0) || ![nil, .protocolDecl].contains(kind(of: $0))
        })
      else { return true }
      return lineage(of: given).contains(wanted)
        || argument?.kind == .stringLiteralExpr && !Self.plainTypes.contains(wanted)
    }
  }

  /// Every member that a value of this static type may use for a name.
  func implementations(_ name: String, of type: StaticType, fitting call: Call?, at use: Syntax)
    -> [Declaration]
  {
    var seen: Set<SyntaxIdentifier> = []
    return family(of: type.name)
      .flatMap { members(name, of: $0, fitting: call, isStatic: type.isMeta, seenFrom: use) }
      .filter { seen.insert($0.node.id).inserted }
  }

  /// The functions that a call may run; nil if its receiver has no known type.
  func targets(of call: Call) -> [Declaration]? {
    if let known: [Declaration]? = knownTargets[call.node.id] { return known }
    knownTargets[call.node.id] = .some(nil)  // Ends a cycle of definitions.
    var found: [Declaration]? = findTargets(of: call)
    // An overload that calls its own name hands on to another.
    if let all: [Declaration] = found, all.count > 1, Set(all.map(\.owner)).count == 1 {
      found = all.filter { !$0.node.encloses(call.node) }
    }
    knownTargets[call.node.id] = found
    return found
  }

  private func findTargets(of call: Call) -> [Declaration]? {
    let use: Syntax = call.node
    if let made: String = constructedType(of: call) {
      return members("init", of: made, fitting: call, isStatic: nil, seenFrom: use)
    }
    if let base: ExprSyntax = call.base {
      guard let type: StaticType = type(of: base) else { return nil }
      return isExact(base)
        ? members(call.name, of: type.name, fitting: call, isStatic: nil, seenFrom: use)
        : implementations(call.name, of: type, fitting: call, at: use)
    }
    guard let callee: ExprSyntax = call.callee, !call.isImplicitMember else { return nil }
    if case .local(let local) = binding(of: call.name, at: Syntax(callee)), local.kind == .function
    {
      return [local]
    }
    guard let owner: String = typeDeclaring(call.name, fitting: call, around: use) else {
      return overloads(globals(named: call.name, seenFrom: use), fitting: call)
    }
    let isStatic: Bool = owner != use.enclosingType || Declaration(around: use)?.isStatic ?? true
    return implementations(
      call.name, of: StaticType(name: owner, isMeta: isStatic), fitting: call, at: use)
  }

  /// `super` and a type's own name leave no room for an override.
  func isExact(_ base: ExprSyntax) -> Bool {
    base.kind == .superExpr
      || base.lastName != "Self" && base.lastName?.first?.isUppercase == true
        && type(of: base)?.isMeta == true
  }

  /// The calls that may run a function, an initialiser or a property's accessors.
  func callers(of function: Declaration) -> [Call] {
    if let known: [Call] = knownCallers[function.node.id] { return known }
    guard function.kind != .variable else {
      knownCallers[function.node.id] =
        function.isStored && !function.isObserved ? [] : uses(of: function)
      return callers(of: function)
    }
    var candidates: [Call] = []
    if function.kind == .initializer, let owner: String = function.owner {
      candidates = family(of: owner).flatMap(initializerCalls(of:))
    } else if function.kind == .function {
      candidates =
        function.isPrivate
        ? index(of: function.node).calls[function.name] ?? [] : calls(named: function.name)
    }
    let found: [Call] = candidates.filter { call in
      guard function.arguments(of: call) != nil else { return false }
      return targets(of: call)?.contains { $0.node.id == function.node.id }
        ?? (function.node.isMember && (function.isStatic || !call.isImplicitMember)
          && (function.name != "subscript" || call.base?.kind != .declReferenceExpr))
    }
    knownCallers[function.node.id] = found + references(to: function)
    return callers(of: function)
  }

  /// The places that pass a function on, to be called with arguments that cannot be traced.
  private func references(to function: Declaration) -> [Call] {
    guard function.kind == .function else { return [] }
    return indexes(mentioning: function.name).flatMap { $0.references[function.name] ?? [] }.filter
    { use in
      guard variables(namedBy: use)?.isEmpty == true else { return false }
      if let base: ExprSyntax = use.base, let type: StaticType = type(of: base) {
        return family(of: type.name).contains { lineage(of: $0).contains(function.owner ?? "") }
      }
      guard use.kind == .declReferenceExpr,
        case .outer = binding(of: function.name, at: Syntax(use)),
        use.parent?.kind != .keyPathPropertyComponent
      else { return false }
      return function.owner.map { lineage(of: use.enclosingType ?? "").contains($0) } ?? true
    }.map(Call.init(reading:))
  }

  /// The places that name a property, and so run its accessors.
  private func uses(of property: Declaration) -> [Call] {
    let files: [FileIndex] =
      property.isPrivate ? [index(of: property.node)] : indexes(mentioning: property.name)
    return files.flatMap { $0.references[property.name] ?? [] }.filter { use in
      variables(namedBy: use)?.contains { $0.node.id == property.node.id } ?? !property.isStatic
    }.map(Call.init(reading:))
  }

  /// The places that make a value of this type or of a subtype.
  func constructions(of type: String) -> [Call] {
    family(of: type).flatMap(initializerCalls(of:)).filter { !$0.delegates }
  }

  private func initializerCalls(of type: String) -> [Call] {
    if let known: [Call] = knownConstructions[type] { return known }
    let name: String = simpleName(type)
    let subtypes: [String] = family(of: type).filter { $0 != type }.map(simpleName)
    var seen: Set<SyntaxIdentifier> = []
    let found: [Call] = ([name] + subtypes).flatMap(indexes(mentioning:))
      .flatMap { index in [name, "init", "Self"].flatMap { index.calls[$0] ?? [] } }
      .filter { constructedType(of: $0) == type && seen.insert($0.node.id).inserted }
    knownConstructions[type] = found
    return found
  }

  func cases(of type: String) -> [Declaration] {
    declarations(of: type).flatMap(\.members).filter { $0.kind == .enumCase }
  }
}

extension Call {
  /// `self.init` or `super.init`, in an initialiser.
  var delegates: Bool {
    name == "init" && (base?.isSelf == true || base?.kind == .superExpr)
      && Declaration(around: node)?.kind == .initializer
  }
}
