import KeyproofCore
import KeyproofLanguage

/// A question in an engineer's own words, as the formal questions that it can mean.
package struct Question: Sendable {
  static let mostReadings: Int = 12
  static let tooManyReadings: Misreading = Misreading("it has more than \(mostReadings) readings")
  /// The formal wording has no such limit.
  private static let mostTokens: Int = 60

  package let readings: [Query]
  /// The policy's, with any context that the question names.
  package let names: Names

  package init(_ text: String, about policy: Policy) throws(QuestionError) {
    var names: Names = policy.names()
    let targets: [String] = policy.targets.map(\.name)
    let formalFault: ParseError
    do {
      let readings: [Query] = try [Query](parsing: text, names: &names, targets: targets)
      self = Question(readings: readings, names: names)
      return
    } catch { formalFault = error }

    let scalars: [Unicode.Scalar] = Array(text.trimmed.unicodeScalars)
    let tokens: [Token] = Token.all(in: Array(scalars.prefix(100 * Self.mostTokens)))
    guard tokens.count <= Self.mostTokens, scalars.count <= 100 * Self.mostTokens else {
      throw QuestionError(
        offset: formalFault.offset,
        reason: "\(formalFault); in other than the formal wording, a question may have at most "
          + "\(Self.mostTokens) words")
    }
    var segmenter: Segmenter = Segmenter(scalars, tokens: tokens, names: names, targets: targets)
    let cuts: [Segmenter.Cut] = segmenter.cuts()
    do {
      self = Question(readings: try Self.readings(of: cuts, policy), names: segmenter.names)
    } catch {
      throw QuestionError(
        cuts[0].segments, segmenter, fault: error, formalFault: formalFault, about: policy)
    }
  }

  private init(readings: [Query], names: Names) { (self.readings, self.names) = (readings, names) }

  /// The formal wording, which gives the same readings.
  package var understood: String { readings.text(names) }

  /// Those of the cheapest cuts that make a question.
  static func readings(of all: [Segmenter.Cut], _ policy: Policy) throws(Misreading) -> [Query] {
    // An item's name may be an ordinary word too, as in "the backup password".
    let aboutOne: [Segmenter.Cut] = all.filter { cut in
      Set(cut.segments.compactMap(\.item)).count == 1 && !cut.segments.contains(where: \.isUnknown)
    }
    let cuts: [Segmenter.Cut] = aboutOne.isEmpty ? all : aboutOne
    // What the model lacks must not be taken for something else that it has.
    let cheapest: [Segment] = cuts.filter { $0.cost == cuts[0].cost }.flatMap(\.segments)
    for case .unmodelled(let advice) in cheapest.flatMap({ $0.readings.joined() }) {
      throw Misreading(advice)
    }
    var (found, cost): ([Query], Int) = ([], cuts[0].cost + Segmenter.slack)
    var fault: Misreading?
    for cut: Segmenter.Cut in cuts where cut.cost <= cost {
      for meanings: [[Meaning]] in try cut.segments.map(\.readings).combinations() {
        do {
          found += try Sentence(Array(meanings.joined()), about: policy).queries()
          cost = cut.cost
        } catch { fault = fault ?? error }
      }
    }
    guard !found.isEmpty else { throw fault ?? Misreading("a number in it is too large") }
    guard found.uniqued().count <= mostReadings else { throw tooManyReadings }
    return found.uniqued()
  }
}
