import Foundation
import KeyproofProver
import TestSupport
import Testing

struct CertificateTests {
  let prover = Prover(limits: ProverLimits())
  let accepted = ["unsat", "unsat", "unsat"]

  func cvc5(_ script: String, _ options: [String] = []) throws -> [String] {
    let folder = try TemporaryFolder(["script.smt2": script])
    return try ProcessRun(["cvc5"] + options + [folder["script.smt2"]]).text
      .split(separator: "\n").map(String.init)
  }

  @Test func cvc5ConfirmsRandomCertificates() throws {
    let certificates = (0..<30).map(RandomSystem.init).compactMap {
      prover.reach($0.goal, in: $0.system).certificate
    }
    #expect(certificates.count >= 8)
    for certificate in certificates { #expect(try cvc5(certificate.smtlib) == accepted) }
  }

  @Test func namesStayText() throws {
    let (system, count) = counter(
      width: 3, cap: 5, name: "é|\\\"\r\n(assert false)\n(check-sat);\0")
    let script = try #require(prover.reach(count.equals(7), in: system).certificate).smtlib
    #expect(try cvc5(script, ["--incremental"]) == accepted)
  }

  @Test(arguments: [
    ("false", ["sat", "unsat", "unsat"]),
    ("(not v0_tick)", ["unsat", "sat", "unsat"]),
    ("true", ["unsat", "unsat", "sat"]),
  ])
  func cvc5RejectsATamperedInvariant(body: String, answers: [String]) throws {
    let (system, count) = counter(width: 3, cap: 5)
    let script = try #require(prover.reach(count.equals(7), in: system).certificate).smtlib
    let header = "(define-fun invariant ((v0_tick Bool) (v1_tick Bool) (v2_tick Bool)) Bool"
    let tampered = script.replacingOccurrences(
      of: header,
      with: "\(header) \(body))\n" + header.replacingOccurrences(of: "invariant", with: "unused"))
    #expect(try cvc5(tampered) == answers)
  }

  @Test func theRecheckNeedsAllThreeObligations() throws {
    let (system, count) = counter(width: 3, cap: 5)
    let goal = count.equals(7)
    #expect(try prover.certify(!count.isAtLeast(6), excluding: goal, in: system) != nil)
    for wrong in [count.equals(5), !count.isAtLeast(5), Term(true)] {
      #expect(try prover.certify(wrong, excluding: goal, in: system) == nil)
    }
  }

  @Test func aCertificateStatesWhatWasSweptAway() throws {
    let (plain, count) = counter(width: 3, cap: 7)
    var system = plain
    let gate = system.circuit.variable("gate")
    system.variables.append(gate)
    system.initial.append(false)
    system.moves[0].next.append(gate)
    system.moves[0].enabled = gate
    let certificate = try #require(prover.reach(count.equals(2), in: system).certificate)
    #expect(try prover.satisfy(certificate.invariant && gate, reading: []) == nil)
    #expect(try cvc5(certificate.smtlib) == accepted)
    system.initial[3] = true
    #expect(
      try prover.certify(certificate.invariant, excluding: count.equals(2), in: system) == nil)
  }
}
