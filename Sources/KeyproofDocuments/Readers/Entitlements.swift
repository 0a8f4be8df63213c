import Foundation
import KeyproofCore
import KeyproofLanguage

/// What an app or extension is entitled to in the keychain.
struct Entitlements: Sendable {
  /// The file, as the document names it; nil if they are written inline.
  var file: String?
  /// In the order of iOS: an add that names no group goes to the first.
  private(set) var groups: [AccessGroup]
  var domains: [String]
  private(set) var team: String?
  private var groupsByRest: [String: [AccessGroup]]

  private init(file: String?, groups: [AccessGroup], domains: [String], team: String?) {
    self.file = file
    self.groups = groups.isEmpty ? [.ownIdentifier] : groups
    self.domains = domains
    self.team = team ?? groups.lazy.compactMap(\.team).first
    groupsByRest = Dictionary(grouping: self.groups, by: \.rest)
  }

  /// The app's own, from a document's top-level keys; nil if it gives none.
  static func ofApp(in top: YAMLMapping) throws(DocumentError) -> Entitlements? {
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

  static func load(namedBy node: YAMLNode) throws(DocumentError) -> Entitlements {
    let name: String = try node.text("the path of an entitlements file")
    let path: String = InputFile.path(name, relativeTo: node.location.file)
    let list: PropertyList
    do {
      list = try PropertyList(path: path)
    } catch {
      throw node.error("\(path.cited): \(error.message)")
    }
    let identifier: AccessGroup = list.identifier.map(AccessGroup.init) ?? .ownIdentifier
    return Entitlements(
      file: name,
      groups: (list.keychainGroups + list.associatedIdentifiers).map(AccessGroup.init)
        + [identifier] + list.appGroups.map(AccessGroup.init),
      domains: list.domains, team: identifier.team ?? list.team)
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
private struct PropertyList: Decodable {
  private enum Key: String, CodingKey {
    case keychainGroups = "keychain-access-groups"
    case associatedIdentifiers = "com.apple.developer.associated-application-identifier"
    case identifier = "application-identifier"
    case team = "com.apple.developer.team-identifier"
    case appGroups = "com.apple.security.application-groups"
    case domains = "com.apple.developer.associated-domains"
  }

  let keychainGroups: [String]
  let associatedIdentifiers: [String]
  let identifier: String?
  let team: String?
  let appGroups: [String]
  let domains: [String]

  init(from decoder: any Decoder) throws {
    let values: KeyedDecodingContainer<Key> = try decoder.container(keyedBy: Key.self)
    func list(_ key: Key) throws -> [String] {
      try values.decodeIfPresent([String].self, forKey: key) ?? []
    }
    keychainGroups = try list(.keychainGroups)
    associatedIdentifiers =
      try (try? values.decode(String.self, forKey: .associatedIdentifiers)).map { [$0] }
      ?? list(.associatedIdentifiers)
    identifier = try values.decodeIfPresent(String.self, forKey: .identifier)
    team = try values.decodeIfPresent(String.self, forKey: .team)
    appGroups = try list(.appGroups)
    domains = try list(.domains)
  }

  init(path: String) throws(DocumentError) {
    var bytes: [UInt8] = try InputFile.bytes(at: path, limit: DocumentLimits.entitlementsBytes)
    if !bytes.starts(with: "bplist".utf8) { bytes = try Self.cleanXML(bytes, path: path) }
    do {
      self = try PropertyListDecoder().decode(Self.self, from: Data(bytes))
    } catch DecodingError.typeMismatch(_, let context) where !context.codingPath.isEmpty {
      let key: String = context.codingPath[0].stringValue
      let isSingle: Bool = key == Key.identifier.rawValue || key == Key.team.rawValue
      throw DocumentError(
        "'\(key)' must be \(isSingle ? "a string" : "an array of strings")", file: path)
    } catch {
      throw Self.notAPropertyList(path)
    }
  }

  /// The XML as UTF-8, from its `plist` element on, whatever encoding its declaration claims.
  private static func cleanXML(_ bytes: [UInt8], path: String) throws(DocumentError) -> [UInt8] {
    let text: String = try TextDecoding.text(of: bytes, file: path)
    guard let start: String.Index = text.range(of: "<plist")?.lowerBound else {
      throw notAPropertyList(path)
    }
    // Foundation's parser recurses on nesting.
    let containers: Int = ["<array", "<dict"].map { text.components(separatedBy: $0).count - 1 }
      .reduce(0, +)
    guard containers <= DocumentLimits.entitlementsContainers else {
      throw DocumentError(
        "the file has more than \(DocumentLimits.entitlementsContainers) arrays and dictionaries",
        file: path)
    }
    return Array(text[start...].utf8)
  }

  private static func notAPropertyList(_ path: String) -> DocumentError {
    DocumentError("the file is not an XML or binary property list of entitlements", file: path)
  }
}
