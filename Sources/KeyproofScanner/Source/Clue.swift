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

  /// The word follows `class`, `extension`, `typealias` or their like, or is part of a dotted name that does.
  static func type(_ name: String) -> Clue { word(name).marked(1) }

  /// The word follows `let`, `var` or `func`.
  static func value(_ name: String) -> Clue { word(name).marked(2) }

  /// The word is the first in the brackets of an `.init` that has no type before it.
  static func implicitInitializer(_ label: String) -> Clue { word(label).marked(3) }

  /// The word stands outside all braces, as the name of a global does.
  static func global(_ name: String) -> Clue { word(name).marked(4) }

  /// The word stands between `class` or its like and the next brace, as the name of a supertype does.
  static func parent(_ name: String) -> Clue { word(name).marked(5) }

  static func call(_ name: String) -> Clue { word(name).marked(6) }

  /// The word may be a variable, or a function that is passed on.
  static func uncalled(_ name: String) -> Clue { word(name).marked(7) }

  static func assigned(_ name: String) -> Clue { word(name).marked(8) }

  /// The word may be assigned to, or changed through a member or a subscript.
  static func changed(_ name: String) -> Clue { word(name).marked(9) }

  /// `.init`.
  static let dottedInitializer: Clue = Clue(".init".utf8)

  static let libraryLikeWords: [String] = ["keychain", "valet"]

  /// A word holds one of `libraryLikeWords`, in either case.
  static let libraryLikeWord: Clue = Clue("~".utf8)

  /// `] =`.
  static let subscriptAssignment: Clue = Clue("]=".utf8)

  private static let typeKeywords: [Clue] = [
    "class", "struct", "enum", "actor", "protocol", "extension", "typealias",
  ].map(word)
  private static let valueKeywords: [Clue] = ["let", "var", "func"].map(word)

  /// The mark that this word gives to the next.
  private var keywordMark: UInt8? {
    Self.typeKeywords.contains(self) ? 1 : Self.valueKeywords.contains(self) ? 2 : nil
  }

  static func isWordPart(_ byte: UInt8) -> Bool {
    let lower: UInt8 = byte | 0x20
    return lower >= 97 && lower <= 122 || byte >= 48 && byte <= 57 || byte == 95 || byte >= 128
  }

  static func all(in text: String) -> Set<Clue> {
    let bytes: [UInt8] = Array(text.utf8)
    let initializer: Clue = word("init")
    let libraryLike: [[UInt8]] = libraryLikeWords.map { Array($0.utf8) }
    var clues: Set<Clue> = []
    var mark: UInt8?
    var lastVisible: UInt8 = 0
    var start: Int = 0
    while start < bytes.count {
      let byte: UInt8 = bytes[start]
      guard isWordPart(byte) else {
        if byte == UInt8(ascii: "="), lastVisible == UInt8(ascii: "]") {
          clues.insert(subscriptAssignment)
        }
        if byte > UInt8(ascii: " ") { lastVisible = byte }
        start += 1
        continue
      }
      let letters: ArraySlice<UInt8> = bytes[start...].prefix(while: isWordPart)
      let current: Clue = Clue(letters)
      if clues.insert(current).inserted, libraryLike.contains(where: { holds(letters, $0) }) {
        clues.insert(libraryLikeWord)
      }
      if let mark: UInt8 = mark { clues.insert(current.marked(mark)) }
      if current == initializer, lastVisible == UInt8(ascii: ".") {
        clues.insert(dottedInitializer)
      }
      let isImplicit: Bool =
        current == initializer && lastVisible == UInt8(ascii: ".") && start > 1
        && !isWordPart(bytes[start - 2])
      (lastVisible, start) = (byte, letters.endIndex)
      let isDotted: Bool = mark == 1 && start < bytes.count && bytes[start] == UInt8(ascii: ".")
      mark = isImplicit ? 3 : current.keywordMark ?? (isDotted ? 1 : nil)
    }
    addPlaces(in: bytes, to: &clues)
    return clues
  }

  /// Adds the clues that say where a word stands. In a file that has no outline it may stand anywhere.
  private static func addPlaces(in bytes: [UInt8], to clues: inout Set<Clue>) {
    let outline: [UInt8]? = Outline.code(of: bytes)
    let code: [UInt8] = outline ?? bytes
    var depth: Int = 0
    var isInHead: Bool = false
    var start: Int = 0
    while start < code.count {
      guard isWordPart(code[start]) else {
        if code[start] == UInt8(ascii: "{") { (depth, isInHead) = (depth + 1, false) }
        if code[start] == UInt8(ascii: "}") { depth -= 1 }
        start += 1
        continue
      }
      let letters: ArraySlice<UInt8> = code[start...].prefix(while: isWordPart)
      let current: Clue = Clue(letters)
      if depth == 0 || outline == nil { clues.insert(current.marked(4)) }
      if isInHead || outline == nil { clues.insert(current.marked(5)) }
      let use: WordUse = outline == nil ? .any : WordUse(of: letters.indices, in: code)
      if use.contains(.called) { clues.insert(current.marked(6)) }
      if use.contains(.uncalled) { clues.insert(current.marked(7)) }
      if use.contains(.assigned) { clues.insert(current.marked(8)) }
      if !use.isDisjoint(with: [.assigned, .entered]) { clues.insert(current.marked(9)) }
      (isInHead, start) = (isInHead || current.keywordMark == 1, letters.endIndex)
    }
  }

  private static func holds(_ letters: ArraySlice<UInt8>, _ lowercase: [UInt8]) -> Bool {
    letters.indices.dropLast(lowercase.count - 1).contains { start in
      lowercase.indices.allSatisfy { letters[start + $0] | 0x20 == lowercase[$0] }
    }
  }
}
