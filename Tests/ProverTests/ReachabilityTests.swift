import KeyproofProver
import Testing

struct ReachabilityTests {
  let prover = Prover(limits: ProverLimits())

  @Test func verdictsTracesAndRegionsMatchBruteForce() throws {
    var (proofs, longTraces, partialRegions) = (0, 0, 0)
    for seed in 0..<300 {
      let sample = RandomSystem(seed: seed)
      let constants = sample.system.constants
      var witnesses: [Witness] = []
      var table: UInt64 = 0
      for row in 0..<1 << constants.count {
        let values = bits(row, constants.count)
        guard let trace = sample.shortestTrace(under: values) else { continue }
        witnesses.append(Witness(moves: trace, constants: values))
        table |= 1 << row
      }
      func rank(_ witness: Witness) -> [Int] {
        [witness.moves.count] + witness.moves + witness.constants.map { $0 ? 1 : 0 }
      }
      let least = witnesses.min { rank($0).lexicographicallyPrecedes(rank($1)) }
      let answer = prover.reach(sample.goal, in: sample.system)
      #expect(answer.reason == nil, "seed \(seed)")
      #expect(answer.witness == least, "seed \(seed)")
      let region = try prover.region(where: sample.goal, in: sample.system)
      #expect(truthTable(region, constants) == table, "seed \(seed)")

      if least == nil { proofs += 1 }
      if least?.moves.count ?? 0 >= 3 { longTraces += 1 }
      if table != 0 && table != truthTable(sample.system.admissible, constants) {
        partialRegions += 1
      }
    }
    #expect(min(proofs, longTraces, partialRegions) >= 10, "the samples have become too plain")
  }

  @Test func candidatesChangeNoAnswer() {
    for seed in 0..<300 {
      let sample = RandomSystem(seed: seed)
      var system = sample.system
      let literals = system.variables.flatMap { [$0, !$0] }
      system.candidateInvariants = literals.flatMap { literals.map($0.implies) }
      if seed.isMultiple(of: 2) { system.candidateInvariants.append(!sample.goal) }
      let answer = prover.reach(sample.goal, in: system)
      #expect(answer.reason == nil, "seed \(seed)")
      #expect(
        answer.witness == prover.reach(sample.goal, in: sample.system).witness, "seed \(seed)")
    }
  }

  @Test func theCandidatesThatHoldAreTheProof() throws {
    let (plain, count) = counter(width: 4, cap: 15)
    var system = plain
    system.moves[0].enabled = !count.equals(9)
    system.candidateInvariants = (1..<16).map { !count.equals($0) }
    let showing = Prover(limits: ProverLimits(), showsCertificates: true)
    let proof = try #require(showing.reach(count.equals(12), in: system).certificate)
    let expected = Term.any((0...9).map(count.equals))
    #expect(try prover.satisfy(!proof.invariant.iff(expected), reading: []) == nil)
  }

  @Test func aTraceBeyondTheFirstBoundIsStillFound() {
    let (system, count) = counter(width: 6, cap: 50)
    #expect(prover.reach(count.equals(40), in: system).witness?.moves.count == 40)
  }

  @Test func aRegionCoversTracesOfEveryLength() throws {
    let (plain, count) = counter(width: 5, cap: 20)
    var system = plain
    let target = Number(bits: (0..<5).map { system.circuit.variable("target\($0)") })
    system.constants = target.bits
    system.admissible = !target.equals(3)
    let goal = Term.all(zip(count.bits, target.bits).map { $0.iff($1) })
    let region = try prover.region(where: goal, in: system)
    #expect(truthTable(region, target.bits) == (1 << 21) - 1 - (1 << 3))
  }

  @Test func satisfyReadsASolutionOrFindsNone() throws {
    let circuit = Circuit()
    let (a, b) = (circuit.variable("a"), circuit.variable("b"))
    #expect(try prover.satisfy(a && !b, reading: [b, a]) == [false, true])
    #expect(try prover.satisfy(a.iff(b) && a.iff(!b), reading: [a]) == nil)
    #expect(try prover.satisfy(true, reading: []) == [])
    #expect(try prover.satisfy(false, reading: [a]) == nil)
  }

  @Test func aMalformedSystemHasNoVerdict() {
    let (plain, count) = counter(width: 2, cap: 3)
    var system = plain
    let stray = system.circuit.variable("stray")
    #expect(prover.reach(stray, in: system).reason == "'stray' is not part of the system")
    system.admissible = count.bits[0]
    #expect(prover.reach(true, in: system).reason == "'tick' is not a constant")
    system.initial = []
    #expect(prover.reach(true, in: system).reason == "the system needs one value for each variable")
  }
}
