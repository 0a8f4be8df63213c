/// The words around an item's name in a formal question. Parsing and printing share them.
struct QueryFrame {
  enum Topic: Hashable {
    case access(Query.Access)
    case need(Query.Restriction, Query.Access)
    case survives
    case keeps
    case backup(BackupKind)
    case cloud
  }

  let opening: String
  let predicate: String
  let topic: Topic
  let isNegated: Bool

  static let all: [QueryFrame] =
    pair(.access(.read), "can", "be read", "is", "unreadable")
    + pair(.access(.write), "can", "be written", "is", "unwritable")
    + pair(.access(.delete), "can", "be deleted", "is", "undeletable")
    + pair(.survives, "does", "survive", "is", "lost by")
    + pair(.keeps, "does", "keep its value through", "does", "lose its value through")
    + pair(.cloud, "is", "in iCloud Keychain", "is", "left out of iCloud Keychain")
    + needs
    + BackupKind.allCases.flatMap {
      pair(.backup($0), "is", "in an \($0.name) backup", "is", "left out of an \($0.name) backup")
    }

  private static let needs: [QueryFrame] = Query.Restriction.allCases.flatMap { need in
    Query.Access.allCases.map {
      QueryFrame(
        opening: "does", predicate: "need \(need.rawValue) to be \($0.participle)",
        topic: .need(need, $0), isNegated: true)
    }
  }

  private static func pair(
    _ topic: Topic, _ opening: String, _ predicate: String, _ negatedOpening: String,
    _ negatedPredicate: String
  ) -> [QueryFrame] {
    [
      QueryFrame(opening: opening, predicate: predicate, topic: topic, isNegated: false),
      QueryFrame(
        opening: negatedOpening, predicate: negatedPredicate, topic: topic, isNegated: true),
    ]
  }
}
