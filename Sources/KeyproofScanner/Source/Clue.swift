/// Something that a file's text shows without being parsed. Parsing is most of a scan's cost, so a
/// lookup parses only the files that have its clue. A collision only costs a needless parse.
struct Clue: Hashable {
  private enum Mark: UInt8 {
    case type = 1
    case value, label, global, parent, call, uncalled, assigned, changed, declared, imported
    case opening, passed, whole, inKeyPath, defined, inheriting, alias, composed
  }

  /// FNV-1a.
  private var hash: UInt64 = 0xcbf2_9ce4_8422_2325

  private init(_ bytes: some Sequence<UInt8>) {
    for byte in bytes { add(byte) }
  }

  private mutating func add(_ byte: UInt8) { hash = (hash ^ UInt64(byte)) &* 0x100_0000_01b3 }

  private func marked(_ mark: Mark) -> Clue {
    var copy: Clue = self
    copy.add(mark.rawValue)
    return copy
  }

  static func word(_ word: String) -> Clue {
    Clue(word.utf8.drop { !isWordPart($0) }.prefix(while: isWordPart))
  }

  /// The word follows `class`, `extension`, `typealias` or their like, or is part of a dotted name
  /// that does.
  static func type(_ name: String) -> Clue { word(name).marked(.type) }

  /// A type or an alias of this name is declared, and not just extended, at any depth.
  static func defined(_ name: String) -> Clue { word(name).marked(.defined) }

  static func alias(_ name: String) -> Clue { word(name).marked(.alias) }

  /// An `&` stands beside the word.
  static func composed(_ name: String) -> Clue { word(name).marked(.composed) }

  /// A declaration or an extension of this name may list supertypes.
  static func inheriting(_ name: String) -> Clue { word(name).marked(.inheriting) }

  /// The word follows `let`, `var` or `func`.
  static func value(_ name: String) -> Clue { word(name).marked(.value) }

  /// The word is the first in the brackets of an `.init` that has no type before it.
  static func implicitInitializer(_ label: String) -> Clue { word(label).marked(.label) }

  /// The word is declared outside all braces.
  static func global(_ name: String) -> Clue { word(name).marked(.global) }

  /// The word stands between `class` or its like and the next brace, as the name of a supertype
  /// does.
  static func parent(_ name: String) -> Clue { word(name).marked(.parent) }

  /// A type of this name is declared, and not just extended, outside all braces.
  static func declared(_ name: String) -> Clue { word(name).marked(.declared) }

  static func imported(_ module: String) -> Clue { word(module).marked(.imported) }

  static func call(_ name: String) -> Clue { word(name).marked(.call) }

  /// A call whose first argument has this label: `_` for none, and empty for no argument.
  static func call(_ name: String, opening label: String) -> Clue {
    word(name).opening(label.utf8)
  }

  private func opening(_ label: some Sequence<UInt8>) -> Clue {
    var copy: Clue = marked(.opening)
    for byte in label { copy.add(byte) }
    return copy
  }

  /// `base.name`, where it may be a method that is passed on.
  static func passed(_ name: String) -> Clue { word(name).marked(.passed) }

  /// No member follows the word, other than `init` or `self`.
  static func whole(_ name: String) -> Clue { word(name).marked(.whole) }

  /// The word is among the dotted names that follow a backslash.
  static func inKeyPath(_ name: String) -> Clue { word(name).marked(.inKeyPath) }

  /// The word may be a variable, or a function that is passed on.
  static func uncalled(_ name: String) -> Clue { word(name).marked(.uncalled) }

  static func assigned(_ name: String) -> Clue { word(name).marked(.assigned) }

  /// The word may be assigned to, or changed through a member or a subscript.
  static func changed(_ name: String) -> Clue { word(name).marked(.changed) }

  /// Stands for the first label of a call that has a trailing closure alone, or an unusual shape.
  static let unknownLabel: String = "?"

  /// `.init`.
  static let dottedInitializer: Clue = Clue(".init".utf8)

  /// A word that is called or entered holds one of `AnyLibrary.variableWords`, in either case.
  static let libraryLikeWord: Clue = Clue("~".utf8)

  /// A `let` or `var` that may be `if let name`, with no value.
  static let shorthandUnwrap: Clue = Clue("?let".utf8)

  /// `] =`.
  static let subscriptAssignment: Clue = Clue("]=".utf8)

  /// `[` straight after a word or a bracket.
  static let subscriptUse: Clue = Clue("[".utf8)

  private static let typeKeywords: [Clue] = [
    "class", "struct", "enum", "actor", "protocol", "extension", "typealias",
  ].map(word)
  private static let valueKeywords: [Clue] = ["let", "var", "func"].map(word)

  private static let importKeyword: Clue = word("import")
  private static let extensionKeyword: Clue = word("extension")
  private static let aliasKeyword: Clue = word("typealias")
  private static let selfKeyword: Clue = word("self")
  private static let initializer: Clue = word("init")
  private static let libraryLike: [[UInt8]] = AnyLibrary.variableWords.map { Array($0.utf8) }

  /// The mark that this word gives to the next.
  private var keywordMark: Mark? {
    Self.typeKeywords.contains(self) ? .type : Self.valueKeywords.contains(self) ? .value : nil
  }

