import Foundation
import KeyproofDocuments
import SwiftSyntax

extension Survey {
  /// Uses of the Keychain that are not sites that can be evaluated.
  func blindSpots(librariesSeen: Set<String>) -> [Scan.Unresolved] {
    var found: [(node: Syntax, reason: String)] = []
    for name in Site.storingFunctions {
      found += program.indexes(mentioning: name).flatMap { $0.references[name] ?? [] }
        .filter { program.runs(of: $0).calls.isEmpty }
        .map { (Syntax($0), "\(name) is passed on as a value") }
    }
    let libraries: [LibraryType] = LibraryType.all.filter(\.isMain)
    let sharers: [String] =
      libraries.filter { !program.imports(of: $0.api.module).isEmpty }.flatMap(
        \.api.webCredentialWriters)
    found += sharers.flatMap { program.calls(named: $0) }.map {
      ($0.node, "shared web credentials are not scanned")
    }
    for type in libraries
    where !librariesSeen.contains(type.wrapper.name)
      && (program.kind(of: type.name) == nil
        || program.files.contains { $0.qualifiedNames[type.name] != nil })
    {
      found += program.imports(of: type.api.module).prefix(1).map {
        ($0, "\(type.api.module) is imported, but no item could be traced to it")
      }
    }
    let swift: [Scan.Unresolved] = found.map { node, reason in
      Scan.Unresolved(
        place: program.place(of: node),
        context: Declaration(around: node)?.title ?? "top-level code",
        reason: reason, tie: tie(of: [node]))
    }
    let unreadable: [Scan.Unresolved] = tree.unreadable.map {
      Scan.Unresolved(
        place: SourceLine(file: $0.path, line: 1), context: "the whole file", reason: $0.reason)
    }
    let copies: [Scan.Unresolved] = program.copies.filter {
      !librariesSeen.contains($0.type.wrapper.name)
    }.map {
      Scan.Unresolved(
        place: SourceLine(file: $0.main.path, line: 1), context: "the whole file",
        reason: "it is a copy of \($0.type.api.module), but no item could be traced to it")
    }
    return swift + unreadable + copies + unmodelledUses() + brokenSites()
  }

  /// A name such as `FakePinStore` can also belong to code that ships.
  func skippedTypeWarnings() -> [String] {
    program.indexes(mentioningAnyOf: Set(Site.storingFunctions)).flatMap(\.testDoubles).compactMap {
      type in
      type.all(DeclReferenceExprSyntax.self).first {
        Site.storingFunctions.contains($0.baseName.text)
      }.map {
        "\(program.place(of: $0)): "
          + SourceTree.skipWarning(type.declaredTypeName ?? "", calls: $0.baseName.text)
      }
    }
  }

  /// Calls that a syntax error has kept out of the tree.
  private func brokenSites() -> [Scan.Unresolved] {
    program.parsedFiles.filter(\.tree.hasError).flatMap { file in
      file.tree.tokens(viewMode: .sourceAccurate).filter { token in
        Site.storingFunctions.contains { token.text.contains($0) }
          && token.parent?.kind != .declReferenceExpr
      }.map { token in
        let place: SourceLine = file.place(of: token)
        return Scan.Unresolved(
          place: place, context: "top-level code", reason: "the code around it does not parse",
          tie: file.tie(atLine: place.line))
      }
    }
  }
}
