import SwiftSyntax

extension SourceProgram {
  private static let plainTypes: Set<String> = ["String", "Data", "Bool", "Int", "Date", "URL"]
  /// What the standard protocols require.
  private static let systemRequirements: Set<String> = [
    "description", "debugDescription", "errorDescription", "id", "rawValue", "allCases",
  ]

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
      if argument?.kind == .integerLiteralExpr {
        return !["String", "Data", "Bool", "URL", "Date"].contains(name(of: parameter.type))
      }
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
    if kind(of: type.name) == .protocolDecl {
      let own: [Declaration] = members(
        name, of: type.name, fitting: call, isStatic: type.isMeta, seenFrom: use)
      if !own.isEmpty, !isRequirement(name, of: type.name, fitting: call) { return own }
    }
    var seen: Set<SyntaxIdentifier> = []
    return family(of: type.name)
      .flatMap { members(name, of: $0, fitting: call, isStatic: type.isMeta, seenFrom: use) }
      .filter { seen.insert($0.node.id).inserted }
  }

  /// What a protocol's extension adds, and the protocol does not require, no conformer replaces.
  func isRequirement(_ name: String, of type: String, fitting call: Call?) -> Bool {
    lineage(of: type).contains { ancestor in
      guard kind(of: ancestor) != nil else { return Self.systemRequirements.contains(name) }
      let required: [Declaration] = originals(of: ancestor).flatMap(\.members).filter {
        $0.name == name
      }
      return !overloads(required, fitting: call).isEmpty
    }
  }

  /// The default that a call gives a parameter. Its receiver's declared type decides, not the
  /// override that runs.
  func defaultValue(_ index: Int, of function: Declaration, in call: Call) -> ExprSyntax? {
    guard function.isOverride, function.kind == .function else {
      return function.parameters[index].defaultValue?.value
    }
    guard let type: String = call.base.map({ type(of: $0)?.name }) ?? call.node.enclosingType else {
      return nil
    }
    let declared: [Declaration] = members(
      call.name, of: type, fitting: call, isStatic: nil, seenFrom: call.node)
    guard declared.count == 1, declared[0].parameters.count == function.parameters.count else {
      return nil
    }
    return declared[0].parameters[index].defaultValue?.value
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
    if case let methods = targets(ofCalledValue: call), !methods.isEmpty { return methods }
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
    let isStatic: Bool = owner != use.enclosingType || routine(around: use)?.isStatic ?? true
    return implementations(
      call.name, of: StaticType(name: owner, isMeta: isStatic), fitting: call, at: use)
  }

  /// `super` and a type's own name leave no room for an override.
  func isExact(_ base: ExprSyntax) -> Bool {
    base.kind == .superExpr
      || base.lastName != "Self" && base.lastName?.first?.isUppercase == true
        && type(of: base).map {
          $0.isMeta && genericParameterIndex(base.lastName ?? "", at: Syntax(base)) == nil
        } == true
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
    } else if function.name == Self.callAsFunction {
      candidates = callsOfValues(having: function) + calls(named: function.name)
    } else if function.kind == .function {
      let openings: [Clue] = function.firstLabels.map { .call(function.name, opening: $0) }
      let required: [String] = function.requiredLabels
      candidates =
        function.isPrivate
        ? index(of: function.node).calls[function.name] ?? []
        : calls(named: function.name) { file in
          (function.name == "subscript" || openings.contains(where: file.clues.contains))
            && required.allSatisfy(file.mentions)
        }
    }
    let found: [Call] = candidates.filter { call in
      if areApart(call.node, function.node) { return false }
      if call.isReference { return isOwner(of: function, meantAt: call.node) }
      guard function.arguments(of: call) != nil else { return false }
      return targets(of: call)?.contains { $0.node.id == function.node.id }
        ?? (function.node.isMember && (function.isStatic || !call.isImplicitMember)
          && (function.name != "subscript" || call.base?.kind != .declReferenceExpr)
          && mayName(function, at: call.node))
    }
    let passings: [Call] = references(to: function).flatMap { use -> [Call] in
      let calls: [Call] = use.node.as(ExprSyntax.self).flatMap(invocations(ofValue:)) ?? []
      return calls.isEmpty ? [use] : calls
    }
    knownCallers[function.node.id] = found + passings + queries(of: function)
    return callers(of: function)
  }

  /// The uses of a subscript that read it or set it to nil. Most subscripts of no known type are an
  /// array's or a dictionary's.
  private func queries(of function: Declaration) -> [Call] {
    guard function.name == "subscript" else { return [] }
    return indexes(with: .subscriptUse).flatMap(\.subscriptQueries).filter { call in
      function.arguments(of: call) != nil
        && targets(of: call)?.contains { $0.node.id == function.node.id } == true
    }
  }

  /// Whether a use of a property or subscript can run this accessor of it.
  func runs(_ accessor: Accessor?, _ use: Call) -> Bool {
    switch accessor {
    case nil: true
    case .getter: use.assignedValue == nil
    case .setter:
      use.assignedValue != nil || use.name == "subscript" && use.node.parent?.kind == .inOutExpr
        || (index(of: use.node).mutations[use.name] ?? []).contains {
          $0.target.id == use.node.id && mayChange($0)
        }
    }
  }

  /// As `list` is by `list.append(x)`, which runs its getter and then its setter.
  func isChangedInPlace(_ use: ExprSyntax) -> Bool {
    (index(of: use).mutations[use.lastName ?? ""] ?? []).contains { mutation in
      switch mutation.change {
      case .combine, .key, .method: mutation.target.id == use.id && mayChange(mutation)
      default: false
      }
    }
  }

  /// An overload that hands on to this one, and that nothing calls, stores nothing.
  func liveCallers(of function: Declaration) -> [Call] {
    if let known: [Call] = knownLiveCallers[function.node.id] { return known }
    let live: [Call] = callers(of: function).filter { call in
      guard let outer: Declaration = routine(around: call.node), outer.name == function.name,
        outer.kind == .function, outer.owner == function.owner
      else { return true }
      return !callers(of: outer).isEmpty
    }
    knownLiveCallers[function.node.id] = live.isEmpty ? callers(of: function) : live
    return liveCallers(of: function)
  }

  /// The places that pass a function on, to be called with arguments that cannot be traced.
  private func references(to function: Declaration) -> [Call] {
    guard function.kind == .function else { return [] }
    // A common name is nearly always some property's, unless the file speaks of this type too.
    let isCommon: Bool = self.files(with: .passed(function.name)).count > 8
    let ownerWords: [String] = lineage(of: function.owner ?? "").map(simpleName).flatMap {
      [$0, $0.prefix(1).lowercased() + $0.dropFirst()]
    }
    // Without a base, only the type's own code and its subtypes' can name a method.
    let insiders: [Clue]? = function.owner.map {
      ([$0] + family(of: $0)).map { .type(simpleName($0)) }
    }
    let files: [FileIndex] =
      function.isPrivate
      ? [index(of: function.node)]
      : indexes(with: .uncalled(function.name)) { file in
        file.clues.contains(.passed(function.name))
          && (!isCommon || ownerWords.contains(where: file.mentions))
          || insiders?.contains(where: file.clues.contains) ?? true
      }
    return files.flatMap { $0.references[function.name] ?? [] }.filter { use in
      guard !areApart(Syntax(use), function.node), variables(namedBy: use)?.isEmpty == true else {
        return false
      }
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
  func uses(of property: Declaration) -> [Call] {
    // SwiftUI reads a `body`, so a `.body` of no known type is some other property.
    if property.name == "body", property.type?.kind == .someOrAnyType { return [] }
    // A wrapper's accessors run for every property that it wraps, and no code names them for it.
    if ["wrappedValue", "projectedValue"].contains(property.name),
      let owner: String = property.owner,
      constructions(of: owner).contains(where: { $0.node.kind == .attribute })
    {
      return []
    }
    let files: [FileIndex] =
      property.isPrivate ? [index(of: property.node)] : indexes(with: .uncalled(property.name))
    return files.flatMap { $0.references[property.name] ?? [] }.filter { use in
      variables(namedBy: use)?.contains { mayRun(property, for: $0) }
        ?? (!property.isStatic && mayName(property, at: Syntax(use)))
    }.map(Call.init(reading:))
  }

  /// Whether a use of `named` can run the accessors of `property`: it is that, or overrides it.
  func mayRun(_ property: Declaration, for named: Declaration) -> Bool {
    named.node.id == property.node.id
      || property.isOverride
        && lineage(of: property.owner ?? "").dropFirst().contains(named.owner ?? "")
  }

  func cases(of type: String) -> [Declaration] {
    knownCases.answer(for: type) {
      originals(of: type).flatMap(\.members).filter { $0.kind == .enumCase }
    }
  }
}

extension Call {
  /// `self.init` or `super.init`, in an initialiser.
  var delegates: Bool {
    name == "init" && (base?.isSelf == true || base?.kind == .superExpr)
      && Declaration(around: node)?.kind == .initializer
  }
}
