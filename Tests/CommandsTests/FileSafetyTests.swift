import Foundation
import TestSupport
import Testing

/// Runs the built program, since these are about its streams, its signals and its working folder.
struct FileSafetyTests {
  private let folder: TemporaryFolder

  init() throws { folder = try TemporaryFolder(policy: mistakenPolicy) }

  /// `$K` is keyproof, and `$V` a quick `verify`.
  @discardableResult
  private func run(_ script: String) throws -> ProcessRun {
    let start =
      "K='\(ProcessRun.keyproof)'; v() { \"$K\" verify --engine explorer --no-hints \"$@\"; }; V=v"
    return try ProcessRun(["bash", "-c", "\(start)\n\(script)"], in: folder.path)
  }

  @Test func aCounterexampleReplacesOnlyAnEarlierOne() throws {
    let policy = "items: {a: {}}\nproperties: {wallet: {never: alive(a)}}\n"
    try folder.write(policy, to: "wallet.yaml")
    #expect(try run("$V wallet.yaml --counterexamples .").errors.contains("gets another name"))
    #expect(try folder.read("wallet.yaml") == policy && folder.names().count == 3)

    try run(
      "$V wallet.yaml --counterexamples found; $V wallet.yaml --counterexamples found --ios 17")
    #expect(try folder.names(in: "found") == ["wallet.yaml"])
    #expect(try folder.read("found/wallet.yaml").contains("ios: 17"))
    try run("echo '# Mine' >> found/wallet.yaml; $V wallet.yaml --counterexamples found")
    #expect(try folder.read("found/wallet.yaml").hasSuffix("# Mine\n"))
    #expect(try folder.names(in: "found").count == 2)
  }

  @Test(arguments: [
    "$V --output App.entitlements", "$V --output link", "$V --output ./keyproof.yaml",
    "$K matrix --output Info.plist", "$K diff keyproof.yaml keyproof.yaml --output Info.plist",
    "$V - --output keyproof.yaml < keyproof.yaml", "$K export --format smtlib --output .",
    "$K audit --output App.swift", "$K audit --output Info.plist", "$K audit --emit-policy link",
  ])
  func nothingThatIsReadOrForeignIsReplaced(command: String) throws {
    let files = [
      "keyproof.yaml": "entitlements: App.entitlements\ntransport: {plist: Info.plist}\n"
        + "items: {x: {expect: {survives: reboot}}}",
      "App.entitlements": "<plist><dict/></plist>", "Info.plist": "<plist><dict/></plist>",
      "x.survives.reboot.smt2": "(mine)", "App.swift": "let x = 1",
    ]
    for (name, text) in files { try folder.write(text, to: name) }
    let result = try run("ln -s Info.plist link; \(command)")
    #expect(result.status == 2 && result.errors.contains("not replaced"), "\(result.text)")
    #expect(try folder.texts().filter { $0.key != "link" } == files)
  }

  @Test func aReportGoesThroughALinkOrAPipe() throws {
    try run("mkfifo pipe; ln -s pipe link; cat pipe > got & $V --format json --output link; wait")
    #expect(JSON(try folder.read("got")).results.all.count == 1)
    #expect(try run("test -L link").status == 0)
  }

  @Test(
    .enabled(if: FileManager.default.fileExists(atPath: "/dev/full")),
    arguments: [
      "$V > /dev/full", "$K --version > /dev/full", "$K scan --help > /dev/full",
      "$V --output /dev/full",
    ])
  func aWriteThatFailsIsExit2(command: String) throws {
    let result = try run(command)
    #expect(result.status == 2 && result.errors.contains("No space left"), "\(result.text)")
  }

  @Test func filesAreWrittenThoughNobodyReadsTheOutput() throws {
    try run("$V --format sarif --output r.sarif --counterexamples found | true")
    #expect(try JSON(folder.read("r.sarif")).runs[0].results.all.count == 1)
    #expect(try folder.names(in: "found").count == 1)
  }

  /// The program has its handlers by the time that it opens the pipe. The search would take minutes.
  @Test(arguments: ["TERM", "HUP", "INT"])
  func aSignalLeavesTheReport(signal: String) throws {
    let result = try run(
      """
      mkfifo slow.yaml; set -m
      "$K" verify slow.yaml --closure all --format json --output r.json &
      cat keyproof.yaml > slow.yaml; sleep 1; kill -\(signal) $!; wait $!
      """)
    let verdicts = try JSON(folder.read("r.json")).results.all.map(\.verdict.string)
    #expect([1, 3].contains(result.status) && verdicts.contains("undecided"), "\(result.text)")
  }

  @Test func aDashIsAStandardStream() throws {
    let result = try run("$V - --format json --output - --counterexamples found < keyproof.yaml")
    #expect(JSON(result.output).results.all.count == 1)
    #expect(try run("$K replay - < found/*").status == 0)
    #expect(try run("$K init - | $V -").status == 0)
    #expect(try run("$K diff - - < keyproof.yaml").errors.contains("only once"))
    #expect(try run("$K gen-tests found --output -").status == 2)
    #expect(try folder.names() == ["found", "keyproof.yaml"])
  }

  @Test func thePolicyMayEndInYml() throws {
    #expect(try run("mv keyproof.yaml keyproof.yml; $V").output.contains("keyproof.yml:4"))
    #expect(try run("$K init").status == 2)
    #expect(try run("$K init keyproof.yaml; $V").errors.contains("keyproof.yml: warning"))
  }

  @Test func aPropertyListOfTheOtherSortGetsAWarning() throws {
    try folder.write("<dict><key>CFBundleVersion</key><string>1</string></dict>", to: "A")
    try folder.write("<dict><key>keychain-access-groups</key><array/></dict>", to: "B")
    try folder.write("entitlements: A\ntransport: {plist: B, no-cleartext: a.example}")
    let output = try run("$V").output
    #expect(output.contains("seems to be an Info.plist"))
    #expect(output.contains("has no NSAppTransportSecurity key"))
  }
}
