import KeyproofAdvice
import KeyproofCore
import KeyproofDocuments

extension SARIF {
  /// One kind of check, with all that code scanning asks of a rule.
  struct Rule: Encodable {
    struct Properties: Encodable {
      enum CodingKeys: String, CodingKey {
        case tags
        case securitySeverity = "security-severity"
      }

      let tags: [String]
      let securitySeverity: String
    }

    let id: String
    let shortDescription: Message
    let fullDescription: Message
    let help: Message
    let defaultConfiguration: [String: String]
    let properties: Properties

    /// `entries` are this run's findings of that kind. GitHub has one severity for a whole rule, and
    /// by default fails a pull request from "high" on. So the worst of them decides it.
    init(_ kind: String, entries: [Report.Entry]) {
      let rule: AuditRule? = AuditRule(rawValue: kind)
      let isAudit: Bool = entries.contains { !$0.calls.isEmpty }
      let topic: String = Self.topics[kind] ?? rule?.topic ?? "A check of kind \(kind)"
      let source: String =
        isAudit
        ? "keyproof read the app's source, and checked what it relies on against a model of the iOS Keychain."
        : "keyproof checked this against a model of the iOS Keychain."
      let advice: String =
        isAudit
        ? "Each alert gives the calls, the steps on the phone and the fix. To accept one, write "
          + "`// keyproof:accept \(kind) REASON` above a line of its path."
        : "Each alert gives the cause, and any steps that show it. `keyproof explain ID` explains a "
          + "rule that it names in brackets."
      let level: String = (entries.map(\.severity).min() ?? .note).level(ofNote: "note")
      id = kind
      shortDescription = Message(topic)
      fullDescription = Message("\(topic). \(source)")
      help = Message("\(topic). \(advice)")
      defaultConfiguration = ["level": level]
      properties = Properties(
        tags: ["security"] + entries.flatMap(\.controls).uniqued().map(\.rawValue),
        securitySeverity: ["error": "7.5", "warning": "5.0"][level] ?? "2.0")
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
      "unneeded-waiver": "A waiver is no longer needed",
      "unknown-waiver": "A waiver names no result",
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
}
