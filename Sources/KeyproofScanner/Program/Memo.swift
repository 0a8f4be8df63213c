/// Answers that are worked out once.
final class Memo<Key: Hashable, Answer> {
  private var answers: [Key: Answer] = [:]

  /// `make` may ask this memo about other keys.
  func answer(for key: Key, _ make: () -> Answer) -> Answer {
    if let known: Answer = answers[key] { return known }
    let made: Answer = make()
    answers[key] = .some(made)
    return made
  }
}
