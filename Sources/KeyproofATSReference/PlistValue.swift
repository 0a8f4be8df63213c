import KeyproofDocuments

/// As much of a property list as App Transport Security can read.
package indirect enum PlistValue: Hashable, Sendable {
  case boolean(Bool)
  case number(Double)
  case text(String)
  case dictionary([String: PlistValue])
  /// An array, a date, data, or a dictionary that is not read.
  case other

  package static let fileBytes: Int = 4 << 20

  /// The top-level dictionary of an XML or binary file.
  package static func load(path: String) throws(DocumentError) -> [String: PlistValue] {
    let bytes: [UInt8] = try InputFile.bytes(at: path, limit: fileBytes)
    let root: PlistValue
    if bytes.starts(with: "bplist".utf8) {
      var reader: BinaryPlist = try BinaryPlist(bytes, file: path)
      root = try reader.root()
    } else {
      var reader: XMLPlist = XMLPlist(try TextDecoding.text(of: bytes, file: path), file: path)
      root = try reader.root()
    }
    guard case .dictionary(let top) = root else {
      throw DocumentError("an Info.plist must be a dictionary at its top level", file: path)
    }
    return top
  }
}
