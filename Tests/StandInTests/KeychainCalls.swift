import KeyproofTesting
import LocalAuthentication

typealias Fields = [CFString: Any]

/// A generic password's primary key, with other fields laid over it.
func item(_ account: String?, _ fields: Fields = [:]) -> CFDictionary {
  var all: Fields = [kSecClass: kSecClassGenericPassword, kSecAttrService: "app"]
  all[kSecAttrAccount] = account
  return all.merging(fields) { $1 } as CFDictionary
}

@discardableResult
func add(_ account: String, _ text: String = "secret", _ fields: Fields = [:]) -> OSStatus {
  SecItemAdd(item(account, fields.merging([kSecValueData: Data(text.utf8)]) { $1 }), nil)
}

@discardableResult
func update(_ account: String?, _ changes: Fields, where fields: Fields = [:]) -> OSStatus {
  SecItemUpdate(item(account, fields), changes as CFDictionary)
}

@discardableResult
func delete(_ account: String?, _ fields: Fields = [:]) -> OSStatus {
  SecItemDelete(item(account, fields))
}

func search(_ account: String?, _ fields: Fields = [:]) -> (status: OSStatus, result: AnyObject?) {
  var result: AnyObject?
  let status = SecItemCopyMatching(item(account, fields), &result)
  return (status, result)
}

@discardableResult
func read(_ account: String, _ fields: Fields = [:]) -> (status: OSStatus, text: String?) {
  let (status, result) = search(account, fields.merging([kSecReturnData: true]) { $1 })
  return (status, (result as? Data).map { String(decoding: $0, as: UTF8.self) })
}

func accounts(_ fields: Fields = [:]) -> [String] {
  let all: Fields = [kSecMatchLimit: kSecMatchLimitAll, kSecReturnAttributes: true]
  let rows = search(nil, all.merging(fields) { $1 }).result as? [[String: Any]]
  return rows?.compactMap { $0[kSecAttrAccount as String] as? String } ?? []
}

func value(_ text: String) -> Fields { [kSecValueData: Data(text.utf8)] }

func acl(
  _ flags: SecAccessControlCreateFlags, _ protection: CFString = kSecAttrAccessibleWhenUnlocked
) -> Fields {
  [kSecAttrAccessControl: SecAccessControlCreateWithFlags(nil, protection, flags, nil) as Any]
}
