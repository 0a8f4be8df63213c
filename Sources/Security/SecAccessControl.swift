import KeyproofLanguage
import KeyproofReference

/// A class, and what the user must present to use an item.
public final class SecAccessControl: NSObject, Sendable {
  package let protection: Protection

  init(_ protection: Protection) { self.protection = protection }

  public override var hash: Int { protection.hashValue }

  public override var description: String {
    let flags: [String] = protection.flags?.members.map(\.name) ?? []
    return "<SecAccessControlRef: \(([protection.accessible.code] + flags).joined(separator: ";"))>"
  }

  public override func isEqual(_ object: Any?) -> Bool {
    (object as? SecAccessControl)?.protection == protection
  }
}

public struct SecAccessControlCreateFlags: OptionSet, Sendable {
  public let rawValue: CFOptionFlags

  public init(rawValue: CFOptionFlags) { self.rawValue = rawValue }

  private init(_ flag: AccessFlag) { rawValue = 1 << CFOptionFlags(flag.rawValue) }

  public static let userPresence: Self = Self(AccessFlag.userPresence)
  public static let biometryAny: Self = Self(AccessFlag.biometryAny)
  public static let biometryCurrentSet: Self = Self(AccessFlag.biometryCurrentSet)
  public static let devicePasscode: Self = Self(AccessFlag.devicePasscode)
  public static let companion: Self = Self(AccessFlag.companion)
  public static let or: Self = Self(AccessFlag.or)
  public static let and: Self = Self(AccessFlag.and)
  public static let privateKeyUsage: Self = Self(AccessFlag.privateKeyUsage)
  public static let applicationPassword: Self = Self(AccessFlag.applicationPassword)
  public static let touchIDAny: Self = biometryAny
  public static let touchIDCurrentSet: Self = biometryCurrentSet
}

// swift-format-ignore: AlwaysUseLowerCamelCase
/// Needs no device: iOS does not consult the phone either.
public func SecAccessControlCreateWithFlags(
  _ allocator: CFAllocator?, _ protection: CFTypeRef, _ flags: SecAccessControlCreateFlags,
  _ error: UnsafeMutablePointer<Unmanaged<CFError>?>?
) -> SecAccessControl? {
  func refuse(_ reason: String) -> SecAccessControl? {
    error?.pointee = Unmanaged.passRetained(
      NSError(
        domain: NSOSStatusErrorDomain, code: Int(errSecParam),
        userInfo: [NSLocalizedDescriptionKey: reason]))
    return nil
  }
  guard let accessible: Accessibility = (protection as? String).flatMap(Accessibility.init(code:))
  else { return refuse("The protection is not a kSecAttrAccessible constant.") }
  let given: AccessFlags = AccessFlags(rawValue: UInt32(truncatingIfNeeded: flags.rawValue))
  guard !ItemSettings(accessible: accessible, flags: given).hasContradictoryFlags else {
    return refuse("These access control flags cannot be combined.")
  }
  return SecAccessControl(Protection(accessible: accessible, flags: AccessFlags(given.members)))
}

extension Accessibility {
  init?(code: String) {
    guard let match: Accessibility = Self.allCases.first(where: { $0.code == code }) else {
      return nil
    }
    self = match
  }
}
