import Foundation
import KeyproofDocuments

/// The objects of a `project.pbxproj`, by their identifiers.
struct XcodeObjects {
  private static let largestFile: Int = 32 << 20

  let root: PlistValue
  let all: [String: PlistValue]

  init(path: String) throws(DocumentError) {
    let bytes: [UInt8] = try InputFile.bytes(at: path, limit: Self.largestFile)
    // Xcode writes OpenStep text, and some tools XML.
    let top: PlistValue =
      try bytes.starts(with: "<?xml".utf8)
      ? .dictionary(PlistReader.infoPlist.dictionary(at: path)) : Self.openStep(bytes, path: path)
    all = top["objects"]?.entries ?? [:]
    guard let id: String = top["rootObject"]?.text, let project: PlistValue = all[id] else {
      throw DocumentError("it has no root object", file: path)
    }
    root = project
  }

  /// The objects that a key of another names.
  func objects(_ key: String, of object: PlistValue?) -> [PlistValue] {
    object?.list(key).compactMap { all[$0] } ?? []
  }

  private static func openStep(_ bytes: [UInt8], path: String) throws(DocumentError) -> PlistValue {
    guard !nestsTooDeep(bytes) else {
      throw DocumentError("the file nests more than \(DocumentLimits.nesting) deep", file: path)
    }
    guard let top = try? PropertyListSerialization.propertyList(from: Data(bytes), format: nil)
    else {
      let cause: String =
        Data(bytes).holds("\n<<<<<<<")
        ? "it has a merge conflict" : "it is not a property list"
      throw DocumentError(cause, file: path)
    }
    return value(of: top)
  }

  /// Foundation recurses on each bracket, with no limit.
  private static func nestsTooDeep(_ bytes: [UInt8]) -> Bool {
    var depth: Int = 0
    var index: Int = 0
    let count: Int = bytes.count
    while index < count, depth <= DocumentLimits.nesting {
      let byte: UInt8 = bytes[index]
      index += 1
      if byte == 0x7B || byte == 0x28 {  // { (
        depth += 1
      } else if byte == 0x7D || byte == 0x29 {  // } )
        depth -= 1
      } else if byte == 0x22 {  // A string.
        while index < count, bytes[index] != byte { index += bytes[index] == 0x5C ? 2 : 1 }
        index += 1
      } else if byte == 0x2F, index < count, bytes[index] == 0x2A {  // A comment.
        while index + 1 < count, bytes[index] != 0x2A || bytes[index + 1] != 0x2F { index += 1 }
        index += 2
      }
    }
    return depth > DocumentLimits.nesting
  }

  private static func value(of object: Any) -> PlistValue {
    switch object {
    case let text as String: .text(text)
    case let entries as [String: Any]: .dictionary(entries.mapValues(value(of:)))
    case let members as [Any]: .array(members.map(value(of:)))
    default: .other
    }
  }
}
