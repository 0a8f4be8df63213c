import Foundation
import KeyproofCore
import KeyproofLanguage
import KeyproofReference
import KeyproofRules

extension Encodable {
  /// Indented, with sorted keys, so that the same value gives the same bytes.
  package var jsonText: String {
    let encoder: JSONEncoder = JSONEncoder()
    encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
    guard let data: Data = try? encoder.encode(self) else {
      preconditionFailure("a report is not JSON")
    }
    return String(decoding: data, as: UTF8.self).breakingLogCommands(with: "\\u0023") + "\n"
  }
}

package struct RuleJSON: Encodable {
  let id: String
  let sentence: String
  let grade: String
  let source: String

  package init(_ rule: Rule) {
    (id, sentence, grade, source) = (rule.id, rule.sentence, rule.grade.name, rule.source)
  }
}

package struct StepJSON: Encodable {
  let step: String
  let status: Int?
  let statusName: String?
  let prompts: Int?
  let changes: [String]

  package init(_ narrated: NarratedStep) {
    step = narrated.text
    status = narrated.outcome?.status.number
    statusName = narrated.outcome?.status.name
    prompts = narrated.outcome?.prompts
    changes = narrated.changes
  }
}

package struct NeedsJSON: Encodable {
  let ios: String?
  let assume: [String: Bool]

  package init(_ needs: Needs) {
    ios = needs.releases?.text
    assume = Dictionary(uniqueKeysWithValues: needs.assumptions.map { ($0.key.name, $0.value) })
  }
}

/// A value that is written as `null`, not left out, when there is none.
struct Nullable<Value: Encodable>: Encodable {
  let value: Value?

  func encode(to encoder: any Encoder) throws { try value.encode(to: encoder) }
}

package struct ProvisoJSON: Encodable {
  let kind: String
  let name: String?
  let message: String
  let trace: [String]?

  package init(_ proviso: Proviso) {
    (kind, name, message) = (proviso.kind.rawValue, proviso.name, proviso.message)
    trace = proviso.trace.isEmpty ? nil : proviso.trace
  }
}
