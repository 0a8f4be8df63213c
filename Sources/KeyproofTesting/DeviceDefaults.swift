import Foundation
import KeyproofCore
import KeyproofSimulator

/// UserDefaults over a device's file. The typed accessors all end in the methods overridden here.
final class DeviceDefaults: UserDefaults {
  private let core: SimulatedDevice

  private init?(on core: SimulatedDevice) {
    self.core = core
    super.init(suiteName: "keyproof.device")
  }

  static func make(on core: SimulatedDevice) -> UserDefaults {
    guard let defaults: DeviceDefaults = DeviceDefaults(on: core) else {
      preconditionFailure("UserDefaults refuses only the global domain and the app's own")
    }
    return defaults
  }

  override func object(forKey key: String) -> Any? {
    core.access { $0.defaults.readCount += 1 }
    return core.access { $0.defaultsFile[key] ?? $0.defaults.registered[key] }?.object
  }

  override func set(_ value: Any?, forKey key: String) {
    guard let value: Any else { return removeObject(forKey: key) }
    guard let property: DefaultsValue = converted([key: value])[key] else { return }
    core.access { $0.defaultsFile[key] = property }
  }

  override func removeObject(forKey key: String) { core.access { $0.defaultsFile[key] = nil } }

  override func register(defaults: [String: Any]) {
    let properties: DefaultsStore.File = converted(defaults)
    core.access { $0.defaults.registered.merge(properties) { $1 } }
  }

  override func dictionaryRepresentation() -> [String: Any] {
    core.access { $0.defaults.registered.merging($0.defaultsFile) { $1 } }.mapValues(\.object)
  }

  // There is one domain, whatever it is called.

  override func persistentDomain(forName name: String) -> [String: Any]? {
    core.access { $0.defaultsFile }.mapValues(\.object)
  }

  override func setPersistentDomain(_ domain: [String: Any], forName name: String) {
    let properties: DefaultsStore.File = converted(domain)
    core.access { $0.defaultsFile = properties }
  }

  override func removePersistentDomain(forName name: String) {
    core.access { $0.defaultsFile = [:] }
  }

  override func synchronize() -> Bool { true }

  private func converted(_ objects: [String: Any]) -> DefaultsStore.File {
    var properties: DefaultsStore.File = [:]
    for (key, object) in objects {
      if let property: DefaultsValue = DefaultsValue(object), property.isPropertyList {
        properties[key] = property
      } else {
        core.report(
          fault: "UserDefaults: the value for \(key.cited) is not a property list, "
            + "which crashes the app on iOS")
      }
    }
    return properties
  }
}

extension DefaultsValue {
  fileprivate var isPropertyList: Bool {
    switch self {
    case .null: false
    case .list(let members): members.allSatisfy(\.isPropertyList)
    case .dictionary(let members): members.values.allSatisfy(\.isPropertyList)
    default: true
    }
  }
}
