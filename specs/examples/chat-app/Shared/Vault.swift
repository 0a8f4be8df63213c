import Foundation
import Security

enum Vault {
  static func read(_ account: String) -> Data? {
    var query: [CFString: Any] = row(account)
    query[kSecReturnData] = true
    var found: CFTypeRef?
    guard SecItemCopyMatching(query as CFDictionary, &found) == errSecSuccess else { return nil }
    return found as? Data
  }

  static func write(_ data: Data, to account: String) {
    var attributes: [CFString: Any] = row(account)
    SecItemDelete(attributes as CFDictionary)
    attributes[kSecValueData] = data
    attributes[kSecAttrAccessible] = kSecAttrAccessibleAfterFirstUnlockThisDeviceOnly
    SecItemAdd(attributes as CFDictionary, nil)
  }

  private static func row(_ account: String) -> [CFString: Any] {
    [kSecClass: kSecClassGenericPassword, kSecAttrService: "chat", kSecAttrAccount: account]
  }
}
