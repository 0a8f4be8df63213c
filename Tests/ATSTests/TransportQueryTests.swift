import Foundation
import TestSupport
import Testing

struct TransportQueryTests {
  /// Each line is the rest of a command line, then its answer.
  private func expect(_ ats: [String: Any], _ lines: String...) throws {
    let folder = try TemporaryFolder()
    let path = try folder.plist(ats)
    for line in lines {
      let words = line.split(separator: " ").map(String.init)
      let run = CommandRun(["ats", "query", path] + words.dropLast())
      #expect(
        run.answer == words.last && run.code == .success, "\(line)\n\(run.output)\(run.errors)")
    }
    withExtendedLifetime(folder) {}
  }

  @Test func defaults() throws {
    try expect(
      [:], "https://a.example yes", "http://a.example no", "https://a.example --tls 1.1 no",
      "https://a.example --no-forward-secrecy no", "ws://a.example no",
      "http://a.example --ios 8 yes",
      "http://a.example --ios 8-9 depends")
  }

  @Test func anyOtherGlobalKeyOverrulesArbitraryLoads() throws {
    try expect([arbitrary: true], "http://a.example yes", "https://a.example --tls 1.0 yes")
    try expect(
      [arbitrary: true, "NSAllowsArbitraryLoadsForMedia": false], "http://a.example no",
      "http://a.example --ios 9 yes")
    try expect(
      ["NSAllowsArbitraryLoadsInWebContent": true], "http://a.example --load web yes",
      "http://a.example --load media no", "http://a.example --load web --ios 9 no")
  }

  @Test func theNearestEntryDecidesAlone() throws {
    try expect(
      domains(
        [
          "a.example": [subdomains: true, http: true], "b.a.example": [:],
          "c.example": [minimum: "TLSv1.3"],
        ],
        [arbitrary: true]),
      "HTTP://user:pw@X.Y.A.example:80/p?q yes", "https://a.example --tls 1.1 no",
      "http://b.a.example no",
      "http://x.b.a.example yes", "https://c.example --tls 1.2 no", "https://c.example yes",
      "http://x.c.example yes", "http://c.example. yes")
    try expect(
      domains(["a.example": [subdomains: true, http: true, secrecy: false]]),
      "http://xa.example no",
      "http://a.example@b.example no", "http://b.example#@a.example no",
      "https://a.example --no-forward-secrecy yes",
      "https://a.example --no-forward-secrecy --tls 1.1 no")
  }

  @Test func oldSpellings() throws {
    try expect(
      domains([
        "a.example": ["NSThirdPartyExceptionAllowsInsecureHTTPLoads": true],
        "b.example": ["NSTemporaryExceptionMinimumTLSVersion": "TLSv1.0"],
        "c.example": ["NSTemporaryExceptionAllowsInsecureHTTPLoads": true, http: false],
      ]), "http://a.example yes", "http://a.example --all-assumptions depends",
      "https://b.example --tls 1.0 yes", "http://c.example depends")
  }

  @Test func localHostsAndAddresses() throws {
    try expect(
      [:], "http://printer.local yes", "http://localhost:8080 yes", "http://localhost --ios 9 no",
      "http://203.0.113.9 --ios 16 yes", "http://203.0.113.9 --ios 17 depends",
      "http://[::1] --ios 26 depends",
      "http://10.0.0.1 --ios 17 --assume local-addresses-are-direct=false no")
    try expect([local: true], "http://10.0.0.1 yes", "http://203.0.113.9 --ios 26 depends")
    try expect(
      domains(
        [
          "10/8": [http: true], "10.1.0.0/16": [:], "10.1.0.7": [http: true],
          "2001:db8::/32": [http: true],
        ],
        [local: false]),
      "http://printer.local --ios 17 no", "http://printer.local --ios 16 depends",
      "http://10.2.0.1 --ios 17 yes",
      "http://10.1.0.1 --ios 17 no", "http://10.1.0.7 --ios 17 yes",
      "http://[2001:DB8::5]:80 --ios 17 yes",
      "http://10.2.0.1 --ios 9 no")
  }

  @Test func builtInExceptionsAreDisputed() throws {
    try expect([:], "http://www.apple.com no", "http://www.apple.com --all-assumptions depends")
  }

  @Test func namesTheDecidingEntryAndTheCondition() throws {
    let plist = repository["specs/transport/Info.plist"]
    let run = CommandRun([
      "ats", "query", plist, "http://a.images.example", "--format", "json", "--expect", "no",
    ])
    #expect(run.json.answer.string == "yes" && run.code == .failure)
    #expect(run.json.cases[0].entry.string == "NSExceptionDomains > images.example")
    #expect(
      CommandRun(["ats", "query", plist, "http://10.0.0.1"]).output.contains(
        "Refused by the defaults on iOS 17-26 if local-addresses-are-direct is false."))
    #expect(
      CommandRun(["ats", "query", plist, "http://10.0.0.1", "--timeout", "0"]).code == .undecided)
  }

  @Test(arguments: [
    ("a.example", "is not a URL"), ("", "is not a URL"), ("ftp://a.example", "scheme"),
    ("https://", "has no host"),
    ("https://a b.example", "cannot contain"), ("https://a..example", "label is empty"),
    ("https://a.example:99999", "port"), ("http://::1/", "brackets"), ("http://[::1", "unmatched"),
    ("http://999.1.1.1", "four decimal"), ("http://0x7f000001", "four decimal"),
    ("http://a.example\\@b.example", "backslash"), ("https://b\u{FC}cher.example", "xn--"),
  ])
  func refusesABadURL(url: String, cause: String) {
    let run = CommandRun(["ats", "query", repository["specs/transport/Info.plist"], url])
    #expect(
      run.code == .badInput && run.output.isEmpty && run.errors.contains(cause), "\(run.errors)")
  }
}
