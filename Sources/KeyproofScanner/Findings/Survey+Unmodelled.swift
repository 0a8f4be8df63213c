import Foundation

extension Survey {
  /// Libraries and classes that store items, and that the scanner has no model of.
  static let otherLibraries: [String] = [
    "Locksmith", "SwiftKeychainWrapper", "SAMKeychain", "SSKeychain", "UICKeyChainStore",
    "KeychainItemWrapper", "FXKeychain", "Strongbox", "SwiftSecurity",
  ]

  /// Uses of the Keychain in other languages, and through libraries that have no model.
  func unmodelledUses() -> [Scan.Unresolved] {
    Self.otherLibraries.flatMap { module in
      program.imports(of: module).prefix(1).map {
        Scan.Unresolved(
          place: program.place(of: $0), context: "top-level code",
          reason: "the library \(module) is not modelled", tie: tie(of: [$0]))
      }
    } + tree.objectiveC.flatMap(objectiveCSites)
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
}
