import Foundation
import KeyproofCore
import KeyproofDocuments

/// The lines of a JavaScript, TypeScript or Dart file that use the Keychain through a package.
struct ScriptUses {
  /// What the names of such packages hold, without their hyphens and underscores.
  private static let storeWords: [String] = [
    "keychain", "securestor", "securekey", "encryptedstorage", "sensitiveinfo", "biometricstorage",
    "nativebiometric", "nativesecureenclave", "identityvault", "flutterlocker",
  ]
  /// These tell a package from a folder of the app that is imported by a bare name.
  private static let platformWords: [String] = [
    "reactnative", "expo", "capacitor", "cordova", "ionic", "nativescript", "capgo", "capawesome",
  ]
  /// The objects through which a plugin is reached with no import.
  private static let registries: Set<String> = ["plugins", "Plugins", "NativeModules"]
  private static let dartMethods: Set<String> = [
    "read", "write", "delete", "readAll", "deleteAll", "containsKey", "getStorage",
  ]
  /// A file that has none of these has no use.
  static let clues: [String] = [
    "eychain", "eyChain", "ecure", "ncrypted", "ensitive", "iometric", "identity-vault", "_locker",
  ]

  private let file: SourceFile
  private let language: ForeignLanguage
  private let tokens: [ForeignToken]

  init(_ file: SourceFile, in language: ForeignLanguage) {
    (self.file, self.language) = (file, language)
    tokens = ForeignLexer.tokens(of: file.text, in: language)
  }

  /// The calls of each package, or its import if none is in sight.
  var lines: [(line: Int, package: String)] {
    tokens.indices.flatMap { index -> [(line: Int, package: String)] in
      let token: ForeignToken = tokens[index]
      if token.kind == .word {
        let isPlugin: Bool =
          tokens.code(at: index - 1) == "." && Self.registries.contains(tokens.code(at: index - 2))
        return isPlugin && Self.holds(token.text, oneOf: Self.storeWords)
          ? [(token.line, token.text)] : []
      }
      guard token.kind == .string, let names: Set<String> = namesImported(at: index),
        let package: String = package(token.text)
      else { return [] }
      let calls: [Int] = tokens.indices[index...].filter {
        language == .dart ? isDartCall(at: $0) : isCall(of: names, at: $0)
      }
      return (calls.isEmpty ? [index] : calls).map { (tokens[$0].line, package) }
    }
  }

  private static func holds(_ name: String, oneOf words: [String]) -> Bool {
    words.contains(where: name.lowercased().filter(\.isLetter).contains)
  }

  /// The package that an import names, if it is one for the Keychain.
  private func package(_ address: String) -> String? {
    let parts: [String] = FilePaths.parts(of: address.droppingPrefix("package:"))
    let name: String = parts.prefix(address.hasPrefix("@") ? 2 : 1).joined(separator: "/")
    guard Self.holds(name, oneOf: Self.storeWords) else { return nil }
    let isPackage: Bool =
      language == .dart
      ? address.hasPrefix("package:") && name != ownDartPackage
      : Self.holds(name, oneOf: Self.platformWords)
    return isPackage ? name : nil
  }

  /// A Dart app imports its own files as a package.
  private var ownDartPackage: String? {
    let folders: some Sequence<String> = sequence(first: FilePaths.location(of: file.path)) {
      $0.isEmpty ? nil : FilePaths.parent(of: $0)
    }
    guard
      let path = folders.lazy.map({ $0 + "/pubspec.yaml" }).first(where: FilePaths.isRegularFile)
    else { return nil }
    return try? YAMLNode.load(path: path).entries("a package").first { $0.key == "name" }?.value
      .text("a name")
  }

  /// Nil unless the string at `index` is what is imported, and for more than its types.
  private func namesImported(at index: Int) -> Set<String>? {
    let before: String = tokens.code(at: index - 1)
    if before == "import" || before == "export" { return [] }
    let isCalled: Bool =
      before == "(" && ["require", "import"].contains(tokens.code(at: index - 2))
    guard isCalled || before == "from" else { return nil }
    let openers: [String] = isCalled ? ["const", "let", "var", ";"] : ["import", "export"]
    let start: Int =
      (max(0, index - 200)..<index).last { openers.contains(tokens.code(at: $0)) } ?? index
    if !isCalled, tokens.code(at: start + 1) == "type" { return nil }
    return Set((start..<index).filter(tokens.isWord).map(tokens.code)).subtracting(
      openers + ["from", "as", "require", "import", "await", "type", "default"])
  }

  /// `name(` or `name.member(`.
  private func isCall(of names: Set<String>, at index: Int) -> Bool {
    names.contains(tokens.code(at: index)) && tokens.code(at: index - 1) != "."
      && tokens.code(at: index + (tokens.code(at: index + 1) == "." ? 3 : 1)) == "("
  }

  /// `.write(key:` and its like, on whatever object.
  private func isDartCall(at index: Int) -> Bool {
    let name: String = tokens.code(at: index)
    guard Self.dartMethods.contains(name), tokens.code(at: index - 1) == ".",
      tokens.code(at: index + 1) == "("
    else { return false }
    return name.hasSuffix("All") || name == "getStorage" || tokens.code(at: index + 3) == ":"
  }
}
