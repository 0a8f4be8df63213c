import KeyproofLanguage

/// What a phrase adds to a question.
enum Meaning: Sendable {
  /// A word that joins clauses.
  enum Link: Sendable {
    case when
    case after
    case then
    case and
    case or
    case comma
  }

  enum Verb: Sendable {
    case read
    /// A word such as "get", which means reading only if nothing else says what is asked.
    case use
    case write
    /// Writing, unless it goes on from a clause about the passcode or biometry.
    case add
    /// Writing after "can", and otherwise the loss of the value.
    case change
    /// Deleting after "can", and otherwise the loss of the item.
    case remove
    case lose
    case survive
    case keepValue
    /// Being in a backup or in iCloud.
    case contain
    case protect
  }

  /// A word such as "phone" or "in", which says only what every question takes for granted.
  case implied
  case item(ItemIndex)
  case it
  /// "I" or "we", who stand for the app.
  case speaker
  /// As in "is it still there", which asks about survival if nothing else is asked.
  case there
  /// Any of these, by name.
  case targets([String])
  /// The policy's targets of these types, or else those with no type whose name holds the word.
  case targetsOfType([TargetType], word: String)
  case link(Link)
  case verb(Verb)
  case can
  case who
  case whatHappens
  /// It denies the verb or the state that follows.
  case not
  /// It denies the state that follows, and never a verb.
  case lacking
  /// "And", unless it makes an exception of what follows.
  case but
  /// The question is about the phone in hand, so it cannot be about a move.
  case onThisPhone
  /// It has to be about a move.
  case onNewPhone
  /// The phrase fits only such items. The text says why.
  case onlyFor(@Sendable (ItemSettings) -> Bool, String)
  /// It denies the whole question.
  case opposite
  /// The question is whether the call fails outside the states that follow.
  case only
  case without(Query.Restriction)
  case circumstance(Circumstance)
  /// Something that the model lacks, with what to do instead.
  case unmodelled(String)
  case unknown
}

/// One entry of the table of phrases.
struct Phrase: Sendable {
  let patterns: [Pattern]
  /// What it can mean, given the number in it. Each reading that makes a question is answered.
  let readings: @Sendable (_ number: Int?) -> [[Meaning]]
  /// It counts only where no other phrase makes a question of its words.
  var isLastResort: Bool = false

  /// Commas part the patterns.
  init(_ patterns: String, counting readings: @escaping @Sendable (Int?) -> [[Meaning]]) {
    self.patterns = patterns[...].utf8.split(separator: UInt8(ascii: ",")).map(Pattern.init)
    self.readings = readings
  }

  init(_ patterns: String, readings: [[Meaning]]) { self.init(patterns) { _ in readings } }

  init(_ patterns: String, _ meanings: Meaning...) { self.init(patterns, readings: [meanings]) }

  /// One reading for each circumstance.
  init(_ patterns: String, is readings: Circumstance...) {
    self.init(patterns, readings: readings.map { [.circumstance($0)] })
  }

  var lastResort: Phrase {
    var phrase: Phrase = self
    phrase.isLastResort = true
    return phrase
  }
}
