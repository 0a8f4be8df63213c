import Foundation
import KeyproofAdvice
import KeyproofCore
import KeyproofLanguage
import KeyproofReference

extension Report {
  /// SARIF 2.1.0. Code scanning opens an alert for every result, even a suppressed one. So what
  /// holds is left out, and a proviso or an accepted risk is a notification.
  package func sarif(toolVersion: String) -> String {
    let open: [Entry] = findings.filter { $0.severity != .waived }
    let kinds: [String] = open.map(\.kind).uniqued()
    let rules: [SARIF.Rule] = kinds.map { kind in
      SARIF.Rule(kind, entries: open.filter { $0.kind == kind })
    }
    let places: SARIF.Places = SARIF.Places()
    let results: [SARIF.Result] = open.map {
      SARIF.Result($0, ruleIndex: kinds.firstIndex(of: $0.kind) ?? 0, places)
    }
    let notifications: [SARIF.Notification] =
      provisos.map { SARIF.Notification($0, places) }
      + findings.filter { $0.severity == .waived }.map { SARIF.Notification(accepting: $0, places) }
    return SARIF(runs: [
      SARIF.Run(
        tool: ["driver": SARIF.Driver(version: toolVersion, rules: rules)], results: results,
        invocations: notifications.isEmpty
          ? nil : [SARIF.Invocation(toolExecutionNotifications: notifications)])
    ]).jsonText
  }
}

struct SARIF: Encodable {
  enum CodingKeys: String, CodingKey {
    case schema = "$schema"
    case version
    case runs
  }

  struct Message: Encodable {
    let text: String

    /// In a message, braces would be placeholders and `[a](b)` a link.
    init(_ text: String) {
      self.text = text.replacingScalars(["{": "{{", "}": "}}"])
        .replacingOccurrences(of: "](", with: "] (", options: .literal)
    }
  }

  struct Driver: Encodable {
    let name: String = "keyproof"
    let version: String
    let rules: [Rule]
  }

  struct Location: Encodable {
    struct Physical: Encodable {
      let artifactLocation: [String: String]
      let region: [String: Int]
    }

    let physicalLocation: Physical
    let message: Message?
  }

  struct Flow: Encodable {
    let threadFlows: [[String: [[String: Location]]]]
  }

  struct Result: Encodable {
    struct Properties: Encodable {
      let id: String
      let verdict: String
      let tags: [String]
    }

    let ruleId: String
    let ruleIndex: Int
    let level: String
    let message: Message
    let locations: [Location]
    let relatedLocations: [Location]?
    let partialFingerprints: [String: String]
    let codeFlows: [Flow]?
    let suppressions: [[String: String]] = []
    let properties: Properties

    init(_ entry: Report.Entry, ruleIndex: Int, _ places: Places) {
      (ruleId, self.ruleIndex) = (entry.kind, ruleIndex)
      level = entry.severity.level(ofNote: "note")
      message = Message("\(entry.id.printable): \(entry.plainText)")
      locations = [places.location(of: entry.location)]
      let stores: [Location] = entry.sourcePlaces.map {
        places.location(of: $0, message: Message("The code stores it here."))
      }
      relatedLocations = stores.isEmpty ? nil : stores
      partialFingerprints = [
        "resultId/v1": entry.id, "primaryLocationLineHash": places.lineHash(of: entry),
      ]
      let steps: [[String: Location]] = entry.steps.map { step in
        let text: String = step.text + (step.remark.isEmpty ? "" : ": \(step.remark)")
        return ["location": places.location(of: entry.location, message: Message(text.printable))]
      }
      let calls: [[String: Location]] = entry.calls.map {
        ["location": places.location(of: $0.location, message: Message($0.context.printable))]
      }
      let flows: [Flow] = [calls, steps].filter { !$0.isEmpty }.map {
        Flow(threadFlows: [["locations": $0]])
      }
      codeFlows = flows.isEmpty ? nil : flows
      properties = Properties(
        id: entry.id, verdict: entry.verdict, tags: entry.controls.map(\.rawValue))
    }
  }

  struct Notification: Encodable {
    struct Properties: Encodable {
      var proviso: ProvisoJSON?
      /// The reason for which a risk is accepted.
      var waiver: String?
      let results: [String]
    }

    let level: String = "note"
    let message: Message
    let locations: [Location]
    let properties: Properties

    init(_ shared: SharedProviso, _ places: Places) {
      message = Message("proviso, \(shared.plainText)")
      locations = [places.location(of: shared.location)]
      properties = Properties(proviso: ProvisoJSON(shared.proviso), results: shared.ids)
    }

    init(accepting entry: Report.Entry, _ places: Places) {
      message = Message("accepted, \(entry.id.printable): \(entry.plainText)")
      locations = [places.location(of: entry.location)]
      properties = Properties(waiver: entry.waiver, results: [entry.id])
    }
  }

  struct Invocation: Encodable {
    let executionSuccessful: Bool = true
    let toolExecutionNotifications: [Notification]
  }

  struct Run: Encodable {
    let tool: [String: Driver]
    let columnKind: String = "unicodeCodePoints"
    let results: [Result]
    let invocations: [Invocation]?
  }

  let schema: String =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
  let version: String = "2.1.0"
  let runs: [Run]
}
