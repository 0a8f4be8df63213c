/// Something that must be true of every sample, and the way to make samples for it.
package struct Law: Sendable {
  package enum Ruling: Hashable, Sendable {
    case holds
    /// A limit was reached.
    case undecided
    /// The sample is not one that the law speaks of, as when iOS refuses to store its item.
    case inapplicable
    case broken(String)
  }

  package static let all: [Law] = [
    .stepsAgree, .enginesAgree, .reductionsAreExact, .walksRefute, .proofsHold, .provisosAreExact,
    .textReadsBack,
    .parsersCope,
  ]

  private static let mostDraws: Int = 10

  package let name: String
  /// It is tried in one run of this many, since some laws cost a thousand times as much as others.
  let period: UInt64
  /// The samples that it gets in such a run.
  let batch: Int
  package let generate: @Sendable (Dice) -> Sample
  package let judge: @Sendable (Sample) -> Ruling

  package init(
    _ name: String, period: UInt64 = 1, batch: Int = 1,
    generate: @escaping @Sendable (Dice) -> Sample, judge: @escaping @Sendable (Sample) -> Ruling
  ) {
    self.name = name
    self.period = period
    self.batch = batch
    self.generate = generate
    self.judge = judge
  }

  /// Draws again, a few times, for a sample that the law speaks of.
  func trial(_ dice: Dice) -> (sample: Sample, ruling: Ruling) {
    var draws: Int = 0
    while true {
      let sample: Sample = generate(dice)
      let ruling: Ruling = judge(sample)
      draws += 1
      if ruling != .inapplicable || draws == Self.mostDraws { return (sample, ruling) }
    }
  }
}
