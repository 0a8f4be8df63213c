import CryptoKit
import Foundation

enum PushKey {
  /// The bug: a read that is refused gives nil too, and the key that the server knows is deleted.
  static func current() -> SymmetricKey {
    if let stored: Data = Vault.read("push-key") { return SymmetricKey(data: stored) }
    let key: SymmetricKey = SymmetricKey(size: .bits256)
    Vault.write(key.withUnsafeBytes { Data($0) }, to: "push-key")
    return key
  }
}
