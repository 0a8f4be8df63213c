import KeyproofATSReference
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage

/// A policy's `transport:` section and its Info.plist, read afresh by each check.
///
/// A check makes a recorded connection on the reference, then tries every class of hosts. It throws
/// unless the promise holds or is waived under `accept`. Nothing is contacted.
public struct AppTransportPolicy: Sendable {
  private let path: String
  private let ios: String?
  private let opensDisputed: Bool

  /// `path` is relative to the folder of the calling source file. `ios` and `allAssumptions` win
  /// over the policy, as the options of `keyproof verify` do.
  public init(
    _ path: String, ios: String? = nil, allAssumptions: Bool = false,
    relativeTo file: String = #filePath
  ) {
    self.path = InputFile.path(path, relativeTo: file)
    self.ios = ios
    opensDisputed = allAssumptions
  }

  /// Checks the promise with this id. `connection` is written as under `reachable`.
  public func checkResult(_ id: String, replaying connection: String) throws {
    let overrides: Overrides = Overrides(
      releases: try ios.map(Release.range(parsing:)), opensDisputed: opensDisputed)
    let policy: TransportPolicy = try TransportPolicy.load(path: path, overrides: overrides)
    guard let promise: TransportPromise = policy.promises.first(where: { $0.id == id }) else {
      throw DocumentError(
        "\(id.cited) is no longer promised; restore that, or delete this test", file: path)
    }
    let recorded: LoadRequest = try LoadRequest(YAMLNode.parse(connection, file: "connection"))
    guard let fault: String = Self.fault(of: promise, in: policy, first: recorded) else {
      guard let doubt: EntryDoubt = policy.plist.doubt(about: promise.hosts) else { return }
      throw TransportFailure("\(promise.location): \(id) is undecided: \(doubt.reason)")
    }
    guard let reason: String = policy.waivers[id] else {
      // An entry that iOS ignores is often the cause.
      let parts: [String] = ["\(promise.location): \(id) \(fault)"] + policy.warnings
      throw TransportFailure(parts.joined(separator: "; "))
    }
    print("keyproof: accepted \(id): \(reason)".printable)
  }

  /// The rest of a sentence that starts with the promise's id; nil if it holds.
  private static func fault(
    of promise: TransportPromise, in policy: TransportPolicy, first: LoadRequest
  )
    -> String?
  {
    let entries: [ExceptionDomain] = policy.plist.settings.exceptions + ExceptionDomain.builtIn
    let hosts: [WebHost] = HostClasses.representatives(
      cutBy: promise.hosts.included + entries.map(\.subject.pattern) + promise.hosts.excepted)
    let others: [LoadRequest] = hosts.filter(promise.hosts.contains).flatMap { host in
      promise.connections.map { LoadRequest(host: host, connection: $0) }
    }
    guard !others.isEmpty else { return "is vacuous: it is about no connection" }
    let reference: TransportReference = TransportReference(policy.plist.settings)
    let worlds: [TransportWorld] = policy.circumstances.worlds
    for request: LoadRequest in [first].filter(promise.covers) + others {
      func breaks(in world: TransportWorld) -> Bool {
        reference.decide(request, on: world).isAllowed != promise.mustAllow
      }
      guard let world: TransportWorld = worlds.first(where: breaks) else { continue }
      return
        "is violated\(request == first ? "" : ", not by the recorded connection but by this"): "
        + "\(request) is \(promise.mustAllow ? "refused" : "allowed") by \(reference.decide(request, on: world).origin)"
        + (policy.circumstances.describe(where: breaks).map { ", \($0)" } ?? "")
    }
    return nil
  }
}
