import Foundation
import KeyproofDocuments
import SwiftSyntax

extension Survey {
  /// Libraries and classes that store items, and that the scanner has no model of.
  static let otherLibraries: [String] = [
    "Locksmith", "SwiftKeychainWrapper", "SAMKeychain", "SSKeychain", "UICKeyChainStore",
    "KeychainItemWrapper", "FXKeychain", "Strongbox", "SwiftSecurity",
  ]

  /// Uses of the Keychain that are not sites that can be evaluated.
  func blindSpots(librariesSeen: Set<String>) -> [Scan.Unresolved] {
    var found: [(node: Syntax, reason: String)] = []
    for name in Site.storingFunctions {
      found += program.indexes(mentioning: name).flatMap { $0.references[name] ?? [] }
        .map { (Syntax($0), "\(name) is passed on as a value") }
    }
    let libraries: [LibraryType] = LibraryType.all.filter(\.isMain)
    let sharers: [String] =
      ["SecAddSharedWebCredential"]
      + libraries.filter { !program.imports(of: $0.api.module).isEmpty }.flatMap(
        \.api.webCredentialWriters)
    found += sharers.flatMap { program.calls(named: $0) }.map {
      ($0.node, "shared web credentials are not scanned")
    }
    for module in Self.otherLibraries {
      found += program.imports(of: module).prefix(1).map {
        ($0, "the library \(module) is not modelled")
      }
    }
    for type in libraries
    where !librariesSeen.contains(type.wrapper.name) && program.kind(of: type.name) == nil {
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
    return swift + unreadable + tree.objectiveC.flatMap(objectiveCSites) + brokenSites()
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

  /// Its calls that store or, if it has none, its first other use of the Keychain.
  private func objectiveCSites(in file: SourceFile) -> [Scan.Unresolved] {
    let stores: [Int] = lines(of: file, naming: Site.storingFunctions)
    let others: [String] = [
      "SecItemCopyMatching", "SecItemDelete", "SecAccessControlCreateWithFlags",
    ]
    return
      (stores.isEmpty
      ? Array(lines(of: file, naming: others + Self.otherLibraries).prefix(1)) : stores).map {
        Scan.Unresolved(
          place: SourceLine(file: file.path, line: $0), context: "Objective-C",
          reason: "Objective-C is not scanned", tie: file.tie(atLine: $0))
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

  private func lines(of file: SourceFile, naming names: [String]) -> [Int] {
    let present: [String] = names.filter(file.mentions)
    guard !present.isEmpty else { return [] }
    return file.lines.indices.filter { index in
      let code: String = file.lines[index].components(separatedBy: "//")[0].trimmingCharacters(
        in: .whitespaces)
      return !code.hasPrefix("* ") && !code.hasPrefix("/*")
        && present.contains { code.contains($0) }
    }.map { $0 + 1 }
  }

  func targets(warnings: inout [String]) -> [Scan.Target] {
    tree.entitlements.compactMap { path in
      let list: [String: PlistValue]
      do throws(DocumentError) {
        list = try PlistReader.scannedEntitlements.dictionary(at: path)
      } catch {
        let line: String = error.location.line > 0 ? ":\(error.location.line)" : ""
        warnings.append("\(path)\(line): passed over: \(error.message)")
        return nil
      }
      let groups: [String] = ["keychain-access-groups", "com.apple.security.application-groups"]
        .flatMap { list[$0]?.texts ?? [] }
      let stem: String = URL(fileURLWithPath: path).deletingPathExtension().lastPathComponent
      return Scan.Target(
        name: words(of: stem).joined(separator: "-"), entitlements: path, groups: groups)
    }
  }
}
