import KeyproofLanguage
import KeyproofReference

// The order in which advice tries settings. It decides which true advice comes first, never
// whether advice is true.
extension ItemSettings {

  /// What the settings cost the app's users: prompts most, then the times when it cannot be read,
  /// then staying behind on an old phone.
  var burden: Int {
    if kind.isAppData { return file.burden }
    return protection.promptBurden * 10 + protection.accessible.tier * 2
      + (protection.accessible.staysOnDevice ? 1 : 0)
  }

  func asksLess(than other: ItemSettings) -> Bool {
    protection.promptBurden < other.protection.promptBurden || (other.hasGate && !hasGate)
  }

  /// Its class gives it no protection, so it is the last resort.
  var ignoresPasscode: Bool {
    kind.isAppData ? file.protection == .unprotected : protection.accessible.isDeprecated
  }

  /// Above zero for what should be tried only when nothing ordinary will do.
  func oddness(beside current: ItemSettings) -> Int {
    let isIdleACL: Bool =
      protection.flags != nil && protection.promptBurden == 0 && !kind.isUsedInPlace
    return (ignoresPasscode ? 4 : 0) + (file.place == current.file.place ? 0 : 1)
      + (isIdleACL ? 2 : 0)
      + (isSynchronizable == current.isSynchronizable ? 0 : 1)
  }

  func distance(from other: ItemSettings) -> Int {
    let (mine, theirs): (Accessibility, Accessibility) = (
      protection.accessible, other.protection.accessible
    )
    let ofClass: Int =
      abs(mine.tier - theirs.tier) * 2 + (mine.staysOnDevice == theirs.staysOnDevice ? 0 : 1)
    // Flags that iOS refuses put no burden on anyone, so there the edit is what counts.
    let edited: UInt32 = (protection.flags?.rawValue ?? 0) ^ (other.protection.flags?.rawValue ?? 0)
    let gap: Int =
      other.isRefusedOutright
      ? edited.nonzeroBitCount : abs(protection.promptBurden - other.protection.promptBurden)
    let ofFlags: Int = protection.flags == other.protection.flags ? 0 : 3 + gap
    // A gate of the app's own stops far less than a flag does, so a flag is offered first.
    let ofGate: Int = hasGate == other.hasGate ? 0 : hasGate ? 9 : 1
    return file.distance(from: other.file) + ofClass + ofFlags + ofGate
      + (matchesClass == other.matchesClass ? 0 : 1)
      + (write == other.write ? 0 : 1) + (keepsContext == other.keepsContext ? 0 : 1)
  }
}

extension FileSettings {
  fileprivate var burden: Int {
    tier * 4 + (isExcludedFromBackup ? 1 : 0) + (place == .caches ? 2 : 0)
  }

  fileprivate func distance(from other: FileSettings) -> Int {
    abs(tier - other.tier) * 2 + (isExcludedFromBackup == other.isExcludedFromBackup ? 0 : 1)
  }

  private var tier: Int {
    switch protection {
    case .unprotected: 0
    case .completeUntilFirstUserAuthentication: 1
    case .completeUnlessOpen: 2
    case .complete: 3
    }
  }
}

extension Accessibility {
  package var isDeprecated: Bool { tier == 0 }

  fileprivate var staysOnDevice: Bool {
    ![.whenUnlocked, .afterFirstUnlock, .always].contains(self)
  }

  fileprivate var tier: Int {
    switch self {
    case .always, .alwaysThisDeviceOnly: 0
    case .afterFirstUnlock, .afterFirstUnlockThisDeviceOnly: 1
    case .whenUnlocked, .whenUnlockedThisDeviceOnly: 2
    case .whenPasscodeSetThisDeviceOnly: 3
    }
  }
}

extension Protection {
  private static let effort: [AccessFlag: Int] = [
    .userPresence: 1, .devicePasscode: 3, .biometryAny: 4, .biometryCurrentSet: 5, .companion: 9,
  ]

  private var efforts: [Int] { AccessFlag.constraints.filter(has).compactMap { Self.effort[$0] } }

  fileprivate var promptBurden: Int {
    let efforts: [Int] = efforts
    let isChoice: Bool = has(.or) && efforts.count > 1
    let ofConstraints: Int =
      isChoice ? (efforts.min() ?? 0) - 1 + (has(.companion) ? 6 : 0) : efforts.reduce(0, +)
    return ofConstraints + (has(.applicationPassword) ? 10 : 0)
  }

  /// Least for the plainest way to write flags that mean the same.
  var clutter: Int {
    let leavesJoinUnsaid: Bool = efforts.count > 1 && !has(.or) && !has(.and)
    return (flags?.rawValue.nonzeroBitCount ?? 0) + (leavesJoinUnsaid ? 2 : 0)
  }
}