  static func isWordPart(_ byte: UInt8) -> Bool {
    let lower: UInt8 = byte | 0x20
    return lower >= 97 && lower <= 122 || byte >= 48 && byte <= 57 || byte == 95 || byte >= 128
  }

  /// Where a file has no outline, its comments count too, and any word may stand anywhere.
  static func all(in text: String, isSwift: Bool) -> Set<Clue> {
    let bytes: [UInt8] = Array(text.utf8)
    let outline: [UInt8]? = isSwift ? Outline.code(of: bytes) : nil
    let code: [UInt8] = outline ?? bytes
    var clues: Set<Clue> = []
    var depth: Int = 0
    var isInHead: Bool = false
    var isInKeyPath: Bool = false
    var mark: Mark?
    var lastWords: (Clue?, Clue?)
    var lastVisible: UInt8 = 0
    var start: Int = 0
    while start < code.count {
      let byte: UInt8 = code[start]
      guard isWordPart(byte) else {
        if byte == UInt8(ascii: "{") { (depth, isInHead) = (depth + 1, false) }
        if byte == UInt8(ascii: "}") { depth -= 1 }
        if byte != UInt8(ascii: "."), byte != UInt8(ascii: "?") {
          isInKeyPath = byte == UInt8(ascii: "\\")
        }
        if byte == UInt8(ascii: "="), lastVisible == UInt8(ascii: "]") {
          clues.insert(subscriptAssignment)
        }
        if byte == UInt8(ascii: "["), start > 0,
          isWordPart(code[start - 1]) || ")]?!".utf8.contains(code[start - 1])
        {
          clues.insert(subscriptUse)
        }
        if byte > UInt8(ascii: " ") { lastVisible = byte }
        start += 1
        continue
      }
      let letters: ArraySlice<UInt8> = code[start...].prefix(while: isWordPart)
      let current: Clue = Clue(letters)
      let add: (Mark, Bool) -> Void = { if $1 { clues.insert(current.marked($0)) } }
      clues.insert(current)
      if let mark: Mark = mark { add(mark, true) }
      add(
        .global,
        outline == nil || depth == 0 && (mark == .value || lastVisible == UInt8(ascii: ",")))
      // `import class Module.Name` declares nothing.
      let isImported: Bool =
        lastWords.1 == importKeyword || mark == .type && lastWords.0 == importKeyword
      add(.imported, isImported)
      add(
        .declared,
        mark == .type && depth == 0 && !isImported && lastVisible != UInt8(ascii: ".")
          && lastWords.1 != extensionKeyword)
      if mark == .type {
        add(.defined, outline == nil || lastWords.1 != extensionKeyword)
        add(.alias, lastWords.1 == aliasKeyword)
        let next: UInt8? = code[letters.endIndex...].first { $0 > UInt8(ascii: " ") }
        add(.inheriting, outline == nil || next != UInt8(ascii: "{"))
      }
      lastWords = (lastWords.1, current)
      add(
        .parent, outline == nil || isInHead && (mark != .type || lastVisible == UInt8(ascii: ",")))
      let isDeclaration: Bool =
        mark == .value || current == importKeyword && !".`".utf8.contains(lastVisible)
      let isUnwrapped: Bool =
        mark == .value && current != selfKeyword
        && WordUse.endsCondition(at: letters.endIndex, in: code)
      if isUnwrapped { clues.insert(shorthandUnwrap) }
      let use: WordUse =
        outline == nil
        ? .any
        : isUnwrapped ? .uncalled : isDeclaration ? [] : WordUse(of: letters.indices, in: code)
      if !use.isDisjoint(with: [.called, .entered]),
        libraryLike.contains(where: { holds(letters, $0) })
      {
        clues.insert(libraryLikeWord)
      }
      add(.call, use.contains(.called))
      if use.contains(.called) {
        let label: ArraySlice<UInt8>? =
          outline == nil ? nil : WordUse.firstLabel(after: letters.endIndex, in: code)
        clues.insert(current.opening(label ?? ArraySlice(unknownLabel.utf8)))
      }
      add(.passed, use.contains(.passed))
      add(.whole, use.contains(.whole))
      add(.inKeyPath, isInKeyPath)
      add(
        .composed,
        lastVisible == UInt8(ascii: "&") || code[letters.endIndex...].starts(with: " & ".utf8))
      add(.uncalled, use.contains(.uncalled))
      add(.assigned, use.contains(.assigned))
      add(.changed, !use.isDisjoint(with: [.assigned, .entered]))
      let isInitializer: Bool = current == initializer && lastVisible == UInt8(ascii: ".")
      if isInitializer { clues.insert(dottedInitializer) }
      let isImplicit: Bool = isInitializer && start > 1 && !isWordPart(code[start - 2])
      (lastVisible, start) = (byte, letters.endIndex)
      let isDotted: Bool = mark == .type && start < code.count && code[start] == UInt8(ascii: ".")
      mark = isImplicit ? .label : current.keywordMark ?? (isDotted ? .type : nil)
      isInHead = isInHead || mark == .type
    }
    return clues
  }

  static func holds(_ letters: ArraySlice<UInt8>, _ lowercase: [UInt8]) -> Bool {
    letters.indices.dropLast(lowercase.count - 1).contains { start in
      lowercase.indices.allSatisfy { letters[start + $0] | 0x20 == lowercase[$0] }
    }
  }
}
