import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage

/// A connection that breaks a promise, with all that it takes to see so again.
package struct TransportCounterexample: Hashable, Sendable {
  /// The top-level key that tells such a file from a scenario.
  package static let key: String = "connection"

  package var id: String
  /// The policy that made the promise, relative to the counterexample's file.
  package var policy: String?
  package var promise: TransportPromise
  package var settings: TransportSettings
  package var request: LoadRequest
  package var world: TransportWorld

  package init(
    promise: TransportPromise, settings: TransportSettings, request: LoadRequest,
    world: TransportWorld
  ) {
    id = promise.id
    self.promise = promise
    self.settings = settings
    self.request = request
    self.world = world
  }

  /// Nil if the document is something else, such as a scenario.
  package static func read(_ root: YAMLNode) throws(DocumentError) -> TransportCounterexample? {
    guard case .mapping(let entries) = root.content, entries.contains(where: { $0.key == key })
    else { return nil }
    let top: YAMLMapping = try YAMLMapping(
      root, "a counterexample",
      keys: ["version", "ios", "assume", key, InfoPlist.topKey, "violates"])
    if let node: YAMLNode = top["version"], try node.text("the version, 1") != "1" {
      throw node.error("unknown version; this keyproof reads version 1")
    }
    let kinds: [TransportPromise.Kind] = TransportPromise.Kind.allCases
    let violates: YAMLMapping = try YAMLMapping(
      top.required("violates"), "the broken promise",
      keys: ["id", "policy"] + kinds.map(\.rawValue))
    let given: [TransportPromise.Kind] = kinds.filter { violates[$0.rawValue] != nil }
    guard given.count == 1 else {
      throw DocumentError(
        "'violates' needs exactly one of \(alternatives(kinds.map(\.rawValue)))",
        at: violates.location)
    }
    let section: YAMLNode = try top.required(InfoPlist.topKey)
    let plist: InfoPlist = try InfoPlist(
      [InfoPlist.topKey: value(of: section)], file: section.location.file)
    var counterexample: TransportCounterexample = TransportCounterexample(
      promise: try TransportPromise(given[0], violates.required(given[0].rawValue)),
      settings: plist.settings,
      request: try LoadRequest(top.required(key)),
      world: TransportWorld(
        release: try top["ios"]?.parsed("a release", by: Release.init(parsing:)) ?? .newest,
        assumptions: Set(try TransportPolicy.pins(in: top["assume"]).filter(\.value).keys)))
    counterexample.id = try violates["id"]?.text("the result's id") ?? counterexample.id
    counterexample.policy = try violates["policy"]?.text("the path of a policy")
    return counterexample
  }

  private static func value(of node: YAMLNode) -> PlistValue {
    switch node.content {
    case .scalar(let text, _): (try? .boolean(node.boolean())) ?? .text(text)
    case .sequence: .other
    case .mapping(let entries):
      .dictionary(entries.reduce(into: [:]) { $0[$1.key] = value(of: $1.value) })
    }
  }

  /// Makes the connection on the reference. `text` says how it went, as a sentence.
  package func replay() -> (reproduces: Bool, text: String) {
    let decision: TransportReference.Decision = TransportReference(settings).decide(
      request, on: world)
    return (
      promise.covers(request) && decision.isAllowed != promise.mustAllow,
      "On iOS \(world.release), \(request) is \(decision.isAllowed ? "allowed" : "refused") by \(decision.origin)."
    )
  }

  package var yaml: String {
    var lines: [String] = ["version: 1", "ios: \(world.release)"]
    let assumed: [String] = world.assumptions.map { "\($0.rawValue): true" }.sorted()
    if !assumed.isEmpty { lines.append("assume: {\(assumed.joined(separator: ", "))}") }
    lines += ["\(Self.key): \(request.yaml)", "violates:", "  id: \(id.yamlScalar)"]
    if let policy: String { lines.append("  policy: \(policy.yamlScalar)") }
    lines.append("  \(promise.kind.rawValue): \(promise.yaml)")
    lines.append("\(InfoPlist.topKey):" + (settings == TransportSettings() ? " {}" : ""))
    lines += settings.globals.map { "  \($0.key.rawValue): \($0.value)" }.sorted()
    if !settings.exceptions.isEmpty { lines.append("  \(InfoPlist.domainsKey):") }
    for entry: ExceptionDomain in settings.exceptions {
      let fields: [String] =
        (entry.includesSubdomains ? ["\(InfoPlist.subdomainsKey): true"] : [])
        + Self.fields(of: entry.keys, "NS") + Self.fields(of: entry.oldKeys, "NSThirdParty")
      lines.append("    \("\(entry.subject)".yamlScalar):" + (fields.isEmpty ? " {}" : ""))
      lines += fields.map { "      \($0)" }
    }
    return lines.map { $0 + "\n" }.joined()
  }

  private static func fields(of keys: ExceptionDomain.Keys, _ prefix: String) -> [String] {
    [
      keys.allowsCleartext.map { "\(prefix)\(InfoPlist.cleartextKey): \($0)" },
      keys.minimumTLS.map { "\(prefix)\(InfoPlist.minimumKey): TLSv\($0)" },
      keys.requiresForwardSecrecy.map { "\(prefix)\(InfoPlist.secrecyKey): \($0)" },
    ].compactMap { $0 }
  }
}
