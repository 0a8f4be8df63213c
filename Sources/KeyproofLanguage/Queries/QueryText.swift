extension Query {
  /// The formal wording, which parses back to this question.
  package func text(_ names: Names) -> String {
    func framed(_ topic: QueryFrame.Topic, _ rest: String?...) -> String {
      let frame: QueryFrame? = QueryFrame.all.first {
        $0.topic == topic && $0.isNegated == isNegated
      }
      return ([frame?.opening, names.item(item), frame?.predicate] + rest).compactMap { $0 }
        .joined(separator: " ")
    }
    switch form {
    case .attempt(let attempt):
      let isAnyTime: Bool = attempt.target != nil && attempt.moment == .when(.constant(true))
      let need: Query.Restriction? = isNegated ? attempt.restriction : nil
      return framed(
        need.map { .need($0, attempt.access) } ?? .access(attempt.access),
        attempt.target.map { "by target \($0.quotedIfNeeded)" },
        isNegated ? nil : attempt.restriction?.clause,
        isAnyTime ? nil : attempt.moment.text(names))
    case .by(let thieves):
      let list: String = thieves.map(\.name).joined(separator: " or ")
      return framed(.access(.read), "by", thieves == Adversary.allCases ? "anyone" : list)
    case .who: return "who can read \(names.item(item))"
    case .survives(let steps): return framed(.survives, steps.text(names))
    case .keeps(let steps): return framed(.keeps, steps.text(names))
    case .inBackup(let kind): return framed(.backup(kind))
    case .inCloud: return framed(.cloud)
    }
  }
}

extension Query.Moment {
  fileprivate func text(_ names: Names) -> String {
    switch self {
    case .when(let condition): "when \(condition.text(names))"
    case .after(let steps): "after \(steps.text(names))"
    }
  }
}

extension [Query] {
  /// The readings of one question.
  package func text(_ names: Names) -> String { map { $0.text(names) }.joined(separator: "; ") }
}
