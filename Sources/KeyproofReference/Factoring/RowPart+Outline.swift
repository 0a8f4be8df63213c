import KeyproofLanguage

// Most values of a row differ only in the phones that its copies name, and in their order in time. An
// outline leaves those out, and tries every choice of them where a step or a word could tell.
extension RowPart {
  /// The values that this one stands for, as far as a step that moves copies can tell them apart.
  func fillingIn(_ value: RowState, for step: Step) -> [RowState] {
    let ordered: [RowState] =
      value.omissions.contains(.order) && step.comparesCopies ? value.withEachCopyNewest : [value]
    guard value.omissions.contains(.seals), case .restore(_, let slot) = step,
      let position: Int = layout.backupSlots.firstIndex(of: slot ?? 0)
    else { return ordered }
    return ordered.flatMap {
      $0.sealed(at: layout.firstBackupPlace + position, toEachOf: [RowCopy.phoneInHand])
    }
  }

  /// Without the copies that a claim cannot reach: those on the old phone and in the old backup.
  func droppingOldCopies(of number: Int, seesLatestBackup: Bool) -> Int {
    var value: RowState = values[number]
    for (position, slot) in layout.phoneSlots.enumerated() where slot > 0 {
      value.copies[1 + position] = RowCopy()
    }
    for (position, slot) in layout.backupSlots.enumerated() where slot > 0 || !seesLatestBackup {
      value.copies[layout.firstBackupPlace + position] = RowCopy()
    }
    return self.number(of: value)
  }

  /// The values that this one stands for. Unless steps will move copies, only the one in hand is seen.
  func fillingInPhones(of number: Int, beforeCopying: Bool) -> [Int] {
    let outline: RowState = values[number]
    let otherDevice: [UInt8] = layout.phoneSlots.first == 0 ? [RowCopy.phoneInHand + 1] : []
    let phones: [UInt8] = [RowCopy.phoneInHand] + (beforeCopying ? otherDevice : [])
    let lacksOrder: Bool =
      beforeCopying && !omissions.isDisjoint(with: [.origins, .secrets, .order])
    var filled: [RowState] =
      lacksOrder
      ? outline.inEveryOrder(
        syncs: syncs, tracksOrigins: tracksOrigins && !omissions.contains(.origins))
      : [outline]
    if omissions.contains(.origins) {
      filled = filled.flatMap { $0.stored(onEachOf: phones, inHandOnly: !beforeCopying) }
    }
    if beforeCopying && omissions.contains(.seals) {
      filled = filled.flatMap { $0.sealed(at: layout.firstBackupPlace, toEachOf: phones) }
    }
    return filled.map { each in
      var value: RowState = each
      value.omissions = []
      if beforeCopying && omissions.contains(.secrets) { value.tellsSecretsApart = true }
      return self.number(of: value)
    }
  }
}

extension RowState {
  /// A step that compares copies keeps the newest of them, so the order of the others cannot matter.
  fileprivate var withEachCopyNewest: [RowState] {
    let places: [Int] = copies.indices.filter { copies[$0].form != 0 }
    guard places.count > 1 else { return [self] }
    return places.map { place in
      var value: RowState = self
      value.copies[place].stamp = nextStamp
      return value
    }
  }

  /// Its copy in this backup unsealed, sealed to a forgotten phone, and sealed to each of these.
  fileprivate func sealed(at place: Int, toEachOf phones: [UInt8]) -> [RowState] {
    guard copies[place].form != 0 else { return [self] }
    return ([0, RowCopy.forgottenPhone] + phones).map { seal in
      var value: RowState = self
      value.copies[place].seal = seal
      return value
    }
  }

  /// With each secret stored on a forgotten phone, or on any of these.
  fileprivate func stored(onEachOf phones: [UInt8], inHandOnly: Bool) -> [RowState] {
    var unknown: RowState = self
    for place: Int in copies.indices where copies[place].isLive {
      unknown.copies[place].origin = RowCopy.forgottenPhone
    }
    let seen: [RowCopy] = copies.prefix(inHandOnly ? 1 : copies.count).filter(\.isLive)
    return Set(seen.map(\.stamp)).sorted().reduce([unknown]) { earlier, secret in
      earlier
        + earlier.flatMap { value in
          phones.map { phone in
            var stored: RowState = value
            for place: Int in copies.indices
            where copies[place].isLive && copies[place].stamp == secret {
              stored.copies[place].origin = phone
            }
            return stored
          }
        }
    }
  }

  /// Every order in time of its copies that its key allows.
  fileprivate func inEveryOrder(syncs: Bool, tracksOrigins: Bool) -> [RowState] {
    let places: [Int] = copies.indices.filter { copies[$0].form != 0 }
    func comparison(_ first: Int, _ second: Int, in value: RowState) -> Int {
      (Int(value.copies[first].stamp) - Int(value.copies[second].stamp)).signum()
    }
    var orders: [RowState] = [self]
    for (count, place) in places.enumerated() {
      let earlier: ArraySlice<Int> = places.prefix(count)
      orders = orders.flatMap { $0.ranking(place, among: earlier) }.filter { order in
        earlier.allSatisfy { other in
          !keepsOrder(of: place, and: other, syncs: syncs, tracksOrigins: tracksOrigins)
            || comparison(place, other, in: order) == comparison(place, other, in: self)
        }
      }
    }
    return orders
  }

  /// The copy before, level with, between and after the others, whose stamps run from 1 without a gap.
  private func ranking(_ place: Int, among others: ArraySlice<Int>) -> [RowState] {
    let last: Stamp = others.map { copies[$0].stamp }.max() ?? 0
    return (1...last + 1).flatMap { stamp -> [RowState] in
      var level: RowState = self
      level.copies[place].stamp = stamp
      var before: RowState = level
      for other: Int in others where copies[other].stamp >= stamp {
        before.copies[other].stamp += 1
      }
      return stamp > last ? [level] : [before, level]
    }
  }
}
