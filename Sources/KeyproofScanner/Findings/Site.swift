import KeyproofDocuments
import KeyproofLanguage
import SwiftSyntax

/// A call that stores or reads an item, or may do.
struct Site {
  enum Kind: Hashable {
    case add, update, read, webCredential
    /// A delete, and the query of an update. They are followed only to see which rows they match.
    case delete, overwrite
    /// A pair has two halves, each with attributes of its own.
    case generateKey(isPublic: Bool)
    /// `isCertain` is false while the receiver may be of some other type.
    case library(isWrite: Bool, isCertain: Bool)
  }

  /// All that decides what the paths to a site say.
  struct Identity: Hashable {
    var call: SyntaxIdentifier
    var kind: Kind
    var releases: ClosedRange<Release>
  }

  static let storingFunctions: [String] = [
    "SecItemAdd", "SecItemUpdate", "SecKeyCreateRandomKey", "SecKeyGeneratePair",
  ]

  var call: Call
  var kind: Kind
  /// Without a type, only its name or where it comes from suggests that the receiver is a
  /// library's.
  var looksLikeLibrary: Bool = false

  var isCertain: Bool { if case .library(_, isCertain: false) = kind { false } else { true } }

  /// It has a query, and stores nothing new.
  var isRead: Bool {
    switch kind {
    case .read, .delete, .overwrite, .library(isWrite: false, _): true
    case .add, .update, .generateKey, .webCredential, .library(isWrite: true, _): false
    }
  }
}

extension SourceProgram {
  /// In the order of the source.
  var sites: [Site] {
    let key: Site.Kind = .generateKey(isPublic: false)
    let kinds: [Site.Kind] = [.add, .update, key, key, .read]
    var found: [Site] = zip(Site.storingFunctions + ["SecItemCopyMatching"], kinds).flatMap {
      name, kind in
      calls(ofSystemFunction: name).map { Site(call: $0, kind: kind) }
    }
    found += calls(named: "SecAddSharedWebCredential").map { Site(call: $0, kind: .webCredential) }
    if !indexes(mentioning: "kSecPublicKeyAttrs").isEmpty {
      for site in found {
        if case .generateKey = site.kind {
          found.append(Site(call: site.call, kind: .generateKey(isPublic: true)))
        }
      }
    }
    let carriers: Carriers = libraryCarriers
    for name in Set(importedLibraries.flatMap(\.writers)).sorted() {
      found += calls(named: name, inFilesWhere: mayUseLibrary).compactMap {
        libraryWrite($0, carriers: carriers)
      }
    }
    // Reads matter to a scan only for gates.
    if !calls(named: "evaluatePolicy").isEmpty { found += libraryQueries }
    return inSourceOrder(found)
  }

  /// The reads, deletes and updates that `sites` leaves out.
  var querySites: [Site] {
    inSourceOrder(
      calls(ofSystemFunction: "SecItemDelete").map { Site(call: $0, kind: .delete) }
        + calls(ofSystemFunction: "SecItemUpdate").map { Site(call: $0, kind: .overwrite) }
        + (calls(named: "evaluatePolicy").isEmpty ? libraryQueries : []))
  }

  private func inSourceOrder(_ sites: [Site]) -> [Site] {
    sites.map { (place(of: $0.call.node), $0) }.sorted { $0.0 < $1.0 }.map(\.1)
  }

  private func mayUseLibrary(_ file: SourceFile) -> Bool {
    file.clues.contains(.libraryLikeWord)
      || libraryCarriers.shared.contains(where: file.mentions)
      || AnyLibrary.classesOfWrites.contains { file.mentions($0.label) }
  }

  private var libraryQueries: [Site] {
    let names: Set<String> = Set(importedLibraries.flatMap(\.api.queries).flatMap(\.methods.names))
    return names.sorted().flatMap { name -> [Call] in
      guard name != "subscript" else {
        return indexes(with: .subscriptUse, where: mayUseLibrary).flatMap(\.subscriptQueries)
      }
      // A property has no brackets.
      let properties: [ExprSyntax] =
        name != "allKeys"
        ? []
        : indexes(with: .uncalled(name), where: mayUseLibrary).flatMap { $0.references[name] ?? [] }
      return calls(named: name, inFilesWhere: mayUseLibrary) + properties.map(Call.init(reading:))
    }.compactMap(libraryQuery)
  }

