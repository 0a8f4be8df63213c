import KeyproofLanguage
import KeyproofSimulator

// Each method is the step of the same name, and throws if that step cannot happen.
extension Device {
  public struct Backup: Hashable, Sendable {
    fileprivate let kind: BackupKind

    public static let encrypted: Backup = Backup(kind: .encrypted)
    public static let unencrypted: Backup = Backup(kind: .unencrypted)
    public static let iCloud: Backup = Backup(kind: .icloud)
  }

  public struct Destination: Hashable, Sendable {
    fileprivate let target: RestoreTarget

    public static let sameDevice: Destination = Destination(target: .sameDevice)
    public static let newDevice: Destination = Destination(target: .newDevice)
  }

  /// Locks, and lets the ten seconds of grace pass.
  public func lock() throws { try take(.lock) }

  /// Locks, and stays within the grace.
  public func lockBriefly() throws { try take(.lockBriefly) }

  public func wait(seconds: Int) throws {
    try take(.wait(seconds: checked(seconds, "seconds", from: 0)))
  }

  /// Unlocks with the passcode, which also lifts a lock-out.
  public func unlock() throws { try take(.unlock) }

  public func unlockWithBiometry() throws { try take(.unlockBiometry) }

  public func reboot() throws { try take(.reboot) }

  public func background() throws { try take(.background) }

  public func foreground() throws { try take(.foreground) }

  public func setPasscode() throws { try take(.setPasscode) }

  public func changePasscode() throws { try take(.changePasscode) }

  public func removePasscode() throws { try take(.removePasscode) }

  public func mdmClearPasscode() throws { try take(.mdmClearPasscode) }

  public func enroll() throws { try take(.enroll) }

  /// Removes one finger or face, and leaves another.
  public func unenroll() throws { try take(.unenroll) }

  public func unenrollAll() throws { try take(.unenrollAll) }

  public func failBiometry(times: Int = 1) throws {
    try take(.failBiometry(times: checked(times, "times", from: 1)))
  }

  public func denyBiometry() throws { try take(.denyBiometry) }

  public func allowBiometry() throws { try take(.allowBiometry) }

  public func reinstall() throws { try take(.reinstall) }

  public func backup(_ backup: Backup) throws { try take(.backup(backup.kind)) }

  /// Restores the latest backup, or the one with this number, counting from 1.
  public func restore(to destination: Destination, backup: Int? = nil) throws {
    try take(
      .restore(destination.target, backup: backup.map { try checked($0, "backup", from: 1) }))
  }

  public func transfer() throws { try take(.transfer) }

  public func sync() throws { try take(.sync) }

  public func erase() throws { try take(.erase) }

  /// Goes on at the owner's other device, or at the phone left behind that has this number.
  public func switchDevice(old: Int? = nil) throws {
    try take(.switchDevice(old: old.map { try checked($0, "old", from: 1) }))
  }

  /// Ends the app's process, and with it every authentication that its contexts hold.
  public func terminate() throws { try core.access { try $0.perform(Event.terminate) } }

  /// Installs a new release over the old one: the process ends, and the keychain and defaults
  /// stay. Run the new release's code after it. `accessGroups` are its entitlements, if they differ.
  public func upgrade(accessGroups: [String]? = nil) throws {
    let groups: [String]? = try accessGroups.map(Self.checked)
    core.access { simulation in
      simulation.endProcess()
      simulation.accessGroups = groups ?? simulation.accessGroups
    }
  }

  private func take(_ step: Step) throws { try core.access { try $0.perform(Event.step(step)) } }

  private func checked(_ number: Int, _ label: String, from least: Int) throws -> Int {
    guard number >= least else {
      throw DeviceError("'\(label)' must be at least \(least), not \(number)")
    }
    return number
  }
}
