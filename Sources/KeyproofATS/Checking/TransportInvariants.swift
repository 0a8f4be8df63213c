import KeyproofATSReference
import KeyproofCore
import KeyproofLanguage
import KeyproofProver

/// What App Transport Security guarantees, each over every host that it names and a family of
/// Info.plist files.
package enum TransportInvariants {
  private typealias Keys = ExceptionDomain.Keys
  private typealias Globals = [TransportSettings.GlobalKey: Bool]

  package static func verify(options: VerifierOptions) -> Verification {
    let named: [(name: String, claim: TransportClaim)] = globalClaims + exceptionClaims
    var runner: EngineRunner = EngineRunner(options)
    let results: [CheckResult] = zip(named, TransportClaim.decide(named.map(\.claim), on: &runner))
      .map { each, decision in
        each.claim.result(
          of: decision, id: "ats/\(each.name)",
          kind: each.claim.mustAllow ? "always" : "never",
          location: SourceLocation(file: "App Transport Security", line: 0, column: 0))
      }
    return runner.verification(of: results)
  }

  /// Each global key absent, YES and NO.
  private static let everyGlobal: [Globals] = TransportSettings.GlobalKey.allCases.reduce([[:]]) {
    partial, key in
    partial + [true, false].flatMap { value in partial.map { $0.merging([key: value]) { $1 } } }
  }
  private static let lax: Keys = Keys(
    allowsCleartext: true, minimumTLS: .tls10, requiresForwardSecrecy: false)
  private static let weak: [Connection] = Connection.all.filter {
    !$0.hasForwardSecrecy || $0.tls ?? .tls10 < .tls12
  }
  private static let remote: HostSet = HostSet([.everything], except: [.localNames, .allAddresses])
  private static let site: String = "example.com"
  private static let inner: String = "api.example.com"

  private static var globalClaims: [(String, TransportClaim)] {
    let all: HostSet = HostSet([.everything])
    return [
      (
        "defaults-refuse-weak-connections",
        refuses(weak, to: remote, globals: everyGlobal.filter { !$0.values.contains(true) })
      ),
      (
        "ios-9-has-no-exempt-host",
        refuses(weak, to: all, globals: [[:]], on: Release(9)...Release(9))
      ),
      (
        "another-key-overrules-arbitrary-loads",
        refuses(
          weak.filter { $0.load == .app }, to: remote,
          globals: everyGlobal.filter { $0 != [.arbitraryLoads: true] }, on: Release(10) ... .newest
        )
      ),
      (
        "web-and-media-keys-stay-apart",
        refuses(
          weak.filter { $0.load == .media }, to: remote,
          globals: everyGlobal.filter { $0[.webContent] != nil && $0[.media] != true },
          on: Release(10) ... .newest)
      ),
      (
        "local-networking-no-leaves-no-exempt-host",
        refuses(
          weak, to: all,
          globals: [[.localNetworking: false], [.localNetworking: false, .arbitraryLoads: true]],
          on: Release(17) ... .newest)
      ),
    ]
  }

  private static var exceptionClaims: [(String, TransportClaim)] {
    let tree: HostSet = HostSet([.name(site), .subdomains(of: site)])
    func entry(_ keys: Keys, subdomains: Bool = true) -> ExceptionDomain {
      ExceptionDomain(.name(site), includesSubdomains: subdomains, keys: keys)
    }
    var modern: TransportClaim = refuses(
      Connection.all.filter { $0.tls == .tls13 }, to: tree,
      under: [[], [entry(lax)]] + TLSVersion.allCases.map { [entry(Keys(minimumTLS: $0))] })
    modern.mustAllow = true
    let ranges: [AddressRange] = ["10.0.0.0/8", "10.1.0.0/16"].compactMap { AddressRange($0) }
    return [
      ("tls-1.3-always-connects", modern),
      ("exception-outranks-global-keys", refuses(weak, to: tree, under: [[entry(Keys())]])),
      (
        "exception-stays-in-its-domain",
        refuses(
          weak, to: HostSet([.everything], except: remote.excepted + tree.included), globals: [[:]],
          under: [[entry(lax)]])
      ),
      (
        "subdomains-need-the-key",
        refuses(
          weak, to: HostSet([.subdomains(of: site)]), globals: [[:]],
          under: [[entry(lax, subdomains: false)]])
      ),
      (
        "entries-do-not-merge",
        refuses(
          weak, to: HostSet([.name(inner), .subdomains(of: inner)]),
          under: [[entry(lax), ExceptionDomain(.name(inner), includesSubdomains: true)]])
      ),
      (
        "cleartext-key-keeps-tls-rules",
        refuses(
          weak.filter { $0.tls != nil }, to: tree, under: [[entry(Keys(allowsCleartext: true))]])
      ),
      (
        "forward-secrecy-key-keeps-the-version",
        refuses(
          weak.filter { $0.tls ?? .tls10 < .tls12 }, to: tree,
          under: [[entry(Keys(requiresForwardSecrecy: false))]])
      ),
      (
        "smallest-range-wins",
        refuses(
          weak, to: HostSet([.range(ranges[1])]),
          under: [
            [ExceptionDomain(.range(ranges[0]), keys: lax), ExceptionDomain(.range(ranges[1]))]
          ],
          on: Release(17) ... .newest)
      ),
    ]
  }

  private static func refuses(
    _ connections: [Connection], to hosts: HostSet, globals: [Globals] = everyGlobal,
    under exceptions: [[ExceptionDomain]] = [[]],
    on releases: ClosedRange<Release> = Release(9) ... .newest
  ) -> TransportClaim {
    TransportClaim(
      candidates: globals.flatMap { keys in
        exceptions.map { TransportSettings(globals: keys, exceptions: $0) }
      }, hosts: hosts, connections: connections, mustAllow: false,
      circumstances: TransportCircumstances(releases: releases))
  }
}
