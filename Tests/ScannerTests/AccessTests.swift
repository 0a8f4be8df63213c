import TestSupport
import Testing

@testable import KeyproofScanner

@Suite struct AccessTests {
  /// Each access as "operation result accounts", with `~` if it may not match them, `!` after an
  /// item with no write, and `?` for each unresolved site.
  private func accesses(in source: String) throws -> [String] {
    let folder = try TemporaryFolder(["App.swift": expanded(source)])
    let (scan, accesses) = Survey(try SourceTree(paths: [folder.path]), releases: nil)
      .scanWithAccesses()
    return accesses.map { access in
      let items = access.items.map {
        scan.items[$0].item.account + (scan.items[$0].isWriteSeen ? "" : "!")
      }
      var words = ["\(access.operation)", "\(access.result)"] + items
      if !access.isExact { words.append("~") }
      if case .refused = access.reading.verdict { words.append("refused") }
      return (words + [access.wrappedProperty?.name].compactMap { $0 }).joined(separator: " ")
    }.sorted() + scan.unresolved.map { _ in "?" }
  }

  @Test(arguments: [
    Sample(
      "queries match by name, and an open one matches all",
      [
        "delete status a b old!", "read status a", "read status old!", "write status a",
        "write status b",
      ],
      saver + """
        func load(_ name: String) { SecItemCopyMatching([PASSWORD, ACCOUNT: name], nil) }
        func run() {
          save("a", ^Always); save("b", ^Always); load("a"); load("old"); SecItemDelete([PASSWORD])
        }
        """),
    Sample(
      "a persistent reference", ["read status b", "write status a", "write status b"],
      """
      func add() {
        SecItemAdd([PASSWORD, ACCOUNT: "a"], nil)
        SecItemAdd([PASSWORD, ACCOUNT: "b", kSecReturnPersistentRef: true], &out)
      }
      func open(_ ref: Data) { SecItemCopyMatching([kSecValuePersistentRef: ref], &out) }
      """),
    Sample(
      "a query that cannot be followed", ["read status ~", "?"],
      "func load(_ query: CFDictionary) { SecItemCopyMatching(query, nil) }"),
    Sample(
      "an update that iOS refuses", ["write status a", "write status a refused"],
      """
      func put(_ data: Data) {
        SecItemAdd([PASSWORD, ACCOUNT: "a", kSecAttrSynchronizable: kSecAttrSynchronizableAny], nil)
        SecItemUpdate([PASSWORD, ACCOUNT: "a", kSecMatchLimit: kSecMatchLimitOne], [kSecValueData: data])
      }
      """),
    Sample(
      "a library's reads and deletes",
      [
        "delete optional a", "delete throwing a b!", "read flagOrThrows b!", "read optional a",
        "write flag a",
      ],
      """
      import KeychainAccess
      let store = Keychain(service: "s")
      func run(keychainNames: [String]) throws {
        store["a"] = "x"; print(store["a"]); store["a"] = nil
        _ = try store.contains("b"); try store.removeAll(); _ = keychainNames.contains("c")
      }
      """),
    Sample(
      "a wrapper's row for each property, and a subscript's for each accessor",
      ["read optional a one", "read optional b!", "write flag a one", "write flag c"],
      """
      import KeychainSwift
      @propertyWrapper struct Kept {
        let key: String
        var wrappedValue: String? {
          get { KeychainSwift().get(key) }
          set { KeychainSwift().set(newValue!, forKey: key) }
        }
      }
      struct Shelf {
        @Kept(key: "a") var one: String?
        subscript(key: String) -> String? {
          get { KeychainSwift().get(key) }
          set { KeychainSwift().set(newValue!, forKey: key) }
        }
      }
      func run(shelf: inout Shelf) { shelf["c"] = shelf["b"] }
      """),
  ])
  func accessesAndTheirItems(_ sample: Sample) throws {
    #expect(try accesses(in: sample.source) == sample.findings)
  }
}
