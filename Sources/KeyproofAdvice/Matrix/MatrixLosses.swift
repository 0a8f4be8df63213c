import KeyproofCore
import KeyproofLanguage
import KeyproofReference

/// The cells of an item's matrix that other settings make worse.
package struct MatrixLosses: Sendable {
  package struct Loss: Sendable {
    package let situation: Situation
    package let before: Cell.Value
    package let after: Cell.Value
    /// The adversary got it before only on some release, or under some assumption.
    package let wasConditional: Bool
  }

  package private(set) var losses: [Loss] = []
  /// A limit left some cell undecided.
  package private(set) var isIncomplete: Bool = false
  private var read: String = ""

  static func all(between pairs: [(before: Subject, after: Subject)], options: VerifierOptions)
    -> [MatrixLosses]
  {
    var surveying: VerifierOptions = options
    (surveying.engine, surveying.explains, surveying.onProgress) = (.explorer, false, { _, _ in })
    let cells: [[Cell]] = Cell.rows(
      of: pairs.flatMap { [$0.before, $0.after] }, options: surveying
    ) {
      Situation.all(withAppData: $0.item.settings.kind.isAppData)
    }
    let exposure: Exposure = Exposure(
      of: pairs.enumerated().flatMap { index, pair in
        zip(cells[2 * index], cells[2 * index + 1]).filter(Self.mayWiden).flatMap { cell, _ in
          [pair.before, pair.after].map { ($0, cell.situation) }
        }
      }, options: surveying)
    return pairs.enumerated().map { index, pair in
      MatrixLosses(pair, zip(cells[2 * index], cells[2 * index + 1]), exposure)
    }
  }

  /// An adversary who got it only in some worlds may now get it in more.
  fileprivate static func mayWiden(_ before: Cell, _ after: Cell) -> Bool {
    before.isConditional && after.value == .exposed
  }

  var sentences: [String] {
    func sentence(
      _ start: String, _ group: Situation.Group, _ value: Cell.Value, isMove: Bool = false
    ) -> String? {
      let words: [String] = losses.filter {
        $0.situation.group == group && $0.after == value && $0.situation.setsUpPhone == isMove
      }
      .map { group == .adversary ? $0.situation.id : $0.situation.phrase }
      return words.isEmpty ? nil : "Worse: it \(start) \(words.joined(separator: ", "))."
    }
    let found: [String] = [
      sentence("can then be \(read) by", .adversary, .exposed),
      sentence("is then erased by", .event, .lost),
      sentence("may then be erased by", .event, .depends),
      sentence("is then left behind by", .event, .lost, isMove: true),
      sentence("may then be left behind by", .event, .depends, isMove: true),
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
    case .no, .lost, .exposed: 3
    // Nobody gets an item that is never there.
    case .notApplicable: situation.group == .adversary ? 0 : nil
    case .undecided: nil
    }
  }
}

extension MatrixLosses {
  fileprivate init(
    _ pair: (before: Subject, after: Subject), _ cells: some Sequence<(Cell, Cell)>,
    _ exposure: Exposure
  ) {
    self.init(read: pair.before.item.settings.kind.useText)
    // What iOS refuses to store has nothing to lose.
    guard !pair.before.item.settings.isRefusedOutright else { return }
    for (before, after) in cells {
      if [before.value, after.value].contains(.undecided) { isIncomplete = true }
      guard let was: Int = before.harm, let now: Int = after.harm else { continue }
      let isWider: Bool? =
        Self.mayWiden(before, after)
        ? exposure.isWider(in: after.situation, from: pair.before, to: pair.after) : false
      if isWider == nil { isIncomplete = true }
      guard now > was || isWider == true else { continue }
      losses.append(
        Loss(
          situation: after.situation, before: before.value, after: after.value,
          wasConditional: isWider == true))
    }
  }
}
