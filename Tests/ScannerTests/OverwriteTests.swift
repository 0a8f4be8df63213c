import KeyproofDocuments
import KeyproofLanguage
import KeyproofScanner
import Testing

@Suite struct OverwriteTests {
  private static let helpers = """
    func query(_ key: String) -> CFDictionary { [PASSWORD, ACCOUNT: key] as CFDictionary }
    func insert() -> OSStatus { SecItemAdd([PASSWORD, ACCOUNT: "a"] as CFDictionary, nil) }
    func remove(_ key: String) { SecItemDelete(query(key)) }
    func exists() -> Bool { SecItemCopyMatching(query("a"), nil) == errSecSuccess }

    """
  private static let value = "[kSecValueData: data] as CFDictionary"

  @Test(arguments: [
    ("insert()", "add-only"),
    (#"defer { remove("a") }; insert()"#, "add-only"),
    (#"let clear = { remove("a") }; insert()"#, "add-only"),
    (#"let clear = { remove("a") }; clear(); insert()"#, "delete-add"),
    (#"func clear() { remove("a") }; insert()"#, "add-only"),
    (
      "SecItemDelete([PASSWORD, kSecAttrSynchronizable: true] as CFDictionary); insert()",
      "add-only"
    ),
    (
      "SecItemDelete([PASSWORD, kSecAttrSynchronizable: kSecAttrSynchronizableAny] as CFDictionary); insert()",
      "delete-add"
    ),
    (
      "SecItemDelete([PASSWORD, kSecAttrAccessible: kSecAttrAccessibleAlways] as CFDictionary); insert()",
      "add-only"
    ),
    (
      "SecItemDelete([PASSWORD, kSecAttrAccessible: kSecAttrAccessibleWhenUnlocked] as CFDictionary); insert()",
      "delete-add"
    ),
    (
      "SecItemDelete([PASSWORD, kSecMatchLimit: kSecMatchLimitAll] as CFDictionary); insert()",
      "add-only"
    ),
    (#"remove("a"); insert()"#, "delete-add"),
    (#"remove("b"); insert() }; func g() { remove("a")"#, "add-only"),
    (#"insert(); remove("a")"#, "add-only"),
    (#"remove("a"); insert() }; func g() { insert()"#, "add-only"),
    (#"guard let data else { remove("a"); return }; insert()"#, "add-only"),
    (#"if data == nil { remove("a") } else { insert() }"#, "add-only"),
    (#"if data == nil { remove("a") }; insert()"#, "add-only"),
    (#"if exists() { remove("a") }; insert()"#, "delete-add"),
    (#"do { try remove("a") } catch {}; insert()"#, "delete-add"),
    (#"if SecItemDelete(query("a")) != errSecParam { insert() }"#, "delete-add"),
    (#"if insert() == errSecDuplicateItem { remove("a"); insert() }"#, "delete-add"),
    (#"if insert() == errSecDuplicateItem { remove("a"); f(data) }"#, "delete-add"),
    ("SecItemDelete([PASSWORD] as CFDictionary); insert()", "delete-add"),
    ("SecItemDelete([kSecClass: kSecClassKey] as CFDictionary); insert()", "add-only"),
    (#"if insert() != noErr { SecItemUpdate(query("a"), \#(value)) }"#, "update-value"),
    (#"insert(); SecItemUpdate(query("b"), \#(value))"#, "add-only"),
    (#"insert(); SecItemUpdate(query("a"), [kSecAttrLabel: "l"] as CFDictionary)"#, "add-only"),
  ])
  func onlyADeleteOrUpdateOfTheSameRowOverwrites(code: String, write: String) throws {
    let result = try scan(["App.swift": Self.helpers + "func f(_ data: Data?) { \(code) }"])
    #expect(result.items.map(\.item.settings.write.name) == [write])
  }

  @Test(arguments: [
    ("insert()", "", 1), ("insert()", "write: add-only", 0),
    (#"remove("a"); insert()"#, "write: add-only", 1), (#"remove("a"); insert()"#, "", 0),
  ])
  func aCheckComparesWhetherTheCodeOverwrites(code: String, declared: String, count: Int) throws {
    let text = "items: {a: {\(declared)}}"
    let drift = Drift(
      of: try scan(["App.swift": Self.helpers + "func f() { \(code) }"]),
      from: try Policy.parse(text, file: "p"), text: text)
    #expect(
      drift.differences.map { $0.message.contains("add-only") }
        == Array(repeating: true, count: count))
  }
}
