import Foundation
import TestSupport
import Testing

struct CertificateExportTests {
  func export(_ project: TemporaryFolder) -> CommandRun {
    CommandRun("export", project["keyproof.yaml"], "--format", "smtlib", "--output", project["out"])
  }

  func cvc5(_ script: String, in project: TemporaryFolder) throws -> [Substring] {
    try project.write(script, to: "script.smt2")
    return try ProcessRun(["cvc5", project["script.smt2"]]).text.split(separator: "\n")
  }

  @Test func cvc5ConfirmsEachCertificateAndRejectsOneTamperedWith() throws {
    let project = try TemporaryFolder(
      policy: """
        items:
          "pin\\n(exit)":
            accessible: whenPasscodeSetThisDeviceOnly
            expect: {unreadable: locked, safe-from: backup-thief}
        properties:
          in-front: {never: locked and foreground}
          can-lock: {possible: locked}
          two-promises:
            for-any: X
            given: class(X) == whenUnlocked
            expect: {lost-by: erase, survives: background}
        """)
    let output = export(project)
    #expect(output.code == .success, "\(output.text)")
    #expect(output.text.contains("can-lock -> no certificate: a `possible`"))
    let certificates = try project.texts(below: "out")
    #expect(certificates.count == 4)
    for (name, script) in certificates {
      let checks = name == "two-promises.smt2" ? 6 : 3
      #expect(try cvc5(script, in: project) == Array(repeating: "unsat", count: checks))
      #expect(script.contains("; iOS: 15-26\n") && !script.contains("\n(exit)"))
    }

    #expect(
      certificates["two-promises.smt2"]?.contains("; The premise occurs after: add X") == true)

    // A trivial invariant holds at the start, or is kept, but does not do all three jobs.
    let script = try #require(certificates["in-front.smt2"])
    let start = try #require(script.firstRange(of: "(define-fun invariant "))
    let body = try #require(script[start.upperBound...].firstRange(of: "\n"))
    let end = try #require(script[body.upperBound...].firstRange(of: "\n\n"))
    for (invariant, answers) in [("true", "unsat unsat sat"), ("false", "sat unsat unsat")] {
      let tampered = "\(script[..<body.upperBound])\(invariant))\(script[end.lowerBound...])"
      #expect(try cvc5(tampered, in: project).joined(separator: " ") == answers)
    }
  }

  @Test func certifiesOnlyWhatIsProvedNow() throws {
    let project = try TemporaryFolder(
      policy: mistakenPolicy.replacing("whenUnlocked", with: "always"))
    #expect(export(project).code == .success)
    #expect(try project.texts(below: "out").count == 1)
    try project.write("; Not keyproof's.\n", to: "out/other.smt2")

    try project.write(mistakenPolicy + "properties: {empty: {given: false, always: false}}")
    let output = export(project)
    #expect(output.code == .failure)
    for start in ["violated  token/readable", "vacuous   empty", "removed   "] {
      #expect(output.text.contains(start), "\(output.text)")
    }
    #expect(try project.texts(below: "out") == ["other.smt2": "; Not keyproof's.\n"])
  }

  @Test func aStoppedRunCertifiesNothing() throws {
    let project = try TemporaryFolder(policy: "properties: {p: {never: locked and foreground}}")
    let output = CommandRun(
      "export", project["keyproof.yaml"], "--format=smtlib", "--output", project["out"],
      "--timeout=0")
    #expect(output.code == .undecided)
    #expect(try project.texts(below: "out").isEmpty)
  }

  @Test func aTransportPromiseGetsACertificateOnlyIfItHolds() throws {
    let project = try TemporaryFolder(
      policy: "transport: {plist: Info.plist, no-cleartext: a.example, minimum-tls: 1.3}")
    try project.write("<plist><dict/></plist>", to: "Info.plist")
    #expect(export(project).code == .failure)
    let scripts = Array(try project.texts(below: "out").values)
    #expect(try scripts.map { try cvc5($0, in: project) } == [["unsat", "unsat", "unsat"]])
  }
}
