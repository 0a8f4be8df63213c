import Foundation
import KeyproofATS
import KeyproofATSReference
import KeyproofCore
import KeyproofPolicyTesting
import TestSupport
import Testing

/// Entries for addresses and ranges, which iOS reads by their spelling.
struct ListedAddressTests {
  private let folder: TemporaryFolder

  init() throws { folder = try TemporaryFolder() }

  private func verdicts(_ entries: [String: [String: Any]], _ promise: String) throws -> [Verdict] {
    try folder.policy(domains(entries, [local: false]), promise, top: "ios: 26")
      .verify(options: .using(.both)).results.map(\.verdict)
  }

  @Test(arguments: [
    ("192.168.10.128/25", "or the wider range 192.168.10.0/24"),
    ("192.168.100.128/25", "one entry for each address, or the wider range 192.168.100.0/24"),
    ("192.168.100.100/24", "write 192.168.100.0/24"),
    ("192.168.100.10/32", "write 192.168.100.10, with no length"),
    ("010.000.000.00/8", "write 10.0.0.0/8"), ("0010.0001.001/24", "write 10.1.1.0/24"),
    ("2001:0db8:0000:0000:0000:0000:0000:000/32", "37 characters; write 2001:db8::/32"),
    ("02001:00db8:0000:0000:0000:0000:0000/32", "write 2001:db8::/32"),
    (
      "2001:1db8:1111:2222:3333:4444:5555:6600/120",
      "wider range 2001:1db8:1111:2222:3333:4444:5555:0/113"
    ),
  ])
  func aLongRangeIsDroppedWithAdvice(key: String, advice: String) throws {
    let plist = try InfoPlist(path: folder.plist(domains([key: [http: true]])))
    #expect(plist.settings.exceptions.isEmpty && plist.remarks.count == 1)
    #expect(plist.remarks[0].contains("\(key) is ignored") && plist.remarks[0].hasSuffix(advice))
  }

  @Test(arguments: [
    ("192.168.1.128/25", "192.168.1.128/25"), ("192.168.100/24", "192.168.100.0/24"),
    ("010.000.0.0/8", "10.0.0.0/8"), ("0010.001.001/24", "10.1.1.0/24"),
    ("10.0.0.0/00", "0.0.0.0/0"), ("02001:db8/32", "2001:db8::/32"),
    ("2001:0db8:0000:0000:0000:0000:0000:00/32", "2001:db8::/32"),
    ("02001:0db8:0000:0000:0000:0000:0000/32", "2001:db8::/32"),
  ])
  func aRangeThatFitsIsRead(key: String, meaning: String) throws {
    let plist = try InfoPlist(path: folder.plist(domains([key: [http: true]])))
    #expect(plist.settings.exceptions.map { "\($0.subject)" } == [meaning] && plist.remarks.isEmpty)
  }

  @Test(arguments: [("10.0.0.0/08", "0.0.0.0/0"), ("10.0.0.0/016", "10.0.0.0/14")])
  func anOctalLengthGetsAWarning(key: String, meaning: String) throws {
    let plist = try InfoPlist(path: folder.plist(domains([key: [http: true]])))
    #expect(plist.remarks.count { $0.contains("\(key) means \(meaning),") } == 1)
  }

  @Test func everyCommandSeesThatADroppedRangeProtectsNothing() throws {
    let (long, url) = ("192.168.100.128/25", "http://192.168.100.129/")
    let (before, lax) = (try TemporaryFolder(), ["192.168.0.0/16": [http: true]])
    try before.plist(domains(lax.merging(["192.168.100.0/24": [http: false]]) { $1 }))
    let plist = try folder.plist(domains(lax.merging([long: [http: false]]) { $1 }))
    let paths = try [before, folder].map {
      try $0.policyPath(["no-cleartext: \(long)"], top: "ios: 26")
    }
    #expect(CommandRun(["verify", paths[0]]).code == .success)
    let verified = CommandRun(["verify", paths[1], "--counterexamples", folder["found"]])
    #expect(verified.code == .failure && verified.output.contains("\(long) is ignored"))
    #expect(CommandRun(["replay", folder["found"]]).output.contains("reproduced: it violates"))
    let asked = CommandRun(["ats", "query", plist, url, "--ios", "26"])
    #expect(asked.answer == "yes" && asked.errors.contains("\(long) is ignored"))
    let compared = CommandRun(["diff"] + paths)
    #expect(compared.code == .failure && compared.output.contains("\(long) is ignored"))
    let failure = message {
      try AppTransportPolicy(paths[1]).checkResult("transport/no-cleartext/\(long)", replaying: url)
    }
    #expect(failure?.contains("is violated") == true && failure?.contains("is ignored") == true)
  }

  @Test func aDroppedRangeAllowsNothingAndOneWithLeadingZerosDoes() throws {
    let long = ["192.168.100.128/25": [http: true]]
    #expect(try verdicts(long, "reachable: http://192.168.100.129/") == [.violated])
    #expect(try verdicts(["010.0.0.0/8": [http: true]], "no-cleartext: 10.0.0.1") == [.violated])
  }

  @Test func anAddressInAnUnusualSpellingProvesNothing() throws {
    let strict = ["2001:db8::/32": [http: true], "2001:DB8::1": [http: false]]
    #expect(try verdicts(strict, "no-cleartext: '2001:db8::1'") == [.violated])
    let lax = ["2001:db8:0::1": [http: true]]
    #expect(try verdicts(lax, "no-cleartext: ['2001:db8::1', a.example]") == [.violated, .proved])
    #expect(try verdicts(lax, "reachable: 'http://[2001:db8::1]/'") == [.undecided])
  }

  @Test func aRangeWithNoLengthPutsTheOtherRangesInDoubt() throws {
    let entries = ["10.0.0.0/8": [http: true], "10.1.0.0/16": [:], "192.0.2.1/": [http: true]]
    #expect(try verdicts(entries, "no-cleartext: [10.1.0.1, a.example]") == [.undecided, .proved])
    let path = folder["keyproof.yaml"]
    let failure = message {
      try AppTransportPolicy(path).checkResult(
        "transport/no-cleartext/10.1.0.1", replaying: "http://10.1.0.1/")
    }
    #expect(failure?.contains("is undecided: '192.0.2.1/' may") == true)
    #expect(CommandRun(["diff", path, path]).output.contains("Give it a length"))
  }

  @Test func anEntryWithNoNamePutsNamesWithAFinalDotInDoubt() throws {
    let entries = ["": [http: true, subdomains: true]]
    #expect(try verdicts(entries, "no-cleartext: ['*', a.example]") == [.undecided, .proved])
  }
}
