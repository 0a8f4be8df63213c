import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import SwiftSyntax

/// The rule `key-left-behind`.
extension AppDescriber {
  /// Labels and names by which a database takes the key of its file.
  private static let databaseKeys: Set<String> = [
    "encryptionKey", "usePassphrase", "sqlite3_key", "sqlite3_key_v2", "setCipherKey",
  ]

  private static let encrypting: Set<String> = ["encrypt", "encrypted", "seal"]
  private static let exclusionNames: [String] = [
    "isExcludedFromBackup", "isExcludedFromBackupKey", "NSURLIsExcludedFromBackupKey",
  ]
  private static let lastingFolders: [String] = [
    "documentDirectory", "documentsDirectory", "applicationSupportDirectory",
  ]

  func describeEncryptedFiles() {
    for (source, effects) in flow.reports.flatMap(\.secretUses) {
      let seen: [Syntax]? = encryptedStore(among: effects, from: source)?.chain
      guard let store: [Syntax] = seen ?? write(besideDecryptionIn: effects) else { continue }
      let (place, doubt): ([String], String?) = placeOfFile(writtenAt: store)
      // A read that may be for several items does not say which is the key.
      let keys: [Int] = source.accesses.map { accesses[$0].items }.filter { $0.count == 1 }.map {
        $0[0]
      }
      for number in keys.uniqued() {
        let key: String = item(number).name
        let file: String = policy.appData(
          "file under \(key)", fields: ["kind: file"] + place, source: program.place(of: store[0])
        )
        let property: String = policy.property(
          "\(key) goes with its file",
          fields: [
            "given: alive(\(key)) and alive(\(file))",
            "after: backup encrypted then restore new-device",
            "always: alive(\(file)) implies alive(\(key))",
          ])
        rely(
          .keyLeftBehind, on: key, promises: [property], at: store[0],
          path: store + source.chain.suffix(1),
          message:
            "This file is encrypted with \(key.cited). A backup takes the file to a new phone "
            + "and leaves the key behind, so the app cannot open it there.",
          fix: "Have the app notice a file whose key is missing, keep the file, and tell the user.",
          doubt: doubt ?? (seen == nil ? "the key was followed only to where it decrypts" : nil))
      }
    }
  }

  /// The fields of a policy's file, going by what the source files of these calls mention.
  private func placeOfFile(writtenAt chain: [Syntax]) -> (fields: [String], doubt: String?) {
    let exclusions: [Syntax] = Self.exclusionNames.flatMap(program.uses(ofName:)).filter { use in
      let value: ExprSyntax? =
        use.parent?.as(InfixOperatorExprSyntax.self)?.rightOperand ?? use.receivingCall?[0]
      return value?.trimmedDescription != "false"
        && ["setResourceValues", "setResourceValue", "CFURLSetResourcePropertyForKey"].contains(
          where: program.file(of: use).mentions)
    }
    if exclusions.contains(where: { chain.map(\.root.id).contains($0.root.id) }) {
      return (["excluded-from-backup: true"], nil)
    }
    let mentions: ([String]) -> Bool = { names in
      chain.contains { names.contains(where: self.program.file(of: $0).mentions) }
    }
    let isMoved: Bool =
      program.definition(around: chain[0])?.node.uses(anyOf: ["moveItem", "replaceItemAt"]) == true
    if mentions(["cachesDirectory"]) || !isMoved && mentions(["temporaryDirectory"]) {
      return mentions(Self.lastingFolders)
        ? ([], "the file may lie in the caches") : (["place: caches"], nil)
    }
    return ([], exclusions.isEmpty ? nil : "the app excludes some files from backups")
  }

  /// Of the uses of a secret, one that opens a database with it or writes what it has encrypted.
  private func encryptedStore(among effects: [FunctionRun.Effect], from source: ReadFlow.Source)
    -> FunctionRun.Effect?
  {
    let database: FunctionRun.Effect? = effects.first { effect in
      let call: Call? = Call(effect.node)
      let names: [String?] =
        [call?.name ?? effect.node.as(ExprSyntax.self)?.lastName]
        + (call?.arguments.map(\.label) ?? [])
      let file: SourceFile = program.file(of: effect.node)
      return names.contains { $0.map(Self.databaseKeys.contains) == true }
        && (!names.contains("encryptionKey") || file.mentions("Realm"))
    }
    let isEncrypted: Bool = source.chain.contains {
      !Self.encrypting.isDisjoint(with: words(of: Call($0)?.name ?? ""))
    }
    let encrypted: ArraySlice<FunctionRun.Effect> = effects.drop {
      !isEncrypted && Self.encrypting.isDisjoint(with: $0.words)
    }
    return database
      ?? encrypted.first { Call($0.node)?.writesFile == true }
  }

  /// A key that is made, used and stored in one go is only ever read to decrypt.
  private func write(besideDecryptionIn effects: [FunctionRun.Effect]) -> [Syntax]? {
    let opening: FunctionRun.Effect? = effects.first {
      $0.words.first == "decrypt" || $0.words == ["open"] && Call($0.node)?["using"] != nil
    }
    guard let calls: [String: [Call]] = opening.map({ program.index(of: $0.node).calls }),
      calls.keys.contains(where: { !Self.encrypting.isDisjoint(with: words(of: $0)) })
    else { return nil }
    return ["write", "createFile"].flatMap { calls[$0] ?? [] }.first(where: \.writesFile).map {
      [$0.node]
    }
  }
}

extension Call {
  fileprivate var writesFile: Bool { name == "write" && self["to"] != nil || name == "createFile" }
}
