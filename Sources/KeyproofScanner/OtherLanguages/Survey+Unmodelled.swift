import Foundation
import KeyproofCore
import SwiftSyntax

extension Survey {
  /// Objective-C classes that store items. Swift can use them with no import, through a header.
  private static let otherClasses: [String] = [
    "SAMKeychain", "SSKeychain", "UICKeyChainStore", "KeychainItemWrapper", "FXKeychain",
    "GULKeychainStorage", "GULKeychainUtils", "JNKeychain", "SFHFKeychainUtils",
    "PDKeychainBindings",
    "FDKeychain", "GTMKeychain", "AWSUICKeyChainStore",
  ]

  /// Libraries and classes that store items, and that the scanner has no model of.
  static let otherLibraries: [String] =
    otherClasses + [
      "Locksmith", "SwiftKeychainWrapper", "Strongbox", "SwiftSecurity", "Lockbox", "Latch",
      "SecureDefaults", "SecurePropertyStorage", "EllipticCurveKeyPair", "Heimdall",
      "SpeziSecureStorage", "GTMAppAuth", "SecureStorage", "SecureStore",
    ]

  /// Uses of the Keychain in other languages, and through libraries that have no model.
  func unmodelledUses() -> [Scan.Unresolved] { unmodelledLibraries() + nativeUses() + scriptUses() }

  /// The first import of each, or the first use of a class that nothing imports.
  private func unmodelledLibraries() -> [Scan.Unresolved] {
    (Self.otherLibraries + modulesNamedForKeychain()).uniqued().compactMap { name in
      guard let node: Syntax = program.imports(of: name).first ?? firstUse(ofClass: name),
        !isOwnModule(name)
      else { return nil }
      return Scan.Unresolved(
        place: program.place(of: node),
        context: Declaration(around: node)?.title ?? "top-level code",
        reason: "the library \(name) is not modelled", tie: tie(of: [node]))
    }
  }

  private func firstUse(ofClass name: String) -> Syntax? {
    guard Self.otherClasses.contains(name) else { return nil }
    let uses: [Syntax] =
      program.calls(named: name).map(\.node)
      + program.indexes(mentioning: name).flatMap { $0.references[name] ?? [] }.map(Syntax.init)
    return uses.isEmpty || program.kind(of: name) != nil ? nil : uses.first
  }

  /// Read from the text, so that no file is parsed for it.
  private func modulesNamedForKeychain() -> [String] {
    let modelled: Set<String> = Set(LibraryType.all.map(\.api.module))
    return tree.swift.filter { $0.clues.contains(.libraryLikeWord) }.flatMap { file in
      file.lines.filter { $0.utf8.count < 200 && $0.utf8.firstRange(of: "import ".utf8) != nil }
        .flatMap { $0.utf8.split { !Clue.isWordPart($0) } }.map { String(Substring($0)) }
    }.filter { $0.lowercased().contains("keychain") && !modelled.contains($0) }
  }

  /// Its source is among the scanned files. Where no project says so, a folder has its name.
  private func isOwnModule(_ name: String) -> Bool {
    project.targets.contains { $0.module == name && !$0.files.isEmpty }
      || tree.swift.contains { file in
        FilePaths.parts(of: tree.pathUnderRoot(file.path)).contains(name)
          && project.targets(of: file.path).isEmpty
      }
  }

  private func nativeUses() -> [Scan.Unresolved] {
    let files: [NativeUses] = tree.objectiveC.map(NativeUses.init)
    let implemented: Set<String> = Set(files.flatMap(\.implementedClasses))
    return zip(tree.objectiveC, files).flatMap { file, uses in
      let language: String = (ForeignLanguage(path: file.path) ?? .objectiveC).rawValue
      // What Objective-C passes to a wrapper in Swift is not followed either, so that is listed.
      return uses.lines {
        implemented.contains($0)
          || !$0.lowercased().contains("keychain") && program.kind(of: $0) != nil
      }.map {
        Self.site(in: file, line: $0, language: language, reason: "\(language) is not scanned")
      }
    }
  }

  private func scriptUses() -> [Scan.Unresolved] {
    tree.scripts.flatMap { file in
      let language: ForeignLanguage = ForeignLanguage(path: file.path) ?? .javaScript
      return ScriptUses(file, in: language).lines.map {
        Self.site(
          in: file, line: $0.line, language: language.rawValue,
          reason: "it uses \($0.package), and \(language.rawValue) is not scanned")
      }
    }
  }

  private static func site(in file: SourceFile, line: Int, language: String, reason: String)
    -> Scan.Unresolved
  {
    Scan.Unresolved(
      place: SourceLine(file: file.path, line: line), context: language, reason: reason,
      tie: file.tie(atLine: line))
  }
}
