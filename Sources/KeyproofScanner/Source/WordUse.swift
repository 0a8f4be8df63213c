/// What the code around a word may be doing with it. It errs towards more uses.
struct WordUse: OptionSet {
  let rawValue: UInt8

  static let called: WordUse = WordUse(rawValue: 1)
  static let uncalled: WordUse = WordUse(rawValue: 2)
  static let assigned: WordUse = WordUse(rawValue: 4)
  /// A member or a subscript follows it.
  static let entered: WordUse = WordUse(rawValue: 8)
  /// It ends a `base.name` that is an argument or is assigned to something.
  static let passed: WordUse = WordUse(rawValue: 16)
  /// No member follows it, other than `init` or `self`.
  static let whole: WordUse = WordUse(rawValue: 32)
  static let any: WordUse = [.called, .uncalled, .assigned, .entered, .passed, .whole]
}

extension WordUse {
  /// How many bytes are searched, so that one long expression does not take quadratic time.
  private static let reach: Int = 300

  /// `code` has no comments.
  init(of word: Range<Int>, in code: [UInt8]) {
    // These leave what is called or changed as it is: `(a?)()`, `a! = b`.
    let next: Int =
      code[word.upperBound...].firstIndex { $0 > 32 && !$0.isOne(of: "?!`)") } ?? code.count
    let follower: UInt8 = next < code.count ? code[next] : 0
    let isAdjacent: Bool = next == word.upperBound
    let before: UInt8 = code[..<word.lowerBound].last { $0 > 32 } ?? 0
    self = []
    if Self.isAccessor(word, in: code, after: before) { return }
    if follower.isOne(of: "({<") || Self.isAttribute(word, in: code) { insert(.called) }
    if follower.isOne(of: ".[") { insert(.entered) }
    if !isAdjacent || !follower.isOne(of: ".") || code[next...].starts(with: ".init".utf8)
      || code[next...].starts(with: ".self".utf8)
    {
      insert(.whole)
    }
    if isAdjacent, follower.isOne(of: ":"), before.isOne(of: "(,") { return }  // A label.
    // `save(_:)` names a function without calling it.
    let labels: ArraySlice<UInt8> = code[next...].dropFirst().prefix {
      Clue.isWordPart($0) || $0.isOne(of: ": ")
    }
    let isNamed: Bool =
      labels.last?.isOne(of: ":") == true && code[labels.endIndex...].first?.isOne(of: ")") == true
    if !isAdjacent || !follower.isOne(of: "(") || isNamed { insert(.uncalled) }
    let symbol: ArraySlice<UInt8> = code[next...].prefix { $0.isOne(of: "=+-*/%&|^<>") }
    let isAssignment: Bool =
      symbol.last?.isOne(of: "=") == true && !(symbol.count > 1 && follower.isOne(of: "="))
    let start: Int = word.lowerBound
    if contains(.uncalled), !contains(.entered), symbol.isEmpty, before.isOne(of: "."), start > 1,
      Clue.isWordPart(code[start - 2]) || code[start - 2].isOne(of: ")?!`.>]")
    {
      insert(.passed)
    }
    if isAssignment || Self.isLent(word, in: code)
      || follower.isOne(of: ",") && Self.isInAssignedTuple(at: next, in: code)
    {
      insert(.assigned)
    }
  }

  /// The first label in the brackets that open at `start`: `_` for none, and empty for no
  /// argument. Nil if there are no brackets, or a trailing closure may be the first argument.
  static func firstLabel(after start: Int, in code: [UInt8]) -> ArraySlice<UInt8>? {
    guard start < code.count, code[start].isOne(of: "(") else { return nil }
    let inside: ArraySlice<UInt8> = code[(start + 1)...].drop { $0 <= 32 || $0.isOne(of: "`") }
    if inside.first?.isOne(of: ")") == true {
      return inside.dropFirst().first { $0 > 32 }?.isOne(of: "{") == true ? nil : []
    }
    let word: ArraySlice<UInt8> = inside.prefix(while: Clue.isWordPart)
    let follower: UInt8? = code[word.endIndex...].first { $0 > 32 && !$0.isOne(of: "`") }
    return follower?.isOne(of: ":") == true ? word : [UInt8(ascii: "_")]
  }

  static func endsCondition(at start: Int, in code: [UInt8]) -> Bool {
    let rest: ArraySlice<UInt8> = code[start...].drop { $0 <= 32 || $0.isOne(of: "`") }
    return rest.first?.isOne(of: ",{") == true || rest.starts(with: "else".utf8)
  }

  /// `{ get set }` and `private(set)`, which nearly every file has.
  private static func isAccessor(_ word: Range<Int>, in code: [UInt8], after before: UInt8) -> Bool
  {
    guard code[word].elementsEqual("get".utf8) || code[word].elementsEqual("set".utf8) else {
      return false
    }
    let rest: ArraySlice<UInt8> = code[word.upperBound...].drop { $0 <= 32 }
    if rest.first?.isOne(of: ")") == true {
      return code[..<word.lowerBound].suffix(8).elementsEqual("private(".utf8)
    }
    return rest.first?.isOne(of: "}") == true
      && code[..<word.lowerBound].suffix(4).elementsEqual("get ".utf8)
      || before.isOne(of: "{")
        && (rest.first?.isOne(of: "}") == true || rest.starts(with: "set".utf8))
  }

  /// `@Module.Name`.
  private static func isAttribute(_ word: Range<Int>, in code: [UInt8]) -> Bool {
    code[..<word.lowerBound].suffix(reach).last { !Clue.isWordPart($0) && !$0.isOne(of: ".") }?
      .isOne(of: "@")
      == true
  }

  /// `&a.b[c].name` and `$model.name`.
  private static func isLent(_ word: Range<Int>, in code: [UInt8]) -> Bool {
    guard
      let mark: UInt8 = code[..<word.lowerBound].suffix(reach).last(where: {
        !Clue.isWordPart($0) && !$0.isOne(of: ".?!`")
      })
    else { return false }
    return mark.isOne(of: "&$])")
  }

  /// Whether the brackets that are open at `start` close before an `=`.
  private static func isInAssignedTuple(at start: Int, in code: [UInt8]) -> Bool {
    var depth: Int = 1
    for index in start..<min(code.count, start + reach) {
      depth += code[index].isOne(of: "([{") ? 1 : code[index].isOne(of: ")]}") ? -1 : 0
      if depth == 0 {
        return code[index...].first { $0 > 32 && !$0.isOne(of: ")") }?.isOne(of: "=") == true
      }
    }
    return true
  }
}

extension UInt8 {
  fileprivate func isOne(of letters: StaticString) -> Bool {
    letters.withUTF8Buffer { $0.contains(self) }
  }
}
