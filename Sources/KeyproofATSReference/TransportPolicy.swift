import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage

/// A policy's `transport:` section, with the Info.plist that it names.
package struct TransportPolicy: Hashable, Sendable {
  package static let key: String = "transport"
  package static let mostPromises: Int = 1_000

  package var plist: InfoPlist
  package var circumstances: TransportCircumstances
  /// In the file's order.
  package var promises: [TransportPromise] = []
  /// The reason for each accepted id.
  package var waivers: [String: String] = [:]

  /// Lines for standard error.
  package var warnings: [String] { plist.warnings }

  /// The section of a policy file that must have one.
  package static func load(path: String, overrides: Overrides = Overrides()) throws(DocumentError)
    -> TransportPolicy
  {
    let root: YAMLNode = try YAMLNode.load(path: path)
    let policy: Policy = try Policy.read(root, overrides: overrides)
    guard let transport: TransportPolicy = try read(in: root, of: policy) else {
      throw DocumentError("the policy has no '\(key)' section", file: path)
    }
    return transport
  }

  /// The section of the policy whose document is `root`; nil if it has none.
  package static func read(in root: YAMLNode, of policy: Policy) throws(DocumentError)
    -> TransportPolicy?
  {
    guard let entry: YAMLNode.Entry = try root.entries("a policy").first(where: { $0.key == key })
    else { return nil }
    return try read(section: entry.value, of: policy)
  }

  /// `policy` is the rest of the file, which gives the releases and the waivers.
  package static func read(section: YAMLNode, of policy: Policy) throws(DocumentError)
    -> TransportPolicy
  {
    let fields: YAMLMapping = try YAMLMapping(
      section, "the transport section",
      keys: ["plist", "assume"] + TransportPromise.Kind.allCases.map(\.rawValue))
    var transport: TransportPolicy = TransportPolicy(
      plist: try plist(namedBy: fields.required("plist")),
      circumstances: TransportCircumstances(
        releases: policy.circumstances.releases, pinned: try pins(in: fields["assume"]),
        opensDisputed: policy.circumstances.opensDisputed))
    for entry: YAMLNode.Entry in fields.entries {
      guard let kind: TransportPromise.Kind = TransportPromise.Kind(rawValue: entry.key) else {
        continue
      }
      for node: YAMLNode in try entry.value.list(of: "a promise") {
        try transport.add(TransportPromise(kind, node))
      }
    }
    for waiver: Waiver in policy.waivers { transport.waivers[waiver.id] = waiver.reason }
    return transport
  }

  package static func pins(in node: YAMLNode?) throws(DocumentError) -> [TransportAssumption: Bool]
  {
    var pins: [TransportAssumption: Bool] = [:]
    for entry: YAMLNode.Entry in try node?.entries("'NAME: true' or 'NAME: false' pairs") ?? [] {
      let assumption: TransportAssumption
      do { assumption = try TransportAssumption(parsing: entry.key) } catch {
        throw DocumentError(error.message, at: entry.keyLocation)
      }
      guard pins.updateValue(try entry.value.boolean(), forKey: assumption) == nil else {
        throw DocumentError("'\(assumption.rawValue)' is given twice", at: entry.keyLocation)
      }
    }
    return pins
  }

  private static func plist(namedBy node: YAMLNode) throws(DocumentError) -> InfoPlist {
    let path: String = InputFile.path(
      try node.text("the path of an Info.plist"), relativeTo: node.location.file)
    do { return try InfoPlist(path: path) } catch {
      throw error.location.line > 0 ? error : node.error("\(path.cited): \(error.message)")
    }
  }

  private mutating func add(_ promise: TransportPromise) throws(DocumentError) {
    if let first: TransportPromise = promises.first(where: { $0.id == promise.id }) {
      throw DocumentError(
        "\(promise.id.cited) is promised twice; it is first on line \(first.location.line). If they differ, give one a 'name'",
        at: promise.location)
    }
    guard promises.count < Self.mostPromises else {
      throw DocumentError("there are more than \(Self.mostPromises) promises", at: promise.location)
    }
    promises.append(promise)
  }
}
