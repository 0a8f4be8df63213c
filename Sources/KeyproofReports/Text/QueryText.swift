import KeyproofCore
import KeyproofReference
import KeyproofVerifier

extension QueryResult {
  package var text: String {
    var layout: TextLayout = TextLayout()
    layout.line("\(answer.rawValue): \(reason)")
    if cases.contains(where: \.outcome.succeeded) { layout.line(presentation) }
    for proviso: Proviso in provisos {
      layout.line("Proviso, \(proviso.kind.rawValue): \(proviso.sentences.joined(separator: " "))")
    }
    for example: Case in cases {
      let needs: String =
        example.needs.isEmpty || example.needs.isUnconditional ? "" : ", only \(example.needs.text)"
      layout.line()
      layout.line(example.outcome.text + needs + (example.steps.isEmpty ? "" : ":"), indent: 2)
      layout.steps(example.steps, indent: 4)
      layout.rules(example.rules, indent: 4)
    }
    return layout.text
  }

  /// What the reader must present, as a sentence.
  package var presentation: String {
    let alternatives: [String] = proofs.map { $0.names.joined(separator: " and ") }
    return alternatives.isEmpty
      ? "\(reader) is asked for nothing."
      : "\(reader) must present \(alternatives.joined(separator: ", or else "))."
  }
}
