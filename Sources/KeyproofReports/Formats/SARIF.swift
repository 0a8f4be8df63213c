import Foundation
import KeyproofAdvice
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofReference

extension Report {
  /// SARIF 2.1.0. Code scanning shows every result as an alert, so what holds is left out, and a
  /// proviso is a notification.
  package func sarif(toolVersion: String) -> String {
    let kinds: [String] = findings.map(\.kind).uniqued()
    let rules: [SARIF.Rule] = kinds.map { kind in
      let controls: [Control] = findings.filter { $0.kind == kind }.flatMap(\.controls).uniqued()
      let topic: String? = Self.topics[kind] ?? AuditRule(rawValue: kind)?.topic
      return SARIF.Rule(
        id: kind, shortDescription: SARIF.Message(topic ?? "A check of kind \(kind)"),
        properties: ["tags": controls.isEmpty ? [] : ["security"] + controls.map(\.rawValue)])
    }
    let driver: SARIF.Driver = SARIF.Driver(version: toolVersion, rules: rules)
    let results: [SARIF.Result] = findings.map {
      SARIF.Result($0, ruleIndex: kinds.firstIndex(of: $0.kind) ?? 0)
    }
    let invocations: [SARIF.Invocation]? =
      provisos.isEmpty
      ? nil : [SARIF.Invocation(toolExecutionNotifications: provisos.map(SARIF.Notification.init))]
    return SARIF(runs: [
      SARIF.Run(tool: ["driver": driver], results: results, invocations: invocations)
    ]).jsonText
  }

  private static let topics: [String: String] = [
    "readable": "An item must be readable when the app needs it",
    "silent": "An item must be readable without a prompt",
    "unreadable": "An item must not be readable in some state",
    "writable": "An item must be writable when the app needs to",
    "silent-write": "An item must be writable without a prompt",
    "survives": "An item must survive an event",
    "lost-by": "An item must not survive an event",
    "erased-by": "A secret must be gone for good after an event",
    "safe-from": "An adversary must not get a secret",
    "needs": "An item must not outlive one that it needs",
    "valid": "iOS must accept an item's settings",
    "access-group": "A target must be entitled to an item's group",
    "always": "A property must always hold", "never": "A property must never hold",
    "possible": "A property must be possible", "expect": "Promises must hold for any such item",
    "unneeded-waiver": "A waiver is no longer needed", "unknown-waiver": "A waiver names no result",
    "unexplained-waiver": "A waiver gives no reason",
    "unresolved": "A use of the Keychain could not be followed",
    "undecided": "A promise has no verdict",
    "never-stored": "An item can never be stored",
    "never-found": "An item's own query never finds it",
    "unknown-group": "An item's access group is not known",
    "plist-warning": "iOS would not read the Info.plist as it is meant",
    "new-exposure": "An adversary gains access to an item",
    "lost-availability": "The app loses access to an item",
    "stranded": "An upgrade strands a stored item",
    "duplicate": "A stored item blocks the new release's write",
    "old-class-kept": "Existing users keep an item's old protection",
  ]
}

private struct SARIF: Encodable {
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

  struct Rule: Encodable {
    let id: String
    let shortDescription: Message
    let properties: [String: [String]]
  }

  struct Driver: Encodable {
    let name: String = "keyproof"
    let version: String
    let rules: [Rule]
  }

  struct Location: Encodable {
    struct Physical: Encodable {
      let artifactLocation: [String: String]
      let region: [String: Int]?
    }

    let physicalLocation: Physical
    let message: Message?

    init(_ place: SourceLocation, message: Message? = nil) {
      let path: String = place.file.relativeToWorkingDirectory
      let escaped: String = path.utf8.map { byte in
        let character: Character = Character(Unicode.Scalar(byte))
        let isPlain: Bool =
          byte < 0x80 && (character.isLetter || character.isNumber || "/-._~".contains(character))
        return isPlain
          ? String(character) : (byte < 16 ? "%0" : "%") + String(byte, radix: 16, uppercase: true)
      }.joined()
      physicalLocation = Physical(
        artifactLocation: ["uri": (path.hasPrefix("/") ? "file://" : "") + escaped],
        region: place.line > 0
          ? ["startLine": place.line, "startColumn": max(place.column, 1)] : nil)
      self.message = message
    }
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
    let suppressions: [[String: String]]
    let properties: Properties

    init(_ entry: Report.Entry, ruleIndex: Int) {
      (ruleId, self.ruleIndex) = (entry.kind, ruleIndex)
      level = entry.severity.level(ofNote: "note")
      message = Message("\(entry.id.printable): \(entry.plainText)")
      locations = [Location(entry.location)]
      let stores: [Location] = entry.sources.map {
        Location($0, message: Message("The code stores it here."))
      }
      relatedLocations = stores.isEmpty ? nil : stores
      partialFingerprints = ["resultId/v1": entry.id]
      let steps: [[String: Location]] = entry.steps.map { step in
        let text: String = step.text + (step.remark.isEmpty ? "" : ": \(step.remark)")
        return ["location": Location(entry.location, message: Message(text.printable))]
      }
      let calls: [[String: Location]] = entry.calls.map {
        ["location": Location($0.location, message: Message($0.context.printable))]
      }
      let flows: [Flow] = [calls, steps].filter { !$0.isEmpty }.map {
        Flow(threadFlows: [["locations": $0]])
      }
      codeFlows = flows.isEmpty ? nil : flows
      suppressions = entry.waiver.map { [["kind": "inSource", "justification": $0]] } ?? []
      properties = Properties(
        id: entry.id, verdict: entry.verdict, tags: entry.controls.map(\.rawValue))
    }
  }

  struct Notification: Encodable {
    struct Properties: Encodable {
      let proviso: ProvisoJSON
      let results: [String]
    }

    let level: String = "note"
    let message: Message
    let locations: [Location]
    let properties: Properties

    init(_ shared: SharedProviso) {
      message = Message("proviso, \(shared.plainText)")
      locations = [Location(shared.location)]
      properties = Properties(proviso: ProvisoJSON(shared.proviso), results: shared.ids)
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
