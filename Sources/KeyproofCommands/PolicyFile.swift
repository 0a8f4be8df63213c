import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofReference

/// All that a policy file says: its Keychain items and the other domains' sections.
struct PolicyFile {
  let policy: Policy
  private let root: YAMLNode
  private let overrides: Overrides
  private(set) var sections: [any PolicySection] = []

  /// Also checks what only the model can: that `owner` holds at the start. A command that does not
  /// report the policy's warnings gives its console, for the one that must not go unseen.
  init(path: String, overrides: Overrides, warningOn console: Console? = nil) throws(DocumentError)
  {
    self.overrides = overrides
    root = try YAMLNode.load(path: path)
    policy = try Policy.read(root, overrides: overrides)
    console?.show(policy.warnings.filter { $0.kind == Warning.newerRelease })
    for type in Domain.all.compactMap(\.section) {
      if let section: any PolicySection = try type.read(in: root, of: policy) {
        sections.append(section)
      }
    }
    if let location: SourceLocation = policy.ownerLocation, !policy.ownerHoldsAtStart {
      throw DocumentError(
        "'owner' must hold at the start: unlocked, the app in front, a passcode set, biometry enrolled and the keychain empty",
        at: location)
    }
  }

  /// The `wrapper` of each item that names one, by the item's name.
  func libraries() throws(DocumentError) -> [String: String] {
    try Library.byItem(in: root).mapValues(\.label)
  }

  func reaches(for queries: [Query]) throws(DocumentError) -> [TargetReach?] {
    try Policy.reaches(for: queries, in: root, overrides: overrides)
  }

  func section<Section: PolicySection>() -> Section? {
    sections.lazy.compactMap { $0 as? Section }.first
  }

  func requireSomethingToCheck() throws(DocumentError) {
    if policy.checkedRequirements.isEmpty && !sections.contains(where: \.hasPromises) {
      try policy.requireSomethingToCheck()
    }
  }
}

extension Console {
  func show(_ warnings: [Warning]) {
    for warning: Warning in warnings {
      error("\(warning.location): warning: \(warning.message)".printable + "\n")
    }
  }
}
