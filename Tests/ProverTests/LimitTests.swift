import KeyproofProver
import Synchronization
import Testing

struct LimitTests {
  @Test func theTimeLimitEndsARunningCall() {
    let (system, goal) = pigeonhole(holes: 20)
    let prover = Prover(limits: ProverLimits(seconds: 0.2))
    #expect(prover.reach(goal, in: system).reason == "the time limit was reached")
    #expect(throws: ProverError(reason: "the time limit was reached")) {
      try prover.region(where: goal, in: system)
    }
  }

  @Test func aSearchThatNeverEndsIsNotAProof() {
    let (system, count) = counter(width: 40, cap: 1 << 39)
    let prover = Prover(limits: ProverLimits(seconds: 0.8))
    #expect(prover.reach(count.equals(1 << 39), in: system).reason == "the time limit was reached")
  }

  @Test func theMemoryLimitHolds() {
    let (system, goal) = pigeonhole(holes: 20)
    let prover = Prover(limits: ProverLimits(megabytes: 1))
    #expect(prover.reach(goal, in: system).reason == "the memory limit of 1 MB was reached")
  }

  @Test func aProverWorksAgainAfterAnInterrupt() {
    let polls = Atomic(0)
    let prover = Prover(limits: ProverLimits { polls.add(1, ordering: .relaxed).newValue == 10 })
    let (hard, goal) = pigeonhole(holes: 20)
    #expect(throws: ProverError(reason: "interrupted")) {
      try prover.satisfy(goal, reading: hard.constants)
    }
    let (system, count) = counter(width: 3, cap: 5)
    #expect(prover.reach(count.equals(5), in: system).witness?.moves.count == 5)
    #expect(prover.reach(count.equals(7), in: system).certificate != nil)
  }
}
