import Foundation

/// The key with which the server encrypts each push.
enum PushKey {
  /// The bug: a read that is refused gives nil too, and the key that the server knows is deleted.
  static func current() -> Data {
    if let stored: Data = Vault.read("push-key") { return stored }
    let key: Data = Data((0..<32).map { _ in UInt8.random(in: 0...255) })
    Vault.write(key, to: "push-key")
    return key
  }
}
