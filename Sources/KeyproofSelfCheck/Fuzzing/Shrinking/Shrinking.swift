import KeyproofLanguage

extension Law {
  /// Simplifies a sample that breaks the law, until no single change leaves it broken.
  func shrink(_ sample: Sample, fault: String, shouldStop: () -> Bool) -> (Sample, fault: String) {
    var smallest: (sample: Sample, fault: String) = (sample, fault)
    // Changes before `position` failed a moment ago, so they are tried again only in the next pass.
    var (position, hasShrunk): (Int, Bool) = (0, false)
    var candidates: [Sample] = sample.simplifications
    while !shouldStop() {
      guard position < candidates.count else {
        if !hasShrunk { break }
        (position, hasShrunk) = (0, false)
        continue
      }
      guard case .broken(let fault) = judge(candidates[position]) else {
        position += 1
        continue
      }
      (smallest, hasShrunk) = ((candidates[position], fault), true)
      candidates = smallest.sample.simplifications
    }
    return smallest
  }
}

extension Array {
  /// Runs to cut out: the whole, then halves, and so on down to single elements.
  var cuts: [Range<Int>] {
    var cuts: [Range<Int>] = []
    var length: Int = count
    while length > 0 {
      for start: Int in stride(from: 0, to: count, by: length) {
        cuts.append(start..<Swift.min(start + length, count))
      }
      length /= 2
    }
    return cuts
  }
}

extension [ScriptedStep] {
  var simplifications: [[ScriptedStep]] {
    cuts.map(cutting)
      + indices.flatMap { index in
        self[index].simplifications.map { self[..<index] + [$0] + self[(index + 1)...] }
      }
  }

  /// Later steps go on naming the same backups and phones, or else the latest that is left.
  private func cutting(_ cut: Range<Int>) -> [ScriptedStep] {
    func renumbered(_ number: Int, counting isCounted: (Step) -> Bool) -> Int? {
      let kept: Int = indices.filter { isCounted(self[$0].step) }.prefix(number)
        .count { !cut.contains($0) }
      return kept == 0 ? nil : kept
    }
    return indices.filter { !cut.contains($0) }.map { index in
      switch self[index].step {
      case .restore(let target, let number?):
        ScriptedStep(.restore(target, backup: renumbered(number, counting: \.makesBackup)))
      case .switchDevice(let number?):
        ScriptedStep(.switchDevice(old: renumbered(number, counting: \.leavesPhoneBehind)))
      default: self[index]
      }
    }
  }
}

extension ScriptedStep {
  fileprivate var simplifications: [ScriptedStep] {
    let options: [CallOptions] = step.options?.simplifications ?? []
    let steps: [Step] =
      switch step {
      case .call(let call, let item, let same):
        options.map { .call(call, item, $0) } + (0..<item).map { .call(call, $0, same) }
          + (call == .write ? [Step.call(.add, item)] : [])
      case .list: options.map(Step.list)
      case .evaluate(let policy, _): options.map { .evaluate(policy, $0) }
      case .canEvaluate(let policy, _): options.map { .canEvaluate(policy, $0) }
      case .restore(let target, _?): [.restore(target)]
      default: []
      }
    return steps.map { ScriptedStep($0, expecting: expected) }
      + (expected == nil ? [] : [ScriptedStep(step)])
  }
}

extension CallOptions {
  fileprivate var simplifications: [CallOptions] {
    changed(by: [
      { $0.ui = .allow }, { $0.user = .willing }, { $0.password = .right }, { $0.context = nil },
      { $0.matchesClass = false }, { $0.accessible = nil }, { $0.isOtherApp = false },
      { $0.reuseSeconds = 0 },
    ])
  }
}

extension Condition {
  var simplifications: [Condition] {
    func parts(_ left: Condition, _ right: Condition, _ join: (Condition, Condition) -> Condition)
      -> [Condition]
    {
      [left, right] + left.simplifications.map { join($0, right) }
        + right.simplifications.map { join(left, $0) }
    }
    return switch self {
    case .not(let inner): [inner] + inner.simplifications.map(Condition.not)
    case .and(let left, let right): parts(left, right, Condition.and)
    case .or(let left, let right): parts(left, right, Condition.or)
    case .implies(let left, let right): parts(left, right, Condition.implies)
    case .iff(let left, let right): parts(left, right, Condition.iff)
    default: []
    }
  }
}

extension Equatable {
  /// The value after each of the changes that makes a difference.
  func changed(by changes: [(inout Self) -> Void]) -> [Self] {
    changes.compactMap { change in
      var copy: Self = self
      change(&copy)
      return copy == self ? nil : copy
    }
  }
}
