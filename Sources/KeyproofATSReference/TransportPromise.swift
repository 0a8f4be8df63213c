import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage

/// That some connections to some hosts are all refused, or all allowed.
package struct TransportPromise: Hashable, Sendable {
  package enum Kind: String, CaseIterable, Hashable, Sendable {
    case noCleartext = "no-cleartext"
    case minimumTLS = "minimum-tls"
    case forwardSecrecy = "forward-secrecy"
    case reachable
    case unreachable
  }

  package let kind: Kind
  package let location: SourceLocation
  package private(set) var id: String = ""
  package private(set) var hosts: HostSet = HostSet([.everything])
  /// Those that it is about.
  package private(set) var connections: [Connection] = []
  /// The promise on one line of YAML, which reads back as the same promise.
  package private(set) var yaml: String = ""

  package var mustAllow: Bool { kind == .reachable }

  package init(_ kind: Kind, _ node: YAMLNode) throws(DocumentError) {
    self.kind = kind
    location = node.location
    let isAboutURL: Bool = kind == .reachable || kind == .unreachable
    let keys: [String] =
      isAboutURL
      ? LoadRequest.keys : (kind == .minimumTLS ? ["version"] : []) + ["hosts", "except", "loads"]
    // A plain value is short for the first key.
    var fields: [String: YAMLNode] = [keys[0]: node]
    if case .mapping = node.content {
      let mapping: YAMLMapping = try YAMLMapping(node, "a promise", keys: keys + ["name"])
      if keys[0] != "hosts" { _ = try mapping.required(keys[0]) }
      fields = mapping.entries.reduce(into: [:]) { $0[$1.key] = $1.value }
    }
    let text: String = isAboutURL ? try readURL(fields, node) : try readHosts(fields)
    id = "transport/\(kind.rawValue)/\(try fields["name"]?.text("a name").trimmed ?? text)"
  }

  package func covers(_ request: LoadRequest) -> Bool {
    connections.contains(request.connection) && hosts.contains(request.host)
  }

  private mutating func readURL(_ fields: [String: YAMLNode], _ node: YAMLNode)
    throws(DocumentError) -> String
  {
    let request: LoadRequest = try LoadRequest(node, otherKeys: ["name"])
    hosts = HostSet([HostPattern(request.host)])
    connections = [request.connection]
    yaml = request.yaml
    var text: String = try (fields["url"] ?? node).text("a URL").trimmed
    for key: String in LoadRequest.keys.dropFirst() {
      if let value: String = try fields[key]?.text("a value") { text += " \(key)=\(value)" }
    }
    return text
  }

  private mutating func readHosts(_ fields: [String: YAMLNode]) throws(DocumentError) -> String {
    hosts = HostSet(
      try Self.patterns(fields["hosts"]) ?? [.everything],
      except: try Self.patterns(fields["except"]) ?? [])
    var chosen: [Connection.Load] = []
    for node: YAMLNode in try fields["loads"]?.list(of: "app, web or media") ?? [] {
      chosen.append(try node.choice("load", among: Connection.Load.allCases, by: \.rawValue))
    }
    let loads: [Connection.Load] = fields["loads"] == nil ? Connection.Load.allCases : chosen
    let minimum: TLSVersion? = try fields["version"]?.parsed(
      "a TLS version", by: TLSVersion.init(parsing:))
    connections = Connection.all.filter { connection in
      guard loads.contains(connection.load) else { return false }
      guard let version: TLSVersion = connection.tls else { return true }
      return kind == .forwardSecrecy ? !connection.hasForwardSecrecy : version < minimum ?? .tls10
    }
    func list(_ words: [String]) -> String {
      "[\(words.map(\.yamlFlowScalar).joined(separator: ", "))]"
    }
    let included: [String] = hosts.included.map(\.description)
    yaml =
      "{\(minimum.map { "version: \($0), " } ?? "")hosts: \(list(included)), "
      + "except: \(list(hosts.excepted.map(\.description))), loads: \(list(loads.map(\.rawValue)))}"
    let named: String = included.joined(separator: ", ")
    return (minimum.map { fields["hosts"] == nil ? "\($0)" : "\($0) to \(named)" } ?? named)
      + (chosen.isEmpty ? "" : " for \(chosen.map(\.rawValue).joined(separator: ", "))")
  }

  private static func patterns(_ node: YAMLNode?) throws(DocumentError) -> [HostPattern]? {
    guard let node: YAMLNode else { return nil }
    let wanted: String = #"a host such as example.com, "*.example.com" or "*""#
    let members: [YAMLNode] = try node.list(of: wanted)
    guard members.count <= InfoPlist.mostExceptions else {
      throw node.error("a list may have at most \(InfoPlist.mostExceptions) hosts")
    }
    var patterns: [HostPattern] = []
    for member: YAMLNode in members {
      // `no-cleartext: true` would otherwise be proved of a host called "true".
      if case .scalar(let text, isPlain: true) = member.content,
        member.isNull || (try? member.boolean()) != nil
          || ["all", "any", "everywhere", "always"].contains(text.lowercased())
      {
        throw member.mismatch(wanted)
      }
      patterns.append(try member.parsed(wanted, by: HostPattern.init(parsing:)))
    }
    return patterns
  }
}

extension LoadRequest {
  package static let keys: [String] = ["url", "tls", "forward-secrecy", "load"]

  /// Reads a URL, or a mapping of `keys`. The caller reads any `otherKeys`.
  package init(_ node: YAMLNode, otherKeys: [String] = []) throws(DocumentError) {
    var url: YAMLNode = node
    var fields: [String: YAMLNode] = [:]
    if case .mapping = node.content {
      let mapping: YAMLMapping = try YAMLMapping(node, "a connection", keys: Self.keys + otherKeys)
      url = try mapping.required("url")
      fields = mapping.entries.reduce(into: [:]) { $0[$1.key] = $1.value }
    }
    let tls: TLSVersion? = try fields["tls"]?.parsed("a TLS version", by: TLSVersion.init(parsing:))
    let secrecy: Bool = try fields["forward-secrecy"]?.boolean() ?? true
    let load: Connection.Load? = try fields["load"]?.choice(
      "load", among: Connection.Load.allCases, by: \.rawValue)
    self = try url.parsed("a URL") { (text: String) throws(ParseError) in
      try LoadRequest(url: text, tls: tls, hasForwardSecrecy: secrecy, load: load ?? .app)
    }
    if connection.tls == nil, let stray: YAMLNode = fields["tls"] ?? fields["forward-secrecy"] {
      throw stray.error("a cleartext URL has no TLS version and no forward secrecy")
    }
  }

  package var yaml: String {
    let security: String? = connection.tls.map {
      " tls: \($0), forward-secrecy: \(connection.hasForwardSecrecy),"
    }
    return "{url: \(url.yamlFlowScalar),\(security ?? "") load: \(connection.load.rawValue)}"
  }
}
