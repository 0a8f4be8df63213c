import KeyproofCore
import KeyproofReference
import KeyproofVerifier

extension QueryAnswer {
  package var text: String {
    var layout: TextLayout = TextLayout()
    layout.line("understood: \(understood)")
    guard readings.count > 1 else {
      whole.describe(into: &layout, indent: 0)
      return layout.text
    }
    layout.line(whole.headline)
    let width: Int = readings.map(\.result.answer.rawValue.count).max() ?? 0
    for (understood, result) in readings {
      layout.line("\(result.answer.rawValue.padded(to: width))  \(understood)", indent: 2)
    }
    for (understood, result) in readings {
      layout.line()
      layout.line(understood)
      result.describe(into: &layout, indent: 2)
    }
    return layout.text
  }
}

extension QueryResult {
  fileprivate var headline: String { "\(answer.rawValue): \(reason)" }

  fileprivate func describe(into layout: inout TextLayout, indent: Int) {
    layout.line(headline, indent: indent)
    if let presentation: String { layout.line(presentation, indent: indent) }
    for proviso: Proviso in provisos {
      layout.line(
        "Proviso, \(proviso.kind.rawValue): \(proviso.sentences.joined(separator: " "))",
        indent: indent)
    }
    // A list of thefts is long enough with one line for the steps of each.
    let isList: Bool = (adversaries?.count ?? 0) > 1
    for example: Case in cases {
      let needs: String =
        example.needs.isEmpty || example.needs.isUnconditional ? "" : ", only \(example.needs.text)"
      let heading: String = example.heading ?? example.outcome?.text ?? ""
      layout.line()
      layout.line(heading + needs + (example.steps.isEmpty ? "" : ":"), indent: indent + 2)
      guard !isList else {
        layout.line(example.steps.map(\.text).joined(separator: " then "), indent: indent + 4)
        continue
      }
      layout.steps(example.steps, indent: indent + 4)
      layout.rules(example.rules, indent: indent + 4)
    }
  }

  /// What the reader must present, as a sentence; nil if no call succeeds.
  private var presentation: String? {
    guard cases.contains(where: { $0.succeeds && $0.heading == nil }) else {
      return nil
    }
    let alternatives: [String] = proofs.map { $0.names.joined(separator: " and ") }
    return alternatives.isEmpty
      ? "\(reader) is asked for nothing."
      : "\(reader) must present \(alternatives.joined(separator: ", or else "))."
  }
}
