/// A word, a string or a sign of another language's source.
struct ForeignToken {
  enum Kind { case word, string, sign }

  var kind: Kind
  /// A string's is without its quotes.
  var text: String
  var line: Int
}

extension [ForeignToken] {
  /// The word or sign at an index. Empty for a string, and beyond either end.
  func code(at index: Int) -> String {
    indices.contains(index) && self[index].kind != .string ? self[index].text : ""
  }

  func isWord(at index: Int) -> Bool { indices.contains(index) && self[index].kind == .word }
}
