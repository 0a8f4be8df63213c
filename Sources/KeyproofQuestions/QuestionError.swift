import KeyproofCore
import KeyproofLanguage

/// A question that is not wholly understood.
package struct QuestionError: Error, CustomStringConvertible {
  private static let mostSuggestions: Int = 3

  /// How many characters come before the first fault; nil if it lies in no one place.
  let offset: Int?
  let reason: String
  /// The nearest questions that would be answered, in the formal wording.
  package var suggestions: [String] = []

  package var description: String {
    let start: String =
      offset.map { "at column \($0 + 1) of the question: " } ?? "the question is not understood: "
    let list: [String] = suggestions.isEmpty ? [] : ["The nearest questions that work:"]
    return ([start + reason] + list + suggestions.map { "  \($0)" }).map(\.printable)
      .joined(separator: "\n")
  }
}

extension QuestionError {
  /// `segments` is the likeliest cut of the question.
  init(
    _ segments: [Segment], _ segmenter: Segmenter, fault: Misreading, formalFault: ParseError,
    about policy: Policy
  ) {
    var unknown: [Range<Int>] = []
    for segment: Segment in segments where segment.isUnknown {
      let isRun: Bool = unknown.last?.upperBound == segment.tokens.lowerBound
      unknown.append(
        isRun ? unknown.removeLast().lowerBound..<segment.tokens.upperBound : segment.tokens)
    }
    let words: [String] = unknown.map(segmenter.text)
    let hasNotation: Bool = segmenter.scalars.contains(where: "(=>|!".unicodeScalars.contains)
    if hasNotation && formalFault.offset > 0 {
      self.init(offset: formalFault.offset, reason: formalFault.message)
    } else if let first: Range<Int> = unknown.first {
      self.init(
        offset: segmenter.place(of: first).lowerBound,
        reason: "not understood: \(words.map(\.cited).joined(separator: ", "))")
    } else {
      self.init(offset: nil, reason: fault.reason)
    }
    var respelled: Segmenter = segmenter.respelling(segments, targets: policy.targets.map(\.name))
    let nearest: [Query] = Self.nearestQueries(to: respelled.cuts(), policy)
    suggestions = Array(
      nearest.map { $0.text(respelled.names) }.uniqued().prefix(Self.mostSuggestions))
  }

  /// The question as it is; without its unknown words; without one phrase more; or any about the item.
  private static func nearestQueries(to cuts: [Segmenter.Cut], _ policy: Policy) -> [Query] {
    func queries(_ kept: [Segment]) -> [Query] {
      (try? Question.readings(of: [(kept, 0)], policy)) ?? []
    }
    if let found: [Query] = try? Question.readings(of: cuts, policy) { return found }
    let known: [Segment] = cuts[0].segments.filter { !$0.isUnknown }
    let named: [ItemIndex] = known.compactMap(\.item)
    guard let item: ItemIndex = named.first ?? policy.items.indices.first else { return [] }
    let subject: [Segment] =
      named.isEmpty ? [Segment(tokens: 0..<0, readings: [[.item(item)]], cost: 0)] : []
    let shorter: [Query] = known.indices.reversed().flatMap { dropped in
      queries(subject + known[..<dropped] + known[(dropped + 1)...])
    }
    let usual: [Query.Form] = [
      .attempt(Query.Attempt(.read, .when(.device(.locked)))),
      .survives([ScriptedStep(.reinstall)]), .who,
    ]
    return queries(subject + known) + shorter + usual.map { Query(item: item, form: $0) }
  }
}

extension Segmenter {
  /// The question with each unknown word put right, if it is a slip for a known one.
  fileprivate func respelling(_ segments: [Segment], targets: [String]) -> Segmenter {
    let known: [String] = names.items + targets + Vocabulary.known
    let spelled: [Unicode.Scalar] = segments.flatMap { segment in
      let typed: String = text(of: segment.tokens)
      let meant: String? = segment.isUnknown ? nearest(to: typed, among: known) : nil
      return (typed.hasPrefix("'") ? [] : [" "]) + Array((meant ?? typed).unicodeScalars)
    }
    return Segmenter(spelled, tokens: Token.all(in: spelled), names: names, targets: targets)
  }
}
