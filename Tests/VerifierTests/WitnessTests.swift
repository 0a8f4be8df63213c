import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofVerifier
import Testing

struct WitnessTests {
  @Test func everyProofHasAWitnessThatMeetsItsPremise() throws {
    let policy = try Policy.parse(
      """
      items:
        pin: {expect: {unreadable: grace and beforeFirstUnlock, survives: unlock biometry}}
      properties: {p: {given: alive(pin) and beforeFirstUnlock, never: readable(pin)}}
      """, file: "policy")
    var options = VerifierOptions()
    options.engine = .explorer
    let results = Verifier.verify([policy], options: options).results
    #expect(results.map(\.verdict) == [.vacuous, .proved, .proved])
    #expect(
      results.map(\.witness) == [nil, ["add pin", "unlock biometry"], ["add pin", "reboot"]])
  }
}
