import KeyproofCore
import KeyproofProver

extension Derivation {
  /// Ends the call, with errSecInteractionNotAllowed, if the class is not available.
  func requireClass(of protection: ProtectionTerms) {
    end(
      with: .errSecInteractionNotAllowed, when: awaitsUnlock(protection),
      Rule(
        "when-unlocked-class",
        "WhenUnlocked and WhenPasscodeSet items cannot be read or written while the phone is locked.",
        .appleDoc, source: "SecItem.h; SecKeybagSupport.c, ks_crypt"))
    end(
      with: .errSecInteractionNotAllowed, when: awaitsFirstUnlock(protection),
      Rule(
        "after-first-unlock-class",
        "AfterFirstUnlock items cannot be read or written from a restart until the first unlock.",
        .appleDoc, source: "SecItem.h; SecKeybagSupport.c, ks_crypt"))
  }

  func isUnavailable(_ protection: ProtectionTerms) -> Term {
    awaitsUnlock(protection) || awaitsFirstUnlock(protection)
  }

  /// Ends the call with success, naming what made the class available.
  func yieldSecret(of row: Int) {
    let protection: ProtectionTerms = protection(of: row)
    effect.yieldedRows[row] = (effect.yieldedRows[row] ?? false) || isOpen
    effect.yieldsSecret = effect.yieldsSecret || isOpen
    end(
      with: .errSecSuccess, when: protection.isClass(.always, .alwaysThisDeviceOnly),
      Rule(
        "always-class", "Always items are available in every state, even before first unlock.",
        .appleDoc, source: "SecItem.h"))
    end(
      with: .errSecSuccess, when: !state.isUnlocked && !protection.isWhenUnlocked,
      Rule(
        "after-first-unlock-stays",
        "AfterFirstUnlock items stay available while the phone is locked.",
        .appleDoc, source: "SecItem.h"))
    end(
      with: .errSecSuccess, when: state[hand: .grace],
      Rule(
        "grace-keeps-class", "WhenUnlocked items stay available for 10 seconds after locking.",
        .inferred, source: "Apple Platform Security, which states it for files"))
    end(
      with: .errSecSuccess,
      Rule(
        "unlocked-class",
        "On an unlocked phone every class is available, and only an ACL can stand in the way.",
        .appleDoc, source: "SecItem.h"))
  }

  private func awaitsUnlock(_ protection: ProtectionTerms) -> Term {
    protection.isWhenUnlocked && state[hand: .locked]
  }

  private func awaitsFirstUnlock(_ protection: ProtectionTerms) -> Term {
    protection.isClass(.afterFirstUnlock, .afterFirstUnlockThisDeviceOnly)
      && state[hand: .beforeFirstUnlock]
  }
}

extension ProtectionTerms {
  fileprivate var isWhenUnlocked: Term {
    isClass(.whenUnlocked, .whenUnlockedThisDeviceOnly, .whenPasscodeSetThisDeviceOnly)
  }
}
