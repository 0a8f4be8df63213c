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

  /// How the name of a type that stores items ends.
  private static let storeWords: Set<String> = [
    "keychain", "manager", "store", "storage", "wrapper", "service", "helper", "item", "client",
    "provider", "accessor",
  ]

  /// Libraries and classes that store items, and that the scanner has no model of.
  static let otherLibraries: [String] =
    otherClasses + [
      "Locksmith", "KeyVine", "Strongbox", "SwiftSecurity", "Lockbox", "Latch",
      "SecureDefaults", "SecurePropertyStorage", "EllipticCurveKeyPair", "Heimdall",
      "SpeziSecureStorage", "GTMAppAuth", "SecureStorage", "SecureStore",
    ]

  /// Uses of the Keychain in other languages, and through libraries that have no model.
  func unmodelledUses() -> [Scan.Unresolved] {
    let libraries: [Scan.Unresolved] = unmodelledLibraries()
    return libraries + (libraries.isEmpty ? typesFromOutside() : []) + nativeUses() + scriptUses()
  }

  /// The first call on something that is named for the Keychain, and that no source in sight answers.
  /// Where other use was found, the method must be one that neither the app nor a library has.
  func callOnOutsideKeychain(isOnlyUse: Bool) -> [Scan.Unresolved] {
    guard isOnlyUse || program.importedLibraries.isEmpty else { return [] }
    func isOutside(_ call: Call) -> Bool {
      let receiver: [String] = words(of: call.base?.bare.lastName ?? "")
      guard receiver.last == "keychain" || isOnlyUse && receiver.contains("keychain") else {
        return false
      }
      return isOnlyUse
        ? program.targets(of: call)?.isEmpty != false
        : call.base.flatMap(program.type(of:)).map { $0.name == StaticType.foreign.name } != false
          && program.files(with: .value(call.name)).isEmpty && call.name != "subscript"
    }
    let first: Call? = program.files.indices.lazy.filter {
      program.files[$0].clues.contains(.libraryLikeWord)
    }
    .compactMap {
      program.index($0).calls.values.joined().filter(isOutside).min {
        $0.node.position < $1.node.position
      }
    }
    .first
    guard let call: Call = first else { return [] }
    return [
      Scan.Unresolved(
        place: program.place(of: call.node),
        context: Declaration(around: call.node)?.title ?? "top-level code",
        reason:
          "\(call.base?.bare.lastName ?? "") is named for the Keychain, and its code is not in sight",
        tie: tie(of: [call.node]))
    ]
  }

  /// The first use of each type that is named for the Keychain, and that no source in sight declares.
  private func typesFromOutside() -> [Scan.Unresolved] {
    let modelled: Set<String> = Set(program.importedLibraries.map(\.name))
    let names: [String] = keychainWords.filter { name in
      name.first?.isUppercase == true && !modelled.contains(name)
        && Self.storeWords.contains(words(of: name).last ?? "")
        && !tree.objectiveC.contains { $0.mentions(name) }
        && program.files(with: .imported(name)).isEmpty
        && !program.indexes(with: .type(name)).contains { $0.declares(typeNamed: name) }
    }
    return names.compactMap { name in
      // One file shows it, and each that is asked is parsed.
      let use: Syntax? = program.files.indices.lazy.filter { program.files[$0].mentions(name) }
        .compactMap { number in
          let index: FileIndex = program.index(number)
          return index.calls[name]?.first?.node ?? index.references[name]?.first.map(Syntax.init)
        }.first
      guard let use: Syntax, program.globals(named: name, seenFrom: use).isEmpty,
        program.genericParameterIndex(name, at: use) == nil, !namesTestDouble(name)
      else { return nil }
      return Scan.Unresolved(
        place: program.place(of: use), context: Declaration(around: use)?.title ?? "top-level code",
        reason: "the type \(name) is from a library that is not modelled", tie: tie(of: [use]))
    }
  }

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

  private func modulesNamedForKeychain() -> [String] {
    let modelled: Set<String> = Set(LibraryType.all.map(\.api.module))
    return keychainWords.filter {
      !modelled.contains($0) && !program.files(with: .imported($0)).isEmpty
    }
  }

  /// The words that hold `Keychain`. They are read from the text, so that no file is parsed for it.
  private var keychainWords: [String] {
    let wanted: [UInt8] = Array("keychain".utf8)
    return tree.swift.filter { $0.clues.contains(.libraryLikeWord) }.flatMap { file in
      Array(file.text.utf8).split { !Clue.isWordPart($0) }.filter { Clue.holds($0, wanted) }.map {
        String(decoding: $0, as: UTF8.self)
      }
    }.uniqued()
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

extension FileIndex {
  fileprivate func declares(typeNamed name: String) -> Bool {
    types.contains { $0.node.kind != .extensionDecl && simpleName($0.path) == name }
      || aliases.keys.contains { simpleName($0) == name }
  }
}
