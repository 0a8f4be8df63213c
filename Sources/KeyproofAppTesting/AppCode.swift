import KeyproofReference
import KeyproofSimulator
@_exported import KeyproofTesting

/// How the app's own code stores and reads each item.
///
/// A test fills in a new one each time that the app's process starts. So an object that is made
/// beside the closures lives as long as it would in the app.
@MainActor
public final class AppCode {
  typealias Hook = AppTestPlan.Hook

  /// The phone. Give the app its `defaults` and its `isProtectedDataAvailable`.
  public let device: Device

  /// Each is given a new secret, which only a `store` uses.
  private(set) var hooks: [Hook: @MainActor (String) async throws -> ReadValue?] = [:]

  init(on device: Device) { self.device = device }

  /// The access groups that the app is entitled to, its default first. Set it if the code names one.
  public var accessGroups: [String] {
    get { device.core.access { $0.accessGroups } }
    set {
      guard !newValue.isEmpty else {
        return device.core.report(fault: "an app has at least one access group")
      }
      device.core.access { $0.accessGroups = newValue }
    }
  }

  /// The closure stores the secret that it is given, or one that the app makes up.
  public func store(_ item: String, _ body: @escaping @MainActor (String) async throws -> Void) {
    hooks[.store(item)] = { secret in
      try await body(secret)
      return nil
    }
  }

  /// The closure returns what is stored. If it cannot, it returns nil or throws.
  public func read<Value: Equatable & SendableMetatype>(
    _ item: String, _ body: @escaping @MainActor () async throws -> Value?
  ) {
    hooks[.read(item)] = { _ in try await body().map(ReadValue.init) }
  }

  public func delete(_ item: String, _ body: @escaping @MainActor () async throws -> Void) {
    hooks[.delete(item)] = { _ in
      try await body()
      return nil
    }
  }

  /// The closure runs the target's code that reads an item, with all that it does if the read fails.
  public func run(_ target: String, _ body: @escaping @MainActor () async throws -> Void) {
    hooks[.run(target)] = { _ in
      try await body()
      return nil
    }
  }

  /// As `run`, for harm that the phone cannot show. The closure returns whether the app signed out,
  /// dropped a record or the like.
  public func discards(_ target: String, _ body: @escaping @MainActor () async throws -> Bool) {
    hooks[.discards(target)] = { _ in ReadValue(try await body()) }
  }
}
