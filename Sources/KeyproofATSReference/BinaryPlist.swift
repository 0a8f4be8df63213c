import KeyproofDocuments

/// Reads a binary property list on demand. Foundation follows every reference, so a small file
/// whose objects share or nest each other could exhaust its time or its stack.
struct BinaryPlist {
  private static let trailerBytes: Int = 32

  private let bytes: [UInt8]
  private let file: String
  /// How many more bytes may be read, counting a shared object each time.
  private var allowance: Int = 4 * PlistValue.fileBytes
  private var offsetBytes: Int = 0
  private var referenceBytes: Int = 0
  private var objectCount: Int = 0
  private var table: Int = 0

  init(_ bytes: [UInt8], file: String) throws(DocumentError) {
    self.bytes = bytes
    self.file = file
    guard bytes.starts(with: "bplist0".utf8), bytes.count > 8 + Self.trailerBytes else {
      throw damage
    }
    offsetBytes = try size(at: bytes.count - 26, width: 1)
    referenceBytes = try size(at: bytes.count - 25, width: 1)
    objectCount = try size(at: bytes.count - 24, width: 8)
    table = try size(at: bytes.count - 8, width: 8)
    guard (1...8).contains(offsetBytes), (1...8).contains(referenceBytes) else { throw damage }
  }

  mutating func root() throws(DocumentError) -> PlistValue {
    try object(size(at: bytes.count - 16, width: 8), under: [])
  }

  /// Whether the dictionary that these keys lead to bears on App Transport Security.
  private static func isRead(_ keys: [String]) -> Bool {
    keys.count <= 3 && (keys.first ?? InfoPlist.topKey) == InfoPlist.topKey
  }

  private var damage: DocumentError {
    DocumentError("the binary property list is damaged or cut short", file: file)
  }

  private mutating func object(_ number: Int, under keys: [String]) throws(DocumentError)
    -> PlistValue
  {
    guard number < objectCount else { throw damage }
    let start: Int = try size(at: table + number * offsetBytes, width: offsetBytes)
    let marker: UInt64 = try integer(at: start, width: 1)
    let width: Int = 1 << Int(marker & 7)
    switch marker {
    case 0x08, 0x09: return .boolean(marker == 0x09)
    case 0x10...0x14: return .number(Double(try integer(at: start + 1, width: width)))
    case 0x22:
      return .number(Double(Float(bitPattern: UInt32(try integer(at: start + 1, width: 4)))))
    case 0x23: return .number(Double(bitPattern: try integer(at: start + 1, width: 8)))
    case 0x50...0x6F:
      let (count, body): (Int, Int) = try extent(at: start)
      let step: Int = marker < 0x60 ? 1 : 2
      var units: [UInt16] = []
      for index: Int in 0..<count {
        units.append(UInt16(try integer(at: body + index * step, width: step)))
      }
      return .text(String(decoding: units, as: UTF16.self))
    case 0xD0...0xDF where Self.isRead(keys):
      let (count, body): (Int, Int) = try extent(at: start)
      var entries: [String: PlistValue] = [:]
      for index: Int in 0..<count {
        let key: Int = try size(at: body + index * referenceBytes, width: referenceBytes)
        let value: Int = try size(
          at: body + (count + index) * referenceBytes, width: referenceBytes)
        guard case .text(let name) = try object(key, under: [""]) else { throw damage }
        entries[name] = try object(value, under: keys + [name])
      }
      return .dictionary(entries)
    default: return .other
    }
  }

  /// How many members a string or dictionary has, and where the first is.
  private mutating func extent(at start: Int) throws(DocumentError) -> (count: Int, body: Int) {
    let short: Int = Int(try integer(at: start, width: 1) & 0xF)
    guard short == 0xF else { return (short, start + 1) }
    let width: Int = 1 << Int(try integer(at: start + 1, width: 1) & 3)
    return (try size(at: start + 2, width: width), start + 2 + width)
  }

  /// A count or a position, neither of which can exceed the file.
  private mutating func size(at start: Int, width: Int) throws(DocumentError) -> Int {
    let value: UInt64 = try integer(at: start, width: width)
    guard value <= bytes.count else { throw damage }
    return Int(value)
  }

  private mutating func integer(at start: Int, width: Int) throws(DocumentError) -> UInt64 {
    guard start + width <= bytes.count else { throw damage }
    allowance -= width
    guard allowance >= 0 else {
      throw DocumentError(
        "with its shared objects written out, the file is larger than \((4 * PlistValue.fileBytes) >> 20) MB",
        file: file)
    }
    return bytes[start..<start + width].reduce(0) { $0 << 8 | UInt64($1) }
  }
}
