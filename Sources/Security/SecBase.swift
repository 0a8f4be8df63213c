// swift-format-ignore-file: AlwaysUseLowerCamelCase

/// The wording is keyproof's, not Apple's. A code that the stand-ins never return gets its number.
public func SecCopyErrorMessageString(_ status: OSStatus, _ reserved: UnsafeMutableRawPointer?)
  -> CFString?
{
  NSString(string: messages[status] ?? "OSStatus \(status)")
}

private let messages: [OSStatus: String] = [
  errSecSuccess: "The call succeeded.",
  errSecUnimplemented: "The stand-in does not support this call.",
  errSecParam: "A key or value in the call is not valid.",
  errSecUserCanceled: "The user dismissed the prompt.",
  errSecNoAccessForItem: "The app may not use that access group.",
  errSecNotAvailable: "The key for this accessibility class does not exist.",
  errSecAuthFailed: "The user could not be authenticated.",
  errSecDuplicateItem: "An item with this primary key is already stored.",
  errSecItemNotFound: "No item matches the query.",
  errSecNoSuchAttr: "Items of this class have no such attribute.",
  errSecNoSuchClass: "There is no such item class.",
  errSecInteractionNotAllowed: "The item needs an unlock or a prompt, which cannot happen now.",
  errSecDecode: "The item could not be encrypted or decrypted.",
  errSecMissingEntitlement: "The app is not entitled to that access group.",
]

public typealias SecRandomRef = OpaquePointer

nonisolated(unsafe) public let kSecRandomDefault: SecRandomRef? = nil

/// Fills the buffer from the system's generator. Needs no device.
@discardableResult
public func SecRandomCopyBytes(
  _ generator: SecRandomRef?, _ count: Int, _ bytes: UnsafeMutableRawPointer
) -> Int32 {
  guard count >= 0 else { return errSecParam }
  for offset: Int in 0..<count {
    bytes.storeBytes(of: UInt8.random(in: .min ... .max), toByteOffset: offset, as: UInt8.self)
  }
  return errSecSuccess
}

@available(*, unavailable, message: "keyproof does not support SecKey; put it behind a protocol")
public final class SecKey {}

@available(*, unavailable, message: "keyproof does not support certificates")
public final class SecCertificate {}

@available(*, unavailable, message: "keyproof does not support identities")
public final class SecIdentity {}
