@_exported import Security

public typealias NSErrorPointer = UnsafeMutablePointer<NSError?>?

// swift-format-ignore: AlwaysUseLowerCamelCase
public let LATouchIDAuthenticationMaximumAllowableReuseDuration: TimeInterval = 300

// These are enums because apps switch over them. They gain a case only when Apple's do.

public enum LAPolicy: Int, Sendable {
  case deviceOwnerAuthenticationWithBiometrics = 1
  case deviceOwnerAuthentication = 2
  case deviceOwnerAuthenticationWithCompanion = 3
  case deviceOwnerAuthenticationWithBiometricsOrCompanion = 4
}

public enum LABiometryType: Int, Sendable {
  case none = 0
  case touchID = 1
  case faceID = 2
  case opticID = 4
}

public enum LACredentialType: Int, Sendable {
  case applicationPassword = 0
  case smartCardPIN = -3
}

public enum LAAccessControlOperation: Int, Sendable {
  case createItem
  case useItem
  case createKey
  case useKeySign
  case useKeyDecrypt
  case useKeyKeyExchange
}

/// What `LAContext.domainState` returns.
public final class LADomainState: NSObject, Sendable {
  public let biometry: LADomainStateBiometry

  public var stateHash: Data? { biometry.stateHash }

  init(biometry: LADomainStateBiometry) { self.biometry = biometry }
}

public final class LADomainStateBiometry: NSObject, Sendable {
  public let biometryType: LABiometryType
  public let stateHash: Data?

  init(biometryType: LABiometryType, stateHash: Data?) {
    self.biometryType = biometryType
    self.stateHash = stateHash
  }
}
