import KeyproofCore
import KeyproofLanguage

/// The cells of an item's matrix that other settings make worse.
package struct MatrixLosses: Sendable {
  package struct Loss: Sendable {
    package let situation: Situation
    package let before: Cell.Value
    package let after: Cell.Value
  }

  package private(set) var losses: [Loss] = []
  /// A limit left some cell undecided.
  package private(set) var isIncomplete: Bool = false
  private var read: String = ""

  static func all(between pairs: [(before: Subject, after: Subject)], options: VerifierOptions)
    -> [MatrixLosses]
  {
    var surveying: VerifierOptions = options
    (surveying.engine, surveying.onProgress) = (.explorer, { _, _ in })
    let cells: [[Cell]] = Cell.rows(
      of: pairs.flatMap { [$0.before, $0.after] }, options: surveying
    ) {
      Situation.all(withAppData: $0.item.settings.kind.isAppData)
    }
    return pairs.indices.map { index in
      var found: MatrixLosses = MatrixLosses(read: pairs[index].before.item.settings.kind.useText)
      for (before, after) in zip(cells[2 * index], cells[2 * index + 1]) {
        if [before.value, after.value].contains(.undecided) { found.isIncomplete = true }
        guard let was: Int = before.harm, let now: Int = after.harm, now > was else { continue }
        found.losses.append(
          Loss(situation: after.situation, before: before.value, after: after.value))
      }
      return found
    }
  }

  var sentences: [String] {
    func sentence(
      _ start: String, _ group: Situation.Group, _ value: Cell.Value
    ) -> String? {
      let words: [String] = losses.filter { $0.situation.group == group && $0.after == value }
        .map { group == .adversary ? $0.situation.id : $0.situation.phrase }
      return words.isEmpty ? nil : "Worse: it \(start) \(words.joined(separator: ", "))."
    }
    let found: [String] = [
      sentence("can then be \(read) by", .adversary, .exposed),
      sentence("is then erased or left behind by", .event, .lost),
      sentence("may then be erased or left behind by", .event, .depends),
      sentence("can then never be \(read)", .state, .no),
      sentence("can then only sometimes be \(read)", .state, .depends),
      sentence("then needs a prompt", .state, .prompt),
    ].compactMap { $0 }
    if isIncomplete { return found + ["More may get worse: a limit cut the comparison short."] }
    return found.isEmpty ? ["Nothing in its matrix gets worse."] : found
  }
}

extension Cell {
  /// Higher is worse; nil if the cell cannot be compared.
  fileprivate var harm: Int? {
    switch value {
    case .yes, .kept, .safe: 0
    case .prompt: 1
    case .depends: 2
    case .exposed: isConditional ? 2 : 3
    case .no, .lost: 3
    // Nobody gets an item that is never there.
    case .notApplicable: situation.group == .adversary ? 0 : nil
    case .undecided: nil
    }
  }
}
