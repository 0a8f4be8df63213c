import KeyproofLanguage
import KeyproofReference

extension Generator {
  /// The rules grow with the square of the phones and backups that they must remember.
  private static let mostCopies: Int = 7

  /// Any steps at all, with a theft somewhere in every third walk.
  package func freeWalk(length: Int) -> [ScriptedStep] {
    var walk: Walk = Walk(in: sample)
    let theft: Int = dice.roll(length / 3...length * 2)
    for _ in 0..<length * 10 where walk.steps.count < length {
      let isTheftDue: Bool = walk.steps.count >= theft && walk.household.adversary == nil
      let next: Step =
        isTheftDue
        ? .steal(dice.any()) : recovery(in: walk) ?? refill(in: walk) ?? step(after: walk.steps)
      let copies: Int = (walk.steps + [next]).count { $0.leavesPhoneBehind || $0.makesBackup }
      if copies > Self.mostCopies { continue }
      if !walk.take([next]) && dice.oneIn(3) { walk.attempt(next) }
    }
    return walk.steps.map { ScriptedStep($0) }
  }

  /// Of a few random claims, the one that the fewest random histories break, and one of those.
  /// A claim that is hard to break is the one that a faulty search would call proved.
  mutating func chooseRarelyBrokenClaim() {
    var rarest: [Sample] = []
    for _ in 0..<5 {
      var trial: Sample = sample
      let claim: Claim = claim()
      trial.claim = claim
      let breaking: [Sample] = (0..<24).compactMap { _ in
        trial.steps = walk(against: claim).map { ScriptedStep($0) }
        return trial.history.breaks(claim, owner: trial.owner) ? trial : nil
      }
      if rarest.isEmpty || (1..<rarest.count).contains(breaking.count) { rarest = breaking }
    }
    if let found: Sample = rarest.first { sample = found } else { chooseDenialOfWalk() }
  }

  /// A history, and the claim that the state it ends in never occurs, or never leads to another.
  mutating func chooseDenialOfWalk() {
    var walk: Walk = Walk(in: sample)
    extend(&walk, by: dice.roll(5...40))
    let given: Condition = .both(selection(), description(of: walk))
    let script: [ScriptedStep] = script(length: 0...3).map {
      ScriptedStep($0.step, expecting: $0.step.isCall ? .anything : nil)
    }
    let isTaken: Bool = walk.take(walk.placed(script), heedsOwner: false)
    sample.claim = .property(
      Property(.never, description(of: walk), given: given, after: isTaken ? script : []))
    sample.steps = walk.steps.map { ScriptedStep($0) }
  }

  /// A history that a policy speaks of, which then puts the claim to the test.
  private func walk(against claim: Claim) -> [Step] {
    var walk: Walk = Walk(in: sample)
    extend(&walk, by: dice.roll(3...30), pairing: claim.pairedItems)
    walk.take(walk.placed(claim.steps), heedsOwner: false)
    guard let item: ItemIndex = claim.subject else { return walk.steps }
    switch claim.histories {
    case .withTheft(let thief):
      let chances: [[Step]] = [[], [.lock], [.reboot], [.unlock], [.backup(dice.any())]]
      _ = chances.contains { walk.take($0) && walk.take([.steal(thief)]) }
    case .followingSecret: break
    case .owners, .pairing: return walk.steps
    }

    for _ in 0..<12 {
      let next: Step = dice.oneIn(2) ? copyingStep(after: walk.steps) : deviceStep()
      if walk.take([recovery(in: walk) ?? next]) {
        // A borrower has only the app's own calls, which reuse no unlock.
        let reuses: Bool =
          ![nil, .screens].contains(walk.household.adversary?.reach) && dice.oneIn(2)
        let options: CallOptions = CallOptions(reuseSeconds: reuses ? 300 : 0)
        walk.take([.call(walk.monitor.use(of: item), item, options)])
      }
    }
    return walk.steps
  }

  /// Steps of the owner, and of an app that stores its items only as declared.
  private func extend(_ walk: inout Walk, by count: Int, pairing pair: [ItemIndex] = []) {
    for _ in 0..<count {
      guard dice.oneIn(3) else {
        let next: Step = dice.oneIn(2) ? copyingStep(after: walk.steps) : deviceStep()
        walk.take([recovery(in: walk) ?? next])
        continue
      }
      let item: ItemIndex = anyItemIndex()
      let call: ItemCall = dice.oneIn(2) ? .add : dice.any()
      let options: CallOptions = CallOptions(user: dice.oneIn(6) ? dice.any() : .willing)
      if !sample.isInRow(ofAnyOf: pair, item) || call.effects.isDisjoint(with: [.adds, .removes]) {
        walk.take([.call(call, item, options)])
      } else if call.isPaired {
        walk.take(pair.map { .call(call, $0) })
      }
    }
  }

  /// Most steps need an unlocked phone with a passcode, so a walk tends back to one.
  private func recovery(in walk: Walk) -> Step? {
    let phone: Phone = walk.household.phone
    guard dice.oneIn(3) else { return nil }
    if !phone.isAppInFront { return dice.pick([.unlock, .unlockBiometry]) }
    return phone.enclave.hasPasscode ? nil : .setPasscode
  }

  /// Many steps empty the keychain, and most rules are about what is in it.
  private func refill(in walk: Walk) -> Step? {
    let item: ItemIndex = anyItemIndex()
    let row: Row? = walk.household.phone.rows.live(walk.monitor.catalog.entries[item].row)
    return row == nil && dice.oneIn(2) ? .call(.add, item) : nil
  }

  /// Most of the words that hold where the walk has got to.
  private func description(of walk: Walk) -> Condition {
    let words: [Condition] =
      dice.some(of: DeviceWord.allCases.map(Condition.device), oneIn: 2)
      + sample.items.indices.flatMap { item in
        ItemWord.allCases.map { .item($0, item) }
          + [.status(item, walk.monitor.ownersRead(of: item, in: walk.household).status)]
      }
    return words.filter { _ in !dice.oneIn(4) }.reduce(.constant(true)) { earlier, word in
      .both(earlier, walk.monitor.holds(word, in: walk.household) ? word : .not(word))
    }
  }
}

extension Sample {
  func isInRow(ofAnyOf others: [ItemIndex], _ item: ItemIndex) -> Bool {
    others.contains { items[$0].primaryKey == items[item].primaryKey }
  }
}
