import KeyproofDocuments
import KeyproofScanner
import TestSupport
import Testing

@Suite struct AccessTests {
  /// Each item with a letter for each place that writes, reads or deletes it, and "?" for each
  /// unresolved site.
  @Test(arguments: [
    Sample(
      "queries match by name, and an open one matches all", ["a wrd", "b wd", "old rd"],
      saver + """
        func load(_ name: String) { SecItemCopyMatching([PASSWORD, ACCOUNT: name], nil) }
        func run() {
          save("a", ^Always); save("b", ^Always); load("a"); load("old"); SecItemDelete([PASSWORD])
        }
        """),
    Sample(
      "a persistent reference", ["a w", "b wr"],
      """
      func add() {
        SecItemAdd([PASSWORD, ACCOUNT: "a", kSecAttrSynchronizable: kSecAttrSynchronizableAny], nil)
        SecItemAdd([PASSWORD, ACCOUNT: "b", kSecReturnPersistentRef: true], &out)
      }
      func open(_ ref: Data) { SecItemCopyMatching([kSecValuePersistentRef: ref], &out) }
      """),
    Sample(
      "a query that cannot be followed", ["?"],
      "func load(_ query: CFDictionary) { SecItemCopyMatching(query, nil) }"),
    Sample(
      "a library's reads and deletes", ["a wrdd", "b rd"],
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
      ["a wr", "b r", "c w"],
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
  func accessesMatchTheirItems(sample: Sample) throws {
    let folder = try TemporaryFolder(["App.swift": expanded(sample.source)])
    let description = try AppDescription.of(paths: [folder.path])
    let items = description.items.map { item in
      let letters = zip("wrd", [item.writes, item.reads, item.deletes]).map {
        String(repeating: $0, count: $1.count)
      }
      return item.name + " " + letters.joined()
    }
    #expect(items.sorted() + description.unresolved.map { _ in "?" } == sample.findings)
  }
}
