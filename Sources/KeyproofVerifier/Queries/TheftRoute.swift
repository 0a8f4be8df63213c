import KeyproofLanguage

/// An adversary's most direct attempt on an item that is stored. `query` and `matrix` show it to
/// say why a theft fails. No verdict rests on it.
package struct TheftRoute {
  package let steps: [Step]
  /// The attempt changes the phone, so the item may be gone by the time that it is read.
  let changesPhone: Bool

  package init(by thief: Adversary) {
    let theft: Step = .steal(thief)
    (steps, changesPhone) =
      switch thief {
      case .forensicBfu: ([.reboot, theft], false)
      case .forensicAfu: ([.lock, theft], false)
      case .snatcher, .borrower, .otherApp: ([theft], false)
      case .passcodeThief: ([theft, .enroll], true)
      case .mdmAdmin: ([.lock, theft, .mdmClearPasscode], true)
      case .backupThief: ([.backup(.encrypted), theft, .restore(.sameDevice)], false)
      case .backupFinder: ([.backup(.unencrypted), theft, .restore(.sameDevice)], false)
      case .icloudThief: ([.sync, theft, .sync], false)
      }
  }
}
