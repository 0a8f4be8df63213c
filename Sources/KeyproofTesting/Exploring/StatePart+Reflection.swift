import Foundation
import KeyproofSimulator

extension StatePart {
  /// Takes a snapshot apart, so that a fresh token in it is renamed like its copy in the keychain.
  mutating func note(reflecting subject: Any) {
    switch subject {
    case let text as String: return note(Data(text.utf8))
    case let data as Data: return note(data)
    case let uuid as UUID: return note(Data(uuid.uuidString.utf8))
    case let date as Date: return note(AttributeValue(date).bytes)
    case let bytes as [UInt8]: return note(Data(bytes))
    case let real as Double: return note(Data(String(real).utf8))
    default: break
    }
    let mirror: Mirror = Mirror(reflecting: subject)
    shape += [ObjectIdentifier(type(of: subject)).hashValue, mirror.children.count]
    if mirror.displayStyle == .class || mirror.children.isEmpty {
      // Objects may form cycles, so they are compared by their own hash.
      shape.append((subject as? AnyHashable)?.hashValue ?? String(describing: subject).hashValue)
    } else if mirror.displayStyle == .set || mirror.displayStyle == .dictionary {
      noteUnordered(mirror.children.map(\.value))
    } else {
      for child: Mirror.Child in mirror.children {
        shape.append(child.label.hashValue)
        note(reflecting: child.value)
      }
    }
  }

  private mutating func noteUnordered(_ members: [Any]) {
    let parts: [StatePart] = members.map { member in
      var part: StatePart = StatePart(topic)
      part.note(reflecting: member)
      return part
    }
    let sorted: [StatePart] = parts.sorted { left, right in
      left.shape == right.shape
        ? left.values.lexicographicallyPrecedes(right.values) { $0.lexicographicallyPrecedes($1) }
        : left.shape.lexicographicallyPrecedes(right.shape)
    }
    shape += sorted.flatMap(\.shape)
    values += sorted.flatMap(\.values)
  }
}
