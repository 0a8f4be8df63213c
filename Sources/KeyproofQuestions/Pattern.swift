/// The words of a phrase, which may come in any order and with fillers between them.
///
/// In its text, `a/b` is either word, `a?` may be left out and `#` is a number. After a leading `=`
/// the order is fixed.
struct Pattern: Sendable {
  struct Match {
    /// The token after it.
    var end: Int
    var isReordered: Bool = false
    var number: Int?
  }

  private struct Slot: Sendable {
    let words: [String]
    let isOptional: Bool
  }

  private let slots: [Slot]
  private let keepsOrder: Bool
  let words: Set<String>

  init(_ text: Substring.UTF8View) {
    let parts: [Substring.UTF8View] = text.split { $0 <= 0x20 || $0 == UInt8(ascii: "=") }
    keepsOrder = text.contains(UInt8(ascii: "="))
    slots = parts.map { part in
      let choices: [Substring.UTF8View] = part.split {
        $0 == UInt8(ascii: "/") || $0 == UInt8(ascii: "?")
      }
      return Slot(
        words: choices.map { String(decoding: $0, as: UTF8.self) },
        isOptional: part.last == UInt8(ascii: "?"))
    }
    words = Set(slots.flatMap(\.words))
  }

  /// `words` holds those that can start at each token.
  func matches(at start: Int, in words: [[Vocabulary.Word]]) -> [Match] {
    guard words[start].contains(where: { self.words.contains($0.text) || Int($0.text) != nil })
    else { return [] }
    return matches(after: Match(end: start), filled: [], words)
  }

  private func matches(after sofar: Match, filled: [Int], _ words: [[Vocabulary.Word]]) -> [Match] {
    guard sofar.end < words.count else { return [] }
    var found: [Match] = []
    for word: Vocabulary.Word in words[sofar.end] {
      var next: Match = sofar
      next.end = word.end
      if !filled.isEmpty && (Vocabulary.fillers.contains(word.text) || word.text == "get") {
        found += matches(after: next, filled: filled, words)
      }
      for (index, slot) in slots.enumerated() where !filled.contains(index) {
        let number: Int? = slot.words.contains("#") ? Int(word.text) : nil
        let isReordered: Bool = sofar.isReordered || index < filled.last ?? 0
        guard number != nil || word.text != "#" && slot.words.contains(word.text),
          !(isReordered && keepsOrder)
        else { continue }
        (next.isReordered, next.number) = (isReordered, number ?? sofar.number)
        let now: [Int] = filled + [index]
        if slots.indices.allSatisfy({ slots[$0].isOptional || now.contains($0) }) {
          found.append(next)
        }
        found += matches(after: next, filled: now, words)
      }
    }
    return found
  }
}
