import KeyproofCore
import KeyproofLanguage

extension ItemKind {
  private static let keychainKeys: [String] =
    [
      "accessible", "flags", "synchronizable", "group", "service", "account", "gate", "match",
      "write", "ignores", "other-services", "replaces-namesakes", "context", "password",
    ] + Wrapper.keys
  private static let policyKeys: [String] = keys(of: allCases, inScenario: false)
  private static let scenarioKeys: [String] = keys(of: allCases, inScenario: true)

  /// The keys that an item of some kind takes.
  static func everyKey(inScenario: Bool) -> [String] { inScenario ? scenarioKeys : policyKeys }

  /// Refuses a key that is only for other kinds.
  func checkKeys(of fields: YAMLMapping, inScenario: Bool) throws(DocumentError) {
    let own: [String] = keys(inScenario: inScenario)
    for entry in fields.entries
    where !own.contains(entry.key) && !["kind", "expect"].contains(entry.key) {
      let takers: [ItemKind] = Self.allCases.filter {
        $0.keys(inScenario: inScenario).contains(entry.key)
      }
      let fault: String =
        takers.count == 1
        ? "is only for 'kind: \(takers[0].name)'; \(withArticle) takes"
        : "does not apply to \(withArticle), which takes"
      throw DocumentError(
        "\(entry.key.cited) \(fault) \(alternatives(["kind"] + own + (inScenario ? [] : ["expect"])))",
        at: entry.keyLocation)
    }
  }

  private static func keys(of kinds: [ItemKind], inScenario: Bool) -> [String] {
    (["kind", "account", "expect"] + kinds.flatMap { $0.keys(inScenario: inScenario) }).uniqued()
  }

  private func keys(inScenario: Bool) -> [String] {
    settingKeys(inScenario: inScenario) + (inScenario ? [] : ["source"])
  }

  private func settingKeys(inScenario: Bool) -> [String] {
    switch api {
    case .secItem: Self.keychainKeys
    case .sharedWebCredentials: ["domain", "account", "site-names-app"]
    case .files: ["accessible", "place", "excluded-from-backup", "group"]
    case .userDefaults: inScenario ? ["group", "target"] : ["group"]
    case .appAttest: []
    }
  }
}
