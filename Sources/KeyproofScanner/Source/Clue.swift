/// Something that a file's text shows without being parsed. Parsing is most of a scan's cost, so a
/// lookup parses only the files that have its clue. A collision only costs a needless parse.
struct Clue: Hashable {
  /// FNV-1a.
  private var hash: UInt64 = 0xcbf2_9ce4_8422_2325

  private init(_ bytes: some Sequence<UInt8>) {
    for byte in bytes { add(byte) }
  }

  private mutating func add(_ byte: UInt8) { hash = (hash ^ UInt64(byte)) &* 0x100_0000_01b3 }

  private func marked(_ mark: UInt8) -> Clue {
    var copy: Clue = self
    copy.add(mark)
    return copy
  }

  static func word(_ word: String) -> Clue {
    Clue(word.utf8.drop { !isWordPart($0) }.prefix(while: isWordPart))
  }

  /// The word follows `class`, `extension`, `typealias` or their like.
  static func type(_ name: String) -> Clue { word(name).marked(1) }

  /// The word follows `let`, `var` or `func`.
  static func value(_ name: String) -> Clue { word(name).marked(2) }

  /// `] =`.
  static let subscriptAssignment: Clue = Clue("]=".utf8)

  private static let marks: [Clue: UInt8] = Dictionary(
    uniqueKeysWithValues: [
      "class", "struct", "enum", "actor", "protocol", "extension", "typealias",
    ]
    .map { (word($0), 1) } + ["let", "var", "func"].map { (word($0), 2) })

  private static func isWordPart(_ byte: UInt8) -> Bool {
    let lower: UInt8 = byte | 0x20
    return lower >= 97 && lower <= 122 || byte >= 48 && byte <= 57 || byte == 95 || byte >= 128
  }

  static func all(in text: String) -> Set<Clue> {
    let empty: Clue = word("")
    var clues: Set<Clue> = []
    var current: Clue = empty
    var mark: UInt8?
    var lastVisible: UInt8 = 0
    for byte in (text + " ").utf8 {
      if isWordPart(byte) {
        current.add(byte)
      } else if current != empty {
        clues.insert(current)
        if let mark: UInt8 = mark { clues.insert(current.marked(mark)) }
        (mark, current) = (marks[current], empty)
      }
      if byte == UInt8(ascii: "="), lastVisible == UInt8(ascii: "]") {
        clues.insert(subscriptAssignment)
      }
      if byte > UInt8(ascii: " ") { lastVisible = byte }
    }
    return clues
  }
}
