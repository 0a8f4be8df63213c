import Foundation

// swift-format-ignore: AlwaysUseLowerCamelCase
public let LAErrorDomain: String = "com.apple.LocalAuthentication"
public let kLAErrorDomain: String = LAErrorDomain

public let kLAErrorAuthenticationFailed: Int32 = -1
public let kLAErrorUserCancel: Int32 = -2
public let kLAErrorUserFallback: Int32 = -3
public let kLAErrorSystemCancel: Int32 = -4
public let kLAErrorPasscodeNotSet: Int32 = -5
public let kLAErrorBiometryNotAvailable: Int32 = -6
public let kLAErrorBiometryNotEnrolled: Int32 = -7
public let kLAErrorBiometryLockout: Int32 = -8
public let kLAErrorAppCancel: Int32 = -9
public let kLAErrorInvalidContext: Int32 = -10
public let kLAErrorCompanionNotAvailable: Int32 = -11
public let kLAErrorNotInteractive: Int32 = -1004
public let kLAErrorTouchIDNotAvailable: Int32 = -6
public let kLAErrorTouchIDNotEnrolled: Int32 = -7
public let kLAErrorTouchIDLockout: Int32 = -8

public struct LAError: CustomNSError, LocalizedError, Hashable, CustomStringConvertible {
  public enum Code: Int, Sendable {
    case authenticationFailed = -1
    case userCancel = -2
    case userFallback = -3
    case systemCancel = -4
    case passcodeNotSet = -5
    case biometryNotAvailable = -6
    case biometryNotEnrolled = -7
    case biometryLockout = -8
    case appCancel = -9
    case invalidContext = -10
    case companionNotAvailable = -11
    case notInteractive = -1004

    public static let touchIDNotAvailable: Code = .biometryNotAvailable
    public static let touchIDNotEnrolled: Code = .biometryNotEnrolled
    public static let touchIDLockout: Code = .biometryLockout

    /// Lets `catch LAError.userCancel` match.
    public static func ~= (code: Code, error: any Error) -> Bool {
      (error as? LAError)?.code == code
    }
  }

  public static let authenticationFailed: Code = .authenticationFailed
  public static let userCancel: Code = .userCancel
  public static let userFallback: Code = .userFallback
  public static let systemCancel: Code = .systemCancel
  public static let passcodeNotSet: Code = .passcodeNotSet
  public static let biometryNotAvailable: Code = .biometryNotAvailable
  public static let biometryNotEnrolled: Code = .biometryNotEnrolled
  public static let biometryLockout: Code = .biometryLockout
  public static let appCancel: Code = .appCancel
  public static let invalidContext: Code = .invalidContext
  public static let companionNotAvailable: Code = .companionNotAvailable
  public static let notInteractive: Code = .notInteractive
  public static let touchIDNotAvailable: Code = .touchIDNotAvailable
  public static let touchIDNotEnrolled: Code = .touchIDNotEnrolled
  public static let touchIDLockout: Code = .touchIDLockout

  public static var errorDomain: String { LAErrorDomain }

  // swift-format-ignore: NoLeadingUnderscores
  public let _nsError: NSError

  public init(_nsError error: NSError) { _nsError = error }

  public init(_ code: Code, userInfo: [String: Any] = [:]) {
    let info: [String: Any] = [NSLocalizedDescriptionKey: "Authentication ended with \(code)."]
    _nsError = NSError(
      domain: LAErrorDomain, code: code.rawValue, userInfo: info.merging(userInfo) { $1 })
  }

  /// A number that iOS has no name for reads as `authenticationFailed`; `errorCode` keeps it.
  public var code: Code { Code(rawValue: errorCode) ?? .authenticationFailed }
  public var errorCode: Int { _nsError.code }
  public var userInfo: [String: Any] { _nsError.userInfo }
  public var errorUserInfo: [String: Any] { userInfo }
  public var errorDescription: String? { _nsError.localizedDescription }
  public var description: String { "LAError.\(code)" }

  public static func == (left: LAError, right: LAError) -> Bool {
    left.errorCode == right.errorCode
  }

  public func hash(into hasher: inout Hasher) { hasher.combine(errorCode) }
}

// Makes `nsError as? LAError` work, as it does where there is an Objective-C runtime.
// swift-format-ignore: AlwaysUseLowerCamelCase
extension LAError: _ObjectiveCBridgeable {
  public func _bridgeToObjectiveC() -> NSError { _nsError }

  public static func _forceBridgeFromObjectiveC(_ source: NSError, result: inout LAError?) {
    result = LAError(_nsError: source)
  }

  public static func _conditionallyBridgeFromObjectiveC(_ source: NSError, result: inout LAError?)
    -> Bool
  {
    result = source.domain == LAErrorDomain ? LAError(_nsError: source) : nil
    return result != nil
  }

  public static func _unconditionallyBridgeFromObjectiveC(_ source: NSError?) -> LAError {
    source.map(LAError.init(_nsError:)) ?? LAError(.authenticationFailed)
  }
}
