import Foundation
import KeychainAccess
import KeychainSwift
import Security
import SimpleKeychain
import Valet

func saveToken(_ token: Data) {
  let query: [String: Any] = [
    kSecClass as String: kSecClassGenericPassword,
    kSecAttrAccount as String: "session-token",
    kSecAttrAccessible as String: kSecAttrAccessibleAfterFirstUnlock,
    kSecValueData as String: token,
  ]
  SecItemAdd(query as CFDictionary, nil)
}

func saveThroughLibraries(_ text: String, identifier: Identifier) throws {
  try Keychain(service: "app").accessibility(.whenUnlocked).set(text, key: "first")
  KeychainSwift(keyPrefix: "app.").set(text, forKey: "second")
  try SimpleKeychain(service: "app").set(text, forKey: "third")
  try Valet.valet(with: identifier, accessibility: .whenUnlocked).setString(text, forKey: "fourth")
}

func saveAnything(_ query: CFDictionary) { SecItemAdd(query, nil) }
