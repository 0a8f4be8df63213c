import SwiftSyntax

/// Values that come from a container for dependency injection.
extension SourceProgram {
  /// The container's property that `@Wrapper(\.name)` or `@Wrapper(Container.name)` stands for.
  func provider(of variable: Declaration) -> Declaration? {
    providers.answer(for: variable.node.id) { findProvider(of: variable) }
  }

  private func findProvider(of variable: Declaration) -> Declaration? {
    guard let key: ExprSyntax = injectionKey(of: variable) else { return nil }
    guard let path: KeyPathExprSyntax = key.as(KeyPathExprSyntax.self) else {
      return variables(namedBy: key)?.first { $0.factoryProduct != nil }
    }
    var found: Declaration?
    for component in path.components {
      guard
        let name: String = component.component.as(KeyPathPropertyComponentSyntax.self)?
          .declName.baseName.name
      else { return nil }
      if let outer: Declaration = found {
        found = type(of: outer).flatMap {
          members(name, of: $0.name, fitting: nil, isStatic: false, seenFrom: variable.node).first
        }
      } else {
        found = containerProperty(name, seenFrom: variable.node)
      }
      if found == nil { return nil }
    }
    return found
  }

  /// The type of a property that has no written type, because its wrapper is given a key.
  func injectedType(of variable: Declaration) -> StaticType? {
    if let key: ExprSyntax = injectionKey(of: variable), key.lastName == "self" {
      return type(of: key).map { StaticType(name: $0.name) }
    }
    return provider(of: variable).flatMap { product(of: $0) ?? instance(of: $0.type) }
  }

  /// The `name` of `container.name()`, if it is a factory.
  func factory(calledBy call: Call) -> Declaration? {
    factories.answer(for: call.node.id) { findFactory(calledBy: call) }
  }

  private func findFactory(calledBy call: Call) -> Declaration? {
    guard call.arguments.isEmpty, call.base != nil, !files(with: .word("Factory")).isEmpty,
      let found: Declaration = containerProperty(call.name, seenFrom: call.node),
      found.factoryProduct != nil, targets(of: call)?.isEmpty != false
    else { return nil }
    return found
  }

  /// The closure of the one `register(Service.self) { … }` that `resolve(Service.self)` can mean.
  func registration(resolvedBy call: Call) -> ClosureExprSyntax? {
    guard call.name == "resolve", call.labels == "_:", call[0]?.lastName == "self",
      let type: String = call[0]?.base?.lastName
    else { return nil }
    let all: [Call] = calls(named: "register") { $0.mentions(type) }.filter {
      $0[0]?.lastName == "self" && $0[0]?.base?.lastName == type
    }
    return all.count == 1 ? all[0].arguments.last?.value.as(ClosureExprSyntax.self) : nil
  }

  func product(of factory: Declaration) -> StaticType? { instance(of: factory.factoryProduct) }

  private func injectionKey(of variable: Declaration) -> ExprSyntax? {
    guard variable.isWrapped, variable.initial == nil else { return nil }
    return variable.statement?.as(VariableDeclSyntax.self)?.attributes.lazy.compactMap { Call($0) }
      .first { $0.labels == "_:" }?[0]
  }

  /// An app adds its services to a container in extensions, or as factories.
  private func containerProperty(_ name: String, seenFrom use: Syntax) -> Declaration? {
    let all: [Declaration] = indexes(with: .value(name)) { file in
      ["Factory", "DependencyValues", "EnvironmentValues", "InjectedValues"].contains(
        where: file.mentions)
    }.flatMap(\.types).flatMap { type in
      type.members.filter {
        $0.name == name && $0.kind == .variable && !$0.isWrapped
          && ($0.factoryProduct != nil || type.path.hasSuffix("Values"))
      }
    }
    return nearest(all, to: use, by: \.node).first
  }
}

extension Declaration {
  /// `Service` of a `Factory<Service>`.
  var factoryProduct: TypeSyntax? {
    let made: GenericSpecializationExprSyntax? = initial?.as(FunctionCallExprSyntax.self)?
      .calledExpression.as(GenericSpecializationExprSyntax.self)
    let written: IdentifierTypeSyntax? = type?.as(IdentifierTypeSyntax.self)
    guard written?.name.text ?? made?.expression.lastName == "Factory" else { return nil }
    return (written?.genericArgumentClause ?? made?.genericArgumentClause)?.arguments.first?
      .argument.as(TypeSyntax.self)
  }
}
