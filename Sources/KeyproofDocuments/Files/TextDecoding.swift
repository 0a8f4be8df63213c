import KeyproofLanguage

package enum TextDecoding {
  /// The text in UTF-8, UTF-16 or UTF-32 bytes, told apart by a BOM or by where the zeros are.
  package static func text(of bytes: [UInt8], file: String) throws(DocumentError) -> String {
    let start: [UInt8] = Array(bytes.prefix(4))
    if start.count == 4, start[0] == 0, start[1] == 0 {
      return try decode(units(bytes, isBigEndian: true), as: UTF32.self, file: file)
    }
    if start.count == 4, start[2] == 0, start[3] == 0 {
      return try decode(units(bytes, isBigEndian: false), as: UTF32.self, file: file)
    }
    let zero: Int? = bytes.prefix(1_024).firstIndex(of: 0)
    let isLittle: Bool = start.starts(with: [0xFF, 0xFE])
    let isBig: Bool = start.starts(with: [0xFE, 0xFF])
    // A stray zero in UTF-8 is not a sign of UTF-16: there, each ASCII character brings one.
    let hasZeros: Bool = bytes.prefix(1_024).count { $0 == 0 } * 8 > min(bytes.count, 1_024)
    guard isLittle || isBig || hasZeros else { return try decode(bytes, as: UTF8.self, file: file) }
    guard bytes.count.isMultiple(of: 2) else {
      throw DocumentError("the file is not text, or is UTF-16 that was cut short", file: file)
    }
    let isBigEndian: Bool = isBig || (!isLittle && zero?.isMultiple(of: 2) == true)
    return try decode(units(bytes, isBigEndian: isBigEndian), as: UTF16.self, file: file)
  }

  private static func units<Unit: FixedWidthInteger>(_ bytes: [UInt8], isBigEndian: Bool) -> [Unit]
  {
    let width: Int = Unit.bitWidth / 8
    return stride(from: 0, to: bytes.count, by: width).map { start in
      let unit: Unit = bytes[start...].prefix(width).reduce(0) { $0 << 8 | Unit($1) }
      return isBigEndian ? unit : unit.byteSwapped
    }
  }

  private static func decode<Encoding: Unicode.Encoding>(
    _ units: [Encoding.CodeUnit], as encoding: Encoding.Type, file: String
  ) throws(DocumentError) -> String {
    if let text: String = String(validating: units, as: encoding) { return text }
    let before: String = String(
      String(decoding: units, as: encoding).unicodeScalars.prefix { $0 != "\u{FFFD}" })
    throw DocumentError(
      "this is not valid \(Encoding.CodeUnit.bitWidth == 8 ? "UTF-8" : "Unicode"); "
        + "save the file as UTF-8", at: YAMLSource(before, file: file).end)
  }
}
