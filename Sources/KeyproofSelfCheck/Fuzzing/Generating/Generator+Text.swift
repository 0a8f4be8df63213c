import KeyproofLanguage

extension Generator {
  private static let splinters: [String] = [
    "(", ")", "\"", "'", "\\", "\\u{", "\\u{D800}", "\\u{110000}", "}", "=", "==", "!=", "->", "|",
    ",", " then ", " not ", " and ", " implies ", " maybe ", "-", "0", "99999999999999999999",
    "9223372036854775807d", "-25300", "\n", "\r\n", "\t", "\0", "\u{301}", "\u{FEFF}", "\u{2028}",
    "İ", "٣", "👩‍👩‍👧", " ", "?", ": ", "&a ", "*a", "[", "{", "#", "<<: ",
  ]

  /// A condition, steps, a question or a whole file, with a few things done to it.
  mutating func damagedText() -> String {
    let original: String = wellFormedText()
    var scalars: [Unicode.Scalar] = Array(original.unicodeScalars)
    for _ in 0..<dice.roll(1...3) {
      let start: Int = dice.roll(0...scalars.count)
      let span: Range<Int> = start..<min(start + dice.roll(0...8), scalars.count)
      let splinter: [Unicode.Scalar] = Array(dice.pick(Self.splinters).unicodeScalars)
      switch dice.roll(1...8) {
      case 1...2: scalars.removeSubrange(span)
      case 3: scalars.removeSubrange(start...)
      case 4: scalars.insert(contentsOf: Array(scalars[span]), at: dice.roll(0...scalars.count))
      case 5:
        scalars.insert(contentsOf: repeatElement(splinter, count: 200).joined(), at: start)
      case 6: scalars.replaceSubrange(span, with: splinter)
      default: scalars.insert(contentsOf: splinter, at: start)
      }
    }
    return String(String.UnicodeScalarView(scalars))
  }

  private func wellFormedText() -> String {
    let condition: String = condition(depth: 3).text(sample.names)
    var filled: Sample = sample
    filled.claim = claim()
    filled.steps = script(length: 1...3, allowsMaybe: true)
    let steps: String = filled.steps.text(sample.names)
    let question: String = dice.pick(["when \(condition)", "after \(steps)", "by a snatcher?"])
    return dice.pick([
      condition, condition, steps, steps,
      "can \(sample.items[0].name.quotedIfNeeded) be read \(question)",
      dice.pick(filled.files).text,
    ])
  }
}
