import Foundation
import KeyproofLanguage
import KeyproofReference

/// A property-list or JSON value.
package indirect enum DefaultsValue: Sendable {
  case null
  case flag(Bool)
  case integer(Int)
  case real(Double)
  case text(String)
  case data(Data)
  case date(Date)
  case list([DefaultsValue])
  case dictionary([String: DefaultsValue])

  /// Nil if the object, or a part of it, is of another type.
  package init?(_ object: Any) {
    if let text: String = object as? String {
      self = .text(text)
    } else if let data: Data = object as? Data {
      self = .data(data)
    } else if let date: Date = object as? Date {
      self = .date(date)
    } else if let number: NSNumber = object as? NSNumber {
      let isReal: Bool = "fd".utf8.contains(UInt8(truncatingIfNeeded: number.objCType.pointee))
      self =
        type(of: number) == type(of: NSNumber(value: true))
        ? .flag(number.boolValue) : isReal ? .real(number.doubleValue) : .integer(number.intValue)
    } else if let objects: [Any] = object as? [Any] {
      let members: [DefaultsValue] = objects.compactMap(DefaultsValue.init)
      guard members.count == objects.count else { return nil }
      self = .list(members)
    } else if let objects: [String: Any] = object as? [String: Any] {
      let members: [String: DefaultsValue] = objects.compactMapValues(DefaultsValue.init)
      guard members.count == objects.count else { return nil }
      self = .dictionary(members)
    } else if object is NSNull {
      self = .null
    } else {
      return nil
    }
  }

  package var object: Any {
    switch self {
    case .null: NSNull()
    case .flag(let flag): NSNumber(value: flag)
    case .integer(let integer): NSNumber(value: integer)
    case .real(let real): NSNumber(value: real)
    case .text(let text): text
    case .data(let data): data
    case .date(let date): date
    case .list(let members): members.map(\.object)
    case .dictionary(let members): members.mapValues(\.object)
    }
  }
}

/// The app's defaults file on each phone and in each backup.
package struct DefaultsStore {
  package typealias File = [String: DefaultsValue]

  /// From `register(defaults:)`, which lasts as long as the process.
  package var registered: File = [:]
  /// How often the app has asked for a value. No step reads it.
  package var readCount: Int = 0
  var byPhone: [Identity: File] = [:]
  /// In the order in which the backups were made.
  var inBackups: [(kind: BackupKind, file: File)] = []
}

extension Simulation {
  /// The file as the app sees it. Before first unlock it looks empty, and writes are lost.
  package var defaultsFile: DefaultsStore.File {
    get { household.phone.hasBeenUnlocked ? defaults.byPhone[phoneID] ?? [:] : [:] }
    set { if household.phone.hasBeenUnlocked { defaults.byPhone[phoneID] = newValue } }
  }

  var phoneID: Identity { household.phone.enclave.uid }
}
