import KeyproofCore
import KeyproofLanguage

/// Some tokens of a question, with what they can mean.
struct Segment {
  let tokens: Range<Int>
  let readings: [[Meaning]]
  /// The cheapest ways to cut a question up are tried first.
  let cost: Int

  var item: ItemIndex? {
    if case .item(let item)? = readings.first?.first { item } else { nil }
  }

  var isRemoval: Bool {
    if case .verb(.remove)? = readings.first?.first { true } else { false }
  }

  /// It says nothing.
  var isImplied: Bool { readings.first?.first?.isImplied == true }

  var isUnknown: Bool {
    if case .unknown? = readings.first?.first { true } else { false }
  }
}

/// Cuts a question into names, phrases and fillers, in each of the likeliest ways.
struct Segmenter {
  typealias Cut = (segments: [Segment], cost: Int)

  /// Each segment costs about the same, so that long phrases win over their words.
  private enum Cost {
    static let filler: Int = 1
    static let formal: Int = 8
    static let name: Int = 9
    static let phrase: Int = 10
    static let reordered: Int = 2
    static let lastResort: Int = 5
    static let unknown: Int = 1_000
  }

  /// How much more than the cheapest a cut may cost. It may take a name for a word, or use a last
  /// resort, but never take a phrase apart: "phone is lost" must not turn into "it is lost".
  static let slack: Int = Cost.formal - 1
  private static let mostCuts: Int = 32
  /// Fillers that say something where they stand outside a phrase.
  private static let pointers: [String: [Meaning]] = [
    "it": [.it], "there": [.there], "i": [.speaker], "we": [.speaker],
  ]
  private static let beforeObject: Set<String> = ["a", "an", "the", "my", "our", "its"]

  let tokens: [Token]
  /// With the contexts that steps in the formal wording name.
  private(set) var names: Names
  let scalars: [Unicode.Scalar]
  private var words: [[Vocabulary.Word]] = []
  /// The names that start at each token.
  private var named: [[Segment]] = []

  init(_ scalars: [Unicode.Scalar], tokens: [Token], names: Names, targets: [String]) {
    (self.scalars, self.tokens, self.names) = (scalars, tokens, names)
    let table: NameMeanings = NameMeanings(items: names.items, targets: targets)
    named = tokens.indices.map { start in
      (start..<tokens.count).flatMap { last -> [Segment] in
        guard isWhole(start..<last + 1) else { return [] }
        return table.meanings(of: text(of: start..<last + 1)).map {
          // A target called `app` may be meant, or the app.
          Segment(
            tokens: start..<last + 1, readings: [[$0]], cost: $0.isTarget ? Cost.phrase : Cost.name)
        }
      }
    }
    // An item called `seed` is no form of "see".
    words = tokens.indices.map {
      Vocabulary.words(at: $0, of: tokens, isInflected: !isItem(at: $0))
    }
  }

  /// As it was typed.
  func text(of range: Range<Int>) -> String {
    String(String.UnicodeScalarView(scalars[place(of: range)]))
  }

  func place(of range: Range<Int>) -> Range<Int> {
    tokens[range.lowerBound].range.lowerBound..<tokens[range.upperBound - 1].range.upperBound
  }

  /// Cheapest first.
  mutating func cuts() -> [Cut] {
    var rests: [[Cut]] = Array(repeating: [], count: tokens.count) + [[([], 0)]]
    for start: Int in tokens.indices.reversed() {
      // An item called `key` must not vanish as a word that says nothing.
      // And after an article, "wipe" is something that happens to the phone.
      let isNoun: Bool = start > 0 && Self.beforeObject.contains(tokens[start - 1].text)
      let ordinary: [Segment] = phrases(at: start).filter {
        !($0.isImplied && isItem(at: start)) && !($0.isRemoval && isNoun)
      }
      let first: [Segment] = named[start] + ordinary + formalEnding(at: start)
      let all: [Cut] = first.flatMap { segment in
        rests[segment.tokens.upperBound].map { ([segment] + $0.segments, segment.cost + $0.cost) }
      }
      rests[start] = Array(all.sorted { $0.cost < $1.cost }.prefix(Self.mostCuts))
    }
    return rests[0]
  }

  private func phrases(at start: Int) -> [Segment] {
    let (token, alone): (String, Range<Int>) = (tokens[start].text, start..<start + 1)
    if token == "," { return [Segment(tokens: alone, readings: [[.link(.comma)]], cost: 0)] }
    let isFiller: Bool = Vocabulary.fillers.contains(token)
    var found: [Segment] = [
      Segment(
        tokens: alone, readings: [isFiller ? Self.pointers[token] ?? [] : [.unknown]],
        cost: isFiller ? Cost.filler : Cost.unknown)
    ]
    for phrase: Phrase in Phrase.all {
      var ends: Set<Int> = []
      // In "the app deletes token" the verb belongs to the item, and not to the app.
      let matches: [Pattern.Match] = phrase.patterns.flatMap { $0.matches(at: start, in: words) }
        .filter { !$0.isReordered || !isObject(at: $0.end) }
      for match in matches.filter({ !$0.isReordered }) + matches
      where ends.insert(match.end).inserted {
        let cost: Int =
          Cost.phrase + (match.isReordered ? Cost.reordered : 0)
          + (phrase.isLastResort ? Cost.lastResort : 0)
        found.append(
          Segment(tokens: start..<match.end, readings: phrase.readings(match.number), cost: cost))
      }
    }
    return found
  }

  private func isObject(at position: Int) -> Bool {
    guard position < tokens.count else { return false }
    if Self.beforeObject.contains(tokens[position].text) { return isObject(at: position + 1) }
    return tokens[position].text == "it" || isItem(at: position)
  }

  private func isItem(at position: Int) -> Bool { named[position].contains { $0.item != nil } }

  /// The rest of the question, if it is a condition or steps as a policy writes them.
  private mutating func formalEnding(at start: Int) -> [Segment] {
    guard start > 0, let before: String = words[start - 1].last?.text else { return [] }
    var rest: Substring = String(
      String.UnicodeScalarView(scalars[tokens[start].range.lowerBound...]))[...]
    while let last: Character = rest.last, last == "?" || last.isWhitespace { rest.removeLast() }
    var meant: Circumstance = Circumstance(stage: .unlocked, isFormal: true)
    if ["when", "state", "in"].contains(before) {
      meant.state = try? Condition(parsing: String(rest), names: names)
    }
    if ["after", "survive", "through", "across", "by", "when", "on"].contains(before) {
      meant.event = try? [ScriptedStep](parsing: String(rest), names: &names)
    }
    guard meant.state != nil || meant.event != nil else { return [] }
    // A single plain word is better known to the phrases.
    let cost: Int = rest.allSatisfy(\.isLetter) ? Cost.phrase + Cost.lastResort + 1 : Cost.formal
    return [Segment(tokens: start..<tokens.count, readings: [[.circumstance(meant)]], cost: cost)]
  }

  /// Whether the tokens are no part of a longer name, as `token` is of `user-token`.
  private func isWhole(_ range: Range<Int>) -> Bool {
    func joins(_ next: Int, _ beyond: Int) -> Bool {
      func isWordPart(_ index: Int) -> Bool {
        scalars.indices.contains(index) && (scalars[index].isLetter || scalars[index].isDigit)
      }
      return isWordPart(next) || isWordPart(beyond) && "-_.".unicodeScalars.contains(scalars[next])
    }
    let span: Range<Int> = place(of: range)
    return !joins(span.lowerBound - 1, span.lowerBound - 2)
      && !joins(span.upperBound, span.upperBound + 1)
  }
}
