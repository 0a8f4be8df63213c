import Foundation
import KeyproofCore
import KeyproofLanguage

/// What an app or extension is entitled to in the keychain.
struct Entitlements: Sendable {
  /// Targets whose entitlements have one origin have the same ones.
  enum Origin: Hashable, Sendable {
    /// The same for every spelling of the file's path.
    case file(URL)
    case inline(groups: [String])
  }

  /// The file, as the document names it; nil if they are written inline.
  var file: String?
  private(set) var origin: Origin
  /// In the order of iOS: an add that names no group goes to the first.
  private(set) var groups: [AccessGroup]
  var domains: [String]
  private(set) var team: String?
  private(set) var warning: Warning?
  /// Nil where they are written inline, and any group may be one.
  private var appGroups: [String]?
  private var groupsByRest: [String: [AccessGroup]]

  private init(file: String?, groups: [AccessGroup], domains: [String], team: String?) {
    self.file = file
    self.groups = groups.isEmpty ? [.ownIdentifier] : groups
    origin = .inline(groups: self.groups.map(\.text))
    self.domains = domains
    self.team = team ?? groups.lazy.compactMap(\.team).first
    groupsByRest = Dictionary(grouping: self.groups, by: \.rest)
  }

  /// From the keys of a target, or a document's top-level ones; nil if they give none.
  static func given(in top: YAMLMapping) throws(DocumentError) -> Entitlements? {
    if let node: YAMLNode = top["entitlements"] {
      try top.forbid(["groups", "associated-domains"], "cannot stand beside 'entitlements'")
      return try load(namedBy: node)
    }
    guard top["groups"] != nil || top["associated-domains"] != nil else { return nil }
    return Entitlements(
      file: nil, groups: try texts(top["groups"], "an access group").map(AccessGroup.init),
      domains: try texts(top["associated-domains"], "an entry such as webcredentials:example.com"),
      team: nil)
  }

  private static func texts(_ node: YAMLNode?, _ wanted: String) throws(DocumentError) -> [String] {
    var texts: [String] = []
    for member in try node?.list(of: wanted) ?? [] {
      guard !member.isNull else { throw member.mismatch(wanted) }
      texts.append(try member.text(wanted))
    }
    return texts
  }

  private static func load(namedBy node: YAMLNode) throws(DocumentError) -> Entitlements {
    let name: String = try node.text("the path of an entitlements file")
    let path: String = InputFile.path(name, relativeTo: node.location.file)
    let list: EntitlementsFile
    do {
      list = try EntitlementsFile(path: path)
    } catch {
      let line: String = error.location.line > 0 ? ", line \(error.location.line)" : ""
      throw node.error("\(path.cited)\(line): \(error.message)")
    }
    let identifier: AccessGroup = list.identifier.map(AccessGroup.init) ?? .ownIdentifier
    var loaded: Entitlements = Entitlements(
      file: name,
      groups: (list.keychainGroups + list.associatedIdentifiers).map(AccessGroup.init)
        + [identifier] + list.appGroups.map(AccessGroup.init),
      domains: list.domains, team: identifier.team ?? list.team)
    loaded.origin = .file(URL(fileURLWithPath: path).resolvingSymlinksInPath())
    loaded.appGroups = list.appGroups
    loaded.warning = list.infoPlistKey.map {
      Warning(
        kind: "plist-warning", id: "entitlements", location: node.location,
        message:
          "\(name.cited) has \($0), so it seems to be an Info.plist; name the .entitlements file")
    }
    return loaded
  }

  /// What a sentence about a target calls them.
  var label: String { file?.cited ?? "its own list" }

  /// Only an app group has a container. A keychain access group has none.
  func hasContainer(of group: String) -> Bool {
    appGroups?.contains(group) ?? (entry(for: AccessGroup(group)) != nil)
  }

  /// The group that an add with no group goes to.
  var defaultGroup: AccessGroup { groups[0].resolved(team: team) }

  /// The entry that grants a group, with the team filled in where it is known.
  func entry(for group: AccessGroup) -> AccessGroup? {
    groupsByRest[group.rest]?.lazy.map { $0.resolved(team: team) }
      .first { $0.matches(group.resolved(team: team)) }
  }

  /// An entry that is the group but for its team prefix.
  func nearEntry(for group: AccessGroup) -> AccessGroup? { groupsByRest[group.rest]?.first }

  /// Where the entitlements only have variables, the first group to match one tells the team.
  mutating func learnTeam(from named: [AccessGroup]) {
    team = team ?? named.first { $0.team != nil && entry(for: $0) != nil }?.team
  }

  func sharesWebCredentials(with domain: String) -> Bool {
    let host: String = domain.lowercased()
    let service: String = "webcredentials:"
    return domains.contains { entry in
      guard entry.hasPrefix(service) else { return false }
      let pattern: String = entry.dropFirst(service.count).prefix { $0 != "?" }.lowercased()
      return pattern == host || (pattern.hasPrefix("*.") && host.hasSuffix(pattern.dropFirst()))
    }
  }
}

/// The keys of an entitlements file that bear on the keychain.
private struct EntitlementsFile {
  let keychainGroups: [String]
  let associatedIdentifiers: [String]
  let identifier: String?
  let team: String?
  let appGroups: [String]
  let domains: [String]
  /// A key which shows that the file is an Info.plist.
  let infoPlistKey: String?

  init(path: String) throws(DocumentError) {
    let top: [String: PlistValue] = try PlistReader.entitlements.dictionary(at: path)
    infoPlistKey = ["CFBundleIdentifier", "CFBundleVersion", "NSAppTransportSecurity"].first(
      where: top.keys.contains)
    func text(_ key: String) throws(DocumentError) -> String? {
      guard let value = top[key] else { return nil }
      if let text = value.text { return text }
      throw DocumentError("'\(key)' must be a string", file: path)
    }
    func list(_ key: String) throws(DocumentError) -> [String] {
      guard let value = top[key] else { return [] }
      if let texts = value.texts { return texts }
      throw DocumentError("'\(key)' must be an array of strings", file: path)
    }
    keychainGroups = try list("keychain-access-groups")
    let associated: String = "com.apple.developer.associated-application-identifier"
    associatedIdentifiers =
      if let only = top[associated]?.text { [only] } else { try list(associated) }
    identifier = try text("application-identifier")
    team = try text("com.apple.developer.team-identifier")
    appGroups = try list("com.apple.security.application-groups")
    domains = try list("com.apple.developer.associated-domains")
  }
}
