import Foundation
import KeyproofATS
import KeyproofATSReference
import KeyproofCore
import KeyproofDocuments
import KeyproofPolicyTesting
import KeyproofVerifier
import TestSupport
import Testing

struct TransportPolicyTests {
  private let folder: TemporaryFolder

  init() throws { folder = try TemporaryFolder() }

  @Test func theExampleIsProved() throws {
    let policy = try TransportPolicy.load(path: repository["specs/transport/bank.yaml"])
    let results = policy.verify(options: .using(.both)).results
    #expect(
      results.map(\.verdict) == Array(repeating: .proved, count: 7) && policy.warnings.isEmpty)
    #expect(
      results[1].id == "transport/no-cleartext/*.bank.example" && results[1].location.line == 6)
  }

  @Test(arguments: VerifierOptions.Engine.allCases)
  func findsAHostThatNobodyNamed(engine: VerifierOptions.Engine) throws {
    let policy = try folder.policy(
      domains(["old.bank.example": [subdomains: true, http: true], "host.old.bank.example": [:]]),
      #"no-cleartext: {hosts: "*.bank.example", except: old.bank.example}"#)
    let result = policy.verify(options: .using(engine)).results[0]
    let counterexample = try #require(result.connection)
    #expect(result.verdict == .violated && result.trace == ["\(counterexample.request)"])
    #expect(counterexample.request.url.hasSuffix(".old.bank.example/"))
    #expect(result.rules.map(\.id).contains("ats-nearest-name"))
  }

  @Test func findsTheOneAddressLeft() throws {
    let ats = domains(
      ["10.0.0.0/30": [http: true], "10.0.0.0/31": [:], "10.0.0.3": [:]], [local: false])
    let policy = try folder.policy(
      ats, #"no-cleartext: ["*", {except: 10.0.0.2, name: rest}]"#, top: "ios: 17-26")
    let results = policy.verify(options: .using(.both)).results
    #expect(results.map(\.trace) == [["http://10.0.0.2/"], []])
    #expect(results[1].verdict == .proved)
  }

  @Test func aPromiseAboutNoHostIsVacuous() throws {
    let policy = try folder.policy(
      [:], "no-cleartext:", #"  - {hosts: a.b.example, except: "*.example"}"#,
      "  - {hosts: 10.0.0.0/8, except: [10.0.0.0/9, 10.128.0.0/9]}",
      "  - {hosts: c.example, loads: []}")
    #expect(
      policy.verify(options: .using(.both)).results.map(\.verdict) == [
        .vacuous, .vacuous, .vacuous,
      ])
  }

  @Test func nothingIsProvedPastAVariableOrALimit() throws {
    var policy = try folder.policy(
      domains(["$(API_HOST)": [http: true]]), "no-cleartext: a.example")
    #expect(
      policy.verify(options: .using(.both)).results[0].verdict == .undecided
        && policy.warnings.count == 1)
    policy = try folder.policy([:], #"forward-secrecy: "*.example""#)
    var limited = VerifierOptions.using(.both)
    limited.maxStates = 2
    #expect(policy.verify(options: limited).results[0].verdict == .undecided)
    policy.promises += try folder.policy([:], "reachable: http://a.example").promises
    policy.waivers[policy.promises[1].id] = "not yet"
    #expect(policy.verify(options: .using(.both)).results.map(\.verdict) == [.proved, .accepted])
  }

  @Test(arguments: [
    ("no-cleartext: true", ":3:17: error: expected a host"),
    ("no-cleartex: a", "did you mean 'no-cleartext'"),
    ("no-cleartext: https://a.example", "not a host"),
    ("no-cleartext: local name", "did you mean 'local names'"),
    ("minimum-tls: 1.4", "not a TLS version"), ("minimum-tls: {hosts: a}", "'version' is missing"),
    ("no-cleartext: [a, A]", "promised twice"),
    ("reachable: {url: 'http://a', tls: 1.2}", "no TLS version"),
    ("assume: {direct: true}", "unknown assumption"),
  ])
  func refusesABadSection(line: String, cause: String) throws {
    let text = try #require(message { try folder.policy([:], line) })
    #expect(text.contains(cause), "\(text)")
  }

  @Test func aCounterexampleStandsAlone() throws {
    let ats = domains(
      [
        "a.example": [subdomains: true, "NSTemporaryExceptionMinimumTLSVersion": "TLSv1.0"],
        "fe80::/10": [:],
      ],
      [local: true])
    let policy = try folder.policy(
      ats, #"minimum-tls: {version: 1.2, hosts: "*.example"}"#, "no-cleartext: all addresses",
      "reachable: http://b.example", top: "ios: 26")
    let counterexamples = policy.verify(options: .using(.both)).results.compactMap(\.connection)
    #expect(counterexamples.count == 3)
    for var written in counterexamples {
      written.policy = "../no: #1.yaml"
      var read = try #require(
        try TransportCounterexample.read(YAMLNode.parse(written.yaml, file: "found")))
      #expect(
        read.yaml == written.yaml && read.settings == written.settings && read.replay().reproduces)
      read.request = try LoadRequest(url: "https://c.example")
      #expect(!read.replay().reproduces)
    }
    #expect(try TransportCounterexample.read(YAMLNode.parse("steps: []", file: "scenario")) == nil)
  }

  @Test func theRegressionCheckIsRedUntilMended() throws {
    let check = AppTransportPolicy(try folder.policyPath([#"no-cleartext: "*.bank.example""#]))
    func outcome(_ ats: [String: Any]) throws -> String? {
      try folder.plist(ats)
      return message {
        try check.checkResult(
          "transport/no-cleartext/*.bank.example", replaying: "http://a.bank.example")
      }
    }
    #expect(
      try outcome([arbitrary: true])?.contains("is violated: http://a.bank.example/ is allowed")
        == true)
    #expect(
      try outcome(domains(["a.bank.example": [:]], [arbitrary: true]))?.contains(
        "not by the recorded") == true)
    #expect(try outcome([:]) == nil)
    _ = try folder.policyPath(["no-cleartext: bank.example"])
    #expect(try outcome([:])?.contains("no longer promised") == true)
  }

  @Test func diffFindsEachWeakening() throws {
    func weakenings(_ old: [String: Any], _ new: [String: Any]) throws -> [String] {
      let comparison = TransportPolicy.weakenings(
        from: try folder.policy(old), to: try folder.policy(new))
      #expect(comparison.obstacle == nil)
      return comparison.weakenings.map { "\($0.request)" }
    }
    let lax = domains(["a.example": [http: true]])
    #expect(try weakenings([:], lax) == ["http://a.example/"])
    #expect(try weakenings(lax, [:]).isEmpty)
    #expect(
      try weakenings(lax, domains(["a.example": [http: true, subdomains: true]])) == [
        "http://host.a.example/"
      ])
    // Deleting a key or an entry can weaken, and adding one need not.
    #expect(
      try weakenings([arbitrary: true, local: true], [arbitrary: true]).contains(
        "http://host.example/"))
    #expect(
      try weakenings(domains(["a.example": [minimum: "TLSv1.3"]]), [:]) == [
        "https://a.example/ over TLS 1.2"
      ])
    #expect(
      try weakenings([arbitrary: true], domains(["a.example": [http: true]], [arbitrary: true]))
        .isEmpty)
  }

  @Test func diffFindsANarrowedPromise() throws {
    let old = try folder.policy([:], #"no-cleartext: "*.example""#)
    let narrower = try folder.policy([:], #"no-cleartext: {hosts: "*.example", except: b.example}"#)
    let stronger = try folder.policy([:], "minimum-tls: 1.2")
    #expect(
      TransportPolicy.weakenings(from: old, to: narrower).weakenings.map(\.request.url) == [
        "http://b.example/"
      ])
    #expect(TransportPolicy.weakenings(from: old, to: stronger).weakenings.isEmpty)
    #expect(TransportPolicy.weakenings(from: old, to: nil).weakenings.count == 1)
  }
}