  /// Reads and deletes have names that collections have too, so a receiver of no known type needs
  /// more to suggest a library than it does for a write.
  private func libraryQuery(_ call: Call) -> Site? {
    guard !call.isImplicitMember, importedLibraries.contains(where: { $0.query(for: call) != nil })
    else { return nil }
    let known: String? = call.base.map({ type(of: $0)?.name }) ?? call.node.enclosingType
    if let type: String = known, type != StaticType.foreign.name {
      return site(of: call, on: type, isWrite: false) { $0.query(for: call) != nil }
    }
    guard let base: ExprSyntax = call.base else { return nil }
    let name: String = (Call(base)?.name ?? base.lastName ?? "").lowercased()
    let isNamed: Bool = AnyLibrary.variableWords.contains(where: name.hasSuffix)
    guard isNamed || derives(Syntax(base), from: libraryCarriers) else { return nil }
    return Site(
      call: call, kind: .library(isWrite: false, isCertain: false),
      looksLikeLibrary: isNamed || known == nil && call.name != "subscript" && !call.isReference)
  }

  private func libraryWrite(_ call: Call, carriers: Carriers) -> Site? {
    guard !call.isImplicitMember else { return nil }
    guard call.hasLabelsOfLibraryWrite else {
      // A fork's method, or one from an extension outside the source, may store under any class.
      guard call.name != "subscript",
        let type: String = call.base.flatMap(type(of:))?.name, libraryType(named: type) != nil,
        targets(of: call)?.isEmpty == true
      else { return nil }
      return Site(call: call, kind: .library(isWrite: true, isCertain: true))
    }
    let known: String? = call.base.map({ type(of: $0)?.name }) ?? call.node.enclosingType
    // A container from another library, such as one for injection, hides the type of what it holds.
    guard let type: String = known, type != StaticType.foreign.name else {
      let isLikely: Bool =
        call.base.map { isNamedLikeLibrary($0) || derives(Syntax($0), from: carriers) } ?? false
      let isDistinctive: Bool = AnyLibrary.classesOfWrites.contains { call[$0.label] != nil }
      guard known == nil || isLikely || isDistinctive else { return nil }
      return Site(
        call: call, kind: .library(isWrite: true, isCertain: isDistinctive),
        looksLikeLibrary: isLikely)
    }
    return site(of: call, on: type, isWrite: true) { $0.writers.contains(call.name) }
  }

  private func site(of call: Call, on type: String, isWrite: Bool, fits: (LibraryType) -> Bool)
    -> Site?
  {
    // The library's type, a subclass of it, or a protocol that the app makes it conform to.
    let related: [String] = lineage(of: type) + family(of: type)
    guard related.compactMap(libraryType(named:)).contains(where: fits) else { return nil }
    let own: [Declaration] = targets(of: call) ?? []
    // The app's own overload may or may not be the one that is meant.
    let isOverloaded: Bool = own.contains { !$0.node.encloses(call.node) }
    return Site(
      call: call,
      kind: .library(isWrite: isWrite, isCertain: !isOverloaded || kind(of: type) == nil),
      looksLikeLibrary: call.base.map(isNamedLikeLibrary) ?? false)
  }

  private func isNamedLikeLibrary(_ receiver: ExprSyntax) -> Bool {
    let name: String = (Call(receiver)?.name ?? receiver.lastName ?? "").lowercased()
    return AnyLibrary.variableWords.contains { name.contains($0) }
  }

  /// Whether a store's `synchronizable` is set where the value that it belongs to is not
  /// known: through a parameter, or a second name for the same object.
  func findsSynchronizableSetThroughAlias() -> Bool {
    indexes(mentioning: "synchronizable").flatMap { $0.mutations["synchronizable"] ?? [] }.contains
    { change in
      guard let base: ExprSyntax = change.target.base, !base.isSelf else {
        return change.node.enclosingType.map {
          !AnyLibrary.typesChangedInPlace.isDisjoint(with: lineage(of: $0))
        } ?? false
      }
      guard type(of: base).map({ libraryType(named: $0.name) != nil }) ?? true else { return false }
      guard let holder: Declaration = variables(namedBy: base)?.first else { return true }
      guard let getter: [Syntax] = holder.body?.live else {
        return holder.initial.map { !isFresh($0) } ?? false
      }
      // A property that makes a new object each time forgets what is set on it.
      let results: [ExprSyntax] = getter.flatMap { $0.all(ReturnStmtSyntax.self) }.compactMap(
        \.expression)
      return !(results.isEmpty ? getter.compactMap { $0.as(ExprSyntax.self) } : results).allSatisfy(
        isFresh)
    }
  }

  /// Whether an expression is a new object, or a local constant that holds one.
  private func isFresh(_ expression: ExprSyntax) -> Bool {
    if let call: Call = Call(expression.bare) {
      return constructedType(of: call) != nil || call.callee?.kind == .closureExpr
    }
    guard expression.kind == .declReferenceExpr, let name: String = expression.lastName,
      case .local(let variable) = binding(of: name, at: Syntax(expression))
    else { return false }
    return variable.initial.map(isFresh) ?? false
  }
}

extension Call {
  /// Whether its labels are those of a method of one of the libraries.
  var hasLabelsOfLibraryWrite: Bool {
    (name == "subscript" ? AnyLibrary.subscriptLabels : AnyLibrary.writerLabels).contains(labels)
  }
}
