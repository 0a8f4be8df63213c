/// An access group's name, split where Xcode puts the team's prefix.
struct AccessGroup: Sendable {
  enum Prefix: Hashable, Sendable {
    case absent
    /// `$(AppIdentifierPrefix)` or `$(TeamIdentifierPrefix)`.
    case variable
    /// Ten capitals and digits, before a dot.
    case team(String)
  }

  /// The application identifier, where the entitlements leave it for Xcode to add.
  static let ownIdentifier: AccessGroup = AccessGroup("$(AppIdentifierPrefix)$(CFBundleIdentifier)")

  private static let variables: [String] = ["AppIdentifierPrefix", "TeamIdentifierPrefix"]
    .flatMap { ["$(\($0))", "${\($0)}"] }
  private static let bundleVariables: [String] = [
    "CFBundleIdentifier", "PRODUCT_BUNDLE_IDENTIFIER",
  ]

  let text: String
  let prefix: Prefix
  let rest: String

  init(_ text: String) {
    self.text = text
    let start: Substring = text.prefix(10)
    if let variable: String = Self.variables.first(where: text.hasPrefix) {
      (prefix, rest) = (.variable, String(text.dropFirst(variable.count)))
    } else if text.dropFirst(10).first == ".",
      start.allSatisfy({ $0.isASCII && ($0.isUppercase || $0.isNumber) })
    {
      (prefix, rest) = (.team(String(start)), String(text.dropFirst(11)))
    } else {
      (prefix, rest) = (.absent, text)
    }
  }

  var team: String? {
    if case .team(let team) = prefix { team } else { nil }
  }

  /// The name holds the bundle identifier, so in each target it means another group.
  var isPerTarget: Bool { Self.bundleVariables.contains { rest.contains($0) } }

  func resolved(team: String?) -> AccessGroup {
    guard prefix == .variable, let team: String = team else { return self }
    return AccessGroup("\(team).\(rest)")
  }

  /// A variable matches any team's prefix, but never a missing one.
  func matches(_ other: AccessGroup) -> Bool {
    guard rest == other.rest else { return false }
    switch (prefix, other.prefix) {
    case (.variable, .team), (.team, .variable): return true
    default: return prefix == other.prefix
    }
  }
}
