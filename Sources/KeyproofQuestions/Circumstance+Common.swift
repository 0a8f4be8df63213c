import KeyproofLanguage

// The meanings that several phrases share.
extension Circumstance {
  static let locked: Circumstance = state(.device(.locked), .locked, entry: [.lock])
    .happening(as: [.lock])
    .narrowing(to: [.forensicBfu, .forensicAfu, .mdmAdmin], or: [.passcodeThief])
  static let unlocked: Circumstance =
    state(.device(.unlocked), .unlocked, entry: [.unlock]).happening(as: [.unlock])
    .narrowing(to: [.snatcher, .borrower], or: [.passcodeThief, .otherApp])
  static let restarted: Circumstance =
    state(.device(.beforeFirstUnlock), .restarted, entry: [.reboot])
    .narrowing(to: [.forensicBfu], or: [.passcodeThief, .mdmAdmin])
  static let unlockedOnce: Circumstance =
    state(.device(.afterFirstUnlock), .firstUnlock, entry: [.unlock])
    .narrowing(to: [.forensicAfu, .snatcher, .borrower, .passcodeThief, .mdmAdmin, .otherApp])
  static let background: Circumstance =
    state(.device(.background), .background, entry: [.background]).happening(as: [.background])
  static let foreground: Circumstance =
    state(.device(.foreground), .unlocked, entry: [.foreground]).happening(as: [.foreground])
  static let noPasscode: Circumstance =
    state(.not(.device(.passcodeSet)), entry: [.removePasscode]).narrowing(to: .noPasscode)
  static let noBiometry: Circumstance =
    state(.and(.device(.passcodeSet), .not(.device(.biometryEnrolled))), entry: [.unenrollAll])
  static let knowsPasscode: Circumstance =
    Circumstance().narrowing(to: [.passcodeThief])
  static let anyBackup: Circumstance =
    route(arrives: false) { $0.backupKind != nil }.narrowing(to: .withBackup)
  static let toNewPhone: Circumstance =
    route(arrives: true, unusual: \.isUnencrypted) { !$0.endsOnSamePhone }
}

extension [Adversary] {
  static let phoneThieves: [Adversary] = [
    .forensicBfu, .forensicAfu, .snatcher, .passcodeThief,
  ]
  static let withBackup: [Adversary] = [.backupThief, .backupFinder]
  static let noPasscode: [Adversary] = Adversary.allCases.filter {
    ![.passcodeThief].contains($0)
  }
}

extension MoveRoute {
  /// For the keychain such a backup does what iCloud's does, so it is meant only where it is named.
  var isUnencrypted: Bool { backupKind == .unencrypted }
}
