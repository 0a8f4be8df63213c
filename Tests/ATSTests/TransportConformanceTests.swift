import Foundation
import KeyproofATS
import KeyproofATSReference
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofRules
import TestSupport
import Testing

struct TransportConformanceTests {
  private static let names = [
    "example", "a.example", "b.a.example", "host.a.example", "a.example.", "local", "x.local",
    "intranet",
    "apple.com", "ls.apple.com",
  ]
  private static let ranges = [
    "0/0", "10/8", "10.0.0.0/31", "10.0.0.1/32", "8.0.0.0/6", "::/0", "fe80::/16",
  ]

  private func settings(_ random: inout SeededRandom) -> TransportSettings {
    func keys() -> ExceptionDomain.Keys {
      ExceptionDomain.Keys(
        allowsCleartext: random.pick([nil, true, false]),
        minimumTLS: random.pick([nil] + TLSVersion.allCases),
        requiresForwardSecrecy: random.pick([nil, true, false]))
    }
    var subjects = Self.names.map(ExceptionDomain.Subject.name)
    subjects += Self.ranges.compactMap { AddressRange($0) }.map { .range($0) }
    subjects += ["10.0.0.1", "fe80::1"].compactMap { IPAddress($0) }.map { .address($0) }
    var settings = TransportSettings()
    for key in TransportSettings.GlobalKey.allCases {
      settings.globals[key] = random.pick([nil, nil, true, false])
    }
    for subject in subjects where random.pick([true, false, false, false]) {
      settings.exceptions.append(
        ExceptionDomain(
          subject, includesSubdomains: random.pick([true, false]), keys: keys(),
          oldKeys: random.pick([true, false]) ? keys() : ExceptionDomain.Keys()))
    }
    return settings
  }

  @Test func theRulesAndTheReferenceAgree() {
    var random = SeededRandom(seed: 9)
    let worlds = TransportCircumstances(releases: .oldest ... .newest, opensDisputed: true).worlds
    let hosts = HostClasses.representatives(
      cutBy: Self.names.map(HostPattern.name)
        + Self.ranges.compactMap { AddressRange($0) }.map(HostPattern.range))
    var fired: Set<Rule> = []
    var differences: [String] = []
    for _ in 0..<150 {
      let settings = settings(&random)
      let reference = TransportReference(settings)
      var rules = TransportRules(settings)
      for host in hosts {
        for _ in 0..<8 {
          let request = LoadRequest(host: host, connection: random.pick(Connection.all))
          let world = random.pick(worlds)
          let ruling = rules.judge(request, in: world)
          fired.formUnion(ruling.rules)
          if ruling.isAllowed != reference.decide(request, on: world).isAllowed {
            differences.append("\(request), \(world), \(settings)")
          }
        }
      }
    }
    #expect(differences.first == nil)
    #expect(fired == Set(TransportRules.all))
  }

  /// Z3 ranges over labels and bits, the explorer over classes, so this checks the classes too.
  @Test func theEnginesAgreeOnRandomPromises() throws {
    var random = SeededRandom(seed: 17)
    let folder = try TemporaryFolder()
    let patterns =
      Self.names + Self.names.map { "*.\($0)" } + Self.ranges + [
        "*", "local names", "local addresses",
      ]
    var verdicts: Set<String> = []
    for _ in 0..<60 {
      let except = (0..<random.pick([0, 2, 6])).map { _ in "'\(random.pick(patterns))'" }.joined(
        separator: ", ")
      let start = random.pick([
        "no-cleartext: {", "forward-secrecy: {", "minimum-tls: {version: 1.2, ",
      ])
      let policy = try folder.policy(
        [:], "\(start)hosts: '\(random.pick(patterns))', except: [\(except)]}",
        top: "all-assumptions: true\nios: \(random.pick(["9", "10-16", "17-26", "9-26"]))")
      var changed = policy
      changed.plist.settings = settings(&random)
      let result = changed.verify(options: .using(.both)).results[0]
      #expect(!result.isDisputed, "\(changed)")
      verdicts.insert(result.verdict.rawValue)
    }
    #expect(verdicts == ["proved", "violated", "vacuous"])
  }

  @Test func theInvariantsAreProved() {
    let results = TransportInvariants.verify(options: .using(.both)).results
    #expect(results.count == 13)
    for result in results {
      #expect(result.verdict == .proved, "\(result.id): \(result.problem ?? "")")
    }
  }

  @Test func theManualListsEveryRuleAndAssumption() throws {
    let page = try ["reference/rules", "internals/transport"].map {
      try repository.read("docs/\($0).md")
    }.joined()
    for name in TransportRules.all.map(\.id) + TransportAssumption.allCases.map(\.rawValue) {
      #expect(page.contains("`\(name)`"), "\(name)")
    }
  }
}
