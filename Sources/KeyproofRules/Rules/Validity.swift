import KeyproofCore
import KeyproofLanguage
import KeyproofProver

extension Specification {
  /// The rule by which iOS refuses these settings in every state; nil if there is none.
  package static func refusal(of settings: ItemSettings) -> Rule? {
    refusals(of: SettingsTerms(settings)).first { $0.condition.constant == true }?.rule
  }

  static func refusals(of item: SettingsTerms) -> [(rule: Rule, condition: Term)] {
    let flags: ProtectionTerms = item.protection
    let source: String = "SecAccessControl.m, SecAccessControlCreateWithFlags"
    return [
      (
        Rule("or-with-and", "iOS refuses `or` together with `and`.", .sourceCode, source: source),
        flags.has(.or) && flags.has(.and)
      ),
      (
        Rule(
          "any-with-current-set", "iOS refuses biometryAny together with biometryCurrentSet.",
          .sourceCode, source: source),
        flags.has(.biometryAny) && flags.has(.biometryCurrentSet)
      ),
      (
        Rule(
          "user-presence-stands-alone",
          "iOS refuses userPresence with any flag but applicationPassword and privateKeyUsage.",
          .sourceCode, source: source),
        flags.has(.userPresence)
          && flags.has(.biometryAny, .biometryCurrentSet, .devicePasscode, .companion, .or, .and)
      ),
      (
        Rule(
          "sync-with-acl", "iOS refuses a synchronizable item that has an ACL, even an empty one.",
          .sourceCode, source: "SecItem.m, SecItemAuthDoQuery"),
        item.isSynchronizable && flags.hasACL
      ),
    ]
  }
}

extension Derivation {
  func refuseInvalidSettings(_ item: SettingsTerms) {
    for (rule, condition) in Specification.refusals(of: item) {
      end(with: .errSecParam, when: condition, rule)
    }
  }
}
