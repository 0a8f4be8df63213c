/// Makes a binary property list safe for Foundation, which follows every reference.
///
/// Objects may share or contain each other, so a small file can stand for a huge or endless value.
/// This counts a shared object each time that it is reached, and decodes none.
struct BinaryPlistLimits {
  private static let trailerBytes: Int = 32

  private let bytes: [UInt8]
  private let nesting: Int
  private let file: String
  private var offsetWidth: Int = 0
  private var referenceWidth: Int = 0
  private var offsetTable: Int = 0
  private var values: Int = 0
  private var textBytes: Int = 0

  static func check(_ bytes: [UInt8], nesting: Int, file: String) throws(DocumentError) {
    // Without this start and a trailer, Foundation would parse it as text.
    guard bytes.starts(with: "bplist0".utf8), bytes.count > 8 + trailerBytes else {
      throw damage(file)
    }
    var limits: BinaryPlistLimits = BinaryPlistLimits(bytes: bytes, nesting: nesting, file: file)
    limits.offsetWidth = try limits.number(at: bytes.count - 26, width: 1)
    limits.referenceWidth = try limits.number(at: bytes.count - 25, width: 1)
    limits.offsetTable = try limits.number(at: bytes.count - 8, width: 8)
    try limits.visit(limits.number(at: bytes.count - 16, width: 8), depth: 1, isKey: false)
  }

  static func damage(_ file: String) -> DocumentError {
    DocumentError("the binary property list is damaged or cut short", file: file)
  }

  private init(bytes: [UInt8], nesting: Int, file: String) {
    (self.bytes, self.nesting, self.file) = (bytes, nesting, file)
  }

  private mutating func visit(_ object: Int, depth: Int, isKey: Bool) throws(DocumentError) {
    guard depth <= nesting else {
      throw DocumentError("the file is nested more than \(nesting) deep", file: file)
    }
    var position: Int = try number(at: offsetTable + object * offsetWidth, width: offsetWidth)
    guard position < bytes.count else { throw Self.damage(file) }
    // The high half of an object's first byte is its type, and the low half starts its length.
    let type: UInt8 = bytes[position] >> 4
    let isString: Bool = type == 5 || type == 6
    guard isString || !isKey else { throw Self.damage(file) }
    switch type {
    case 4, 5, 6: textBytes += try length(at: &position)
    case 0xA, 0xB, 0xC, 0xD:
      let count: Int = try length(at: &position)
      let keys: Int = type == 0xD ? count : 0
      for index in 0..<(keys + count) {
        let member: Int = try number(at: position + index * referenceWidth, width: referenceWidth)
        try visit(member, depth: depth + 1, isKey: index < keys)
      }
    default: break
    }
    values += 1
    guard values <= DocumentLimits.nodes else {
      throw excess("has more than \(DocumentLimits.nodes) values")
    }
    guard textBytes <= DocumentLimits.expandedBytes else {
      throw excess("is larger than \(DocumentLimits.expandedBytes >> 20) MB")
    }
  }

  /// The length of the object at `position`, which moves to its content.
  private func length(at position: inout Int) throws(DocumentError) -> Int {
    let short: Int = Int(bytes[position] & 0xF)
    position += 1
    guard short == 0xF else { return short }
    let width: Int = try 1 << (number(at: position, width: 1) & 0xF)
    defer { position += 1 + width }
    return try number(at: position + 1, width: width)
  }

  /// A length, a position or a reference. None needs more than 32 bits.
  private func number(at start: Int, width: Int) throws(DocumentError) -> Int {
    guard width >= 1, width <= 8, start + width <= bytes.count else { throw Self.damage(file) }
    var (value, position): (Int, Int) = (0, start)
    while position < start + width {
      value = value << 8 | Int(bytes[position])
      guard value < 1 << 32 else { throw Self.damage(file) }
      position += 1
    }
    return value
  }

  private func excess(_ what: String) -> DocumentError {
    DocumentError("with its shared objects written out, the file \(what)", file: file)
  }
}
