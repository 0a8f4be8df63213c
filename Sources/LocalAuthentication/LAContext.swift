import Foundation
import KeyproofLanguage
import KeyproofSimulator
import Synchronization

/// An evaluation is decided at once, by the device's next scripted answer. Its reply comes later,
/// on another thread.
open class LAContext: NSObject, ContextOwner, @unchecked Sendable {
  /// What has no effect on the keychain.
  private struct Surface {
    var reason: String = ""
    var fallbackTitle: String?
    var cancelTitle: String?
    var biometryType: LABiometryType = .none
    var domainState: Data?
  }

  package let handle: ContextHandle = ContextHandle()
  private let surface: Mutex<Surface> = Mutex(Surface())

  public override init() {}

  open var localizedReason: String {
    get { surface.withLock { $0.reason } }
    set { surface.withLock { $0.reason = newValue } }
  }

  open var localizedFallbackTitle: String? {
    get { surface.withLock { $0.fallbackTitle } }
    set { surface.withLock { $0.fallbackTitle = newValue } }
  }

  open var localizedCancelTitle: String? {
    get { surface.withLock { $0.cancelTitle } }
    set { surface.withLock { $0.cancelTitle = newValue } }
  }

  open var interactionNotAllowed: Bool {
    get { handle.settings.forbidsInteraction }
    set { handle.change { $0.forbidsInteraction = newValue } }
  }

  open var touchIDAuthenticationAllowableReuseDuration: TimeInterval {
    get { handle.settings.reuseSeconds }
    set { handle.change { $0.reuseSeconds = newValue } }
  }

  /// `none` until a policy has been checked or evaluated.
  open var biometryType: LABiometryType { surface.withLock { $0.biometryType } }

  /// Nil until a biometric policy has been checked or evaluated with success.
  open var evaluatedPolicyDomainState: Data? { surface.withLock { $0.domainState } }

  open var domainState: LADomainState {
    SimulatedDevice.current(for: "LAContext.domainState").access {
      LADomainState(
        biometry: LADomainStateBiometry(biometryType: $0.biometryType, stateHash: $0.domainState()))
    }
  }

  open func invalidate() { handle.change { $0.isInvalidated = true } }

  @discardableResult
  open func setCredential(_ credential: Data?, type: LACredentialType) -> Bool {
    guard type == .applicationPassword else {
      SimulatedDevice.current(for: "LAContext.setCredential")
        .report(fault: "LAContext.setCredential: keyproof does not support smart cards")
      return false
    }
    guard !handle.settings.isInvalidated else { return false }
    handle.change { $0.password = credential }
    return true
  }

  open func isCredentialSet(_ type: LACredentialType) -> Bool {
    type == .applicationPassword && handle.settings.password != nil
  }

  @discardableResult
  open func canEvaluatePolicy(_ policy: LAPolicy, error: NSErrorPointer) -> Bool {
    let function: String = "canEvaluatePolicy"
    let failure: LAError? = run(function, policy, on: .current(for: function)) {
      simulation throws(Refusal) in try simulation.canEvaluate(policy.modelled, in: handle)
    }
    if let failure: LAError { error?.pointee = failure._nsError }
    return failure == nil
  }

  open func evaluatePolicy(
    _ policy: LAPolicy, localizedReason: String,
    reply: @escaping @Sendable (Bool, (any Error)?) -> Void
  ) {
    evaluate("evaluatePolicy", policy, reason: localizedReason, reply: reply) {
      simulation throws(Refusal) in try simulation.evaluate(policy.modelled, in: handle)
    }
  }

  /// Supports `useItem`, for an ACL with no application password or private key.
  open func evaluateAccessControl(
    _ accessControl: SecAccessControl, operation: LAAccessControlOperation, localizedReason: String,
    reply: @escaping @Sendable (Bool, (any Error)?) -> Void
  ) {
    let protection: Protection = accessControl.protection
    evaluate("evaluateAccessControl", nil, reason: localizedReason, reply: reply) {
      simulation throws(Refusal) in
      guard operation == .useItem else { throw .unsupported("the operation '\(operation)'") }
      guard !protection.has(.applicationPassword), !protection.has(.privateKeyUsage) else {
        throw .unsupported("evaluating applicationPassword or privateKeyUsage")
      }
      try simulation.evaluate(protection, in: handle)
    }
  }

  // The async forms go through the callbacks, so a subclass that overrides those changes both.

  @discardableResult
  open func evaluatePolicy(_ policy: LAPolicy, localizedReason: String) async throws -> Bool {
    try await awaitReply { evaluatePolicy(policy, localizedReason: localizedReason, reply: $0) }
  }

  @discardableResult
  open func evaluateAccessControl(
    _ accessControl: SecAccessControl, operation: LAAccessControlOperation, localizedReason: String
  ) async throws -> Bool {
    try await awaitReply {
      evaluateAccessControl(
        accessControl, operation: operation, localizedReason: localizedReason, reply: $0)
    }
  }

  private func awaitReply(_ start: (@escaping @Sendable (Bool, (any Error)?) -> Void) -> Void)
    async throws -> Bool
  {
    try await withCheckedThrowingContinuation { waiter in
      start { success, error in waiter.resume(with: error.map { .failure($0) } ?? .success(success))
      }
    }
  }

  private func evaluate(
    _ function: String, _ policy: LAPolicy?, reason: String,
    reply: @escaping @Sendable (Bool, (any Error)?) -> Void,
    _ body: (inout Simulation) throws(Refusal) -> Void
  ) {
    let device: SimulatedDevice = .current(for: function)
    let failure: LAError? = run(function, policy, on: device) { simulation throws(Refusal) in
      guard !reason.isEmpty else {
        throw .fault("an empty localizedReason crashes the app on iOS", giving: .invalidContext)
      }
      try body(&simulation)
    }
    device.reply { reply(failure == nil, failure) }
  }

  private func run(
    _ function: String, _ policy: LAPolicy?, on device: SimulatedDevice,
    _ body: (inout Simulation) throws(Refusal) -> Void
  ) -> LAError? {
    let result: Result<Void, Refusal> = device.call(function) { simulation throws(Refusal) in
      let type: LABiometryType = simulation.biometryType
      surface.withLock { $0.biometryType = type }
      try body(&simulation)
      guard let policy: LAPolicy, policy != .deviceOwnerAuthenticationWithCompanion,
        simulation.household.phone.holds(.biometryReady)
      else { return }
      let state: Data? = simulation.domainState()
      surface.withLock { $0.domainState = state }
    }
    guard case .failure(let refusal) = result else { return nil }
    guard let fault: String = refusal.fault else {
      return LAError(LAError.Code(rawValue: refusal.number) ?? .authenticationFailed)
    }
    return LAError(.invalidContext, userInfo: [NSLocalizedDescriptionKey: fault])
  }
}

extension Simulation {
  fileprivate var biometryType: LABiometryType {
    !household.phone.enclave.hasSensor ? .none : hasFaceID ? .faceID : .touchID
  }
}

extension LAPolicy {
  fileprivate var modelled: AuthenticationPolicy {
    switch self {
    case .deviceOwnerAuthenticationWithBiometrics: .biometrics
    case .deviceOwnerAuthentication: .owner
    case .deviceOwnerAuthenticationWithCompanion: .companion
    case .deviceOwnerAuthenticationWithBiometricsOrCompanion: .biometricsOrCompanion
    }
  }
}
