import SwiftSyntax

/// Which values of a type a member can belong to.
extension SourceProgram {
  /// The places that make a value which has this member, and no override of it.
  func constructions(of type: String, having member: Declaration?) -> [Call] {
    makers.answer(for: LocalName(name: type, scope: member?.node.id)) {
      constructions(of: type).filter { call in
        if member.map({ areApart(call.node, $0.node) }) == true { return false }
        guard let member: Declaration, let made: String = constructedType(of: call) else {
          return true
        }
        return made == member.owner
          ? isOwner(of: member, meantAt: call.node) : member.isStored || inherits(member, in: made)
      }
    }
  }

  /// Whether one place makes every value of a type, and whether its arguments are the same each
  /// time.
  func soleConstruction(of type: String) -> (isSole: Bool, isFixed: Bool) {
    soleConstructions.answer(for: type) {
      guard ![nil, .enumDecl].contains(kind(of: type)), family(of: type).count == 1,
        constructions(of: type).count == 1, let call: Call = constructions(of: type).first,
        !isDecoded(type), !hasSettableProperties(type)
      else { return (false, false) }
      let isFixed: Bool = call.arguments.flatMap { $0.value.all(DeclReferenceExprSyntax.self) }
        .allSatisfy { use in
          if use.parent?.as(MemberAccessExprSyntax.self)?.declName.id == use.id { return true }
          let name: String = use.baseName.name
          guard name != "self", case .outer = binding(of: name, at: Syntax(use)) else {
            return false
          }
          return use.parent?.kind != .functionCallExpr
            && outerVariables(name, at: Syntax(use)).allSatisfy { $0.isStatic || $0.owner == nil }
        }
      return (true, isFixed && !call.isReference)
    }
  }

  /// Its values come from stored data, so the ones that the source makes are not all there are.
  func isDecoded(_ type: String) -> Bool {
    !Set(lineage(of: type)).isDisjoint(with: [
      "Codable", "Decodable", "NSCoding", "NSSecureCoding", "NSManagedObject",
    ])
  }

  /// Whether code outside the type assigns to one of its properties.
  private func hasSettableProperties(_ type: String) -> Bool {
    originals(of: type).flatMap(\.members).contains { member in
      member.isStored && member.isMutable && !member.isStatic && !member.isPrivate
        && mutations(of: member).contains { $0.node.enclosingType != type }
    }
  }

  /// False if a value of this type replaces the routine, and never calls `super` for it.
  private func inherits(_ routine: Declaration, in type: String) -> Bool {
    let labels: [String] = routine.parameters.map(\.firstName.text)
    return lineage(of: type).prefix { $0 != routine.owner }
      .flatMap { declarations(of: $0, inFilesWith: .word(routine.name)) }
      .filter { $0.node.kind != .protocolDecl }.flatMap(\.members)
      .filter { $0.name == routine.name && $0.parameters.map(\.firstName.text) == labels }
      .allSatisfy { !$0.node.all(SuperExprSyntax.self).isEmpty }
  }

  func mayStore(_ function: Declaration) -> Bool {
    (Site.storingFunctions + ["kSecAttrAccessible"] + AnyLibrary.typeNames)
      .contains(where: file(of: function.node).mentions)
  }
}

extension Declaration {
  /// An overload that hands on to another.
  var callsOwnName: Bool {
    body?.all(FunctionCallExprSyntax.self).contains { Call($0)?.name == name } ?? false
  }
}
