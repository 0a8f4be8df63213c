import Foundation
import KeyproofLanguage
import KeyproofReference
import KeyproofSimulator

/// A simulated iPhone. It starts unlocked, with the app in front and the keychain empty.
public final class Device: Sendable {
  /// The biometric sensor, and whether anything is enrolled.
  public struct Biometry: Hashable, Sendable {
    fileprivate let setup: DeviceSetup.Biometry
    fileprivate let isFaceID: Bool

    public static let faceID: Biometry = Biometry(setup: .enrolled, isFaceID: true)
    public static let touchID: Biometry = Biometry(setup: .enrolled, isFaceID: false)
    /// A Face ID sensor with nothing enrolled.
    public static let notEnrolled: Biometry = Biometry(setup: .notEnrolled, isFaceID: true)
    /// No sensor.
    public static let absent: Biometry = Biometry(setup: .absent, isFaceID: false)
  }

  /// What happens when a call prompts.
  public struct Answer: Hashable, Sendable {
    let user: CallOptions.User

    /// The user gives whatever works.
    public static let willing: Answer = Answer(user: .willing)
    /// The user gives a finger or face, and nothing else.
    public static let biometry: Answer = Answer(user: .biometry)
    /// The user gives the passcode, and nothing else.
    public static let passcode: Answer = Answer(user: .passcode)
    public static let cancel: Answer = Answer(user: .cancel)
    /// The user taps the fallback button.
    public static let fallback: Answer = Answer(user: .fallback)
    /// Every try fails. Failed matches count towards a lock-out.
    public static let wrong: Answer = Answer(user: .wrong)
    /// The system takes the prompt away, as when a call comes in.
    public static let interrupted: Answer = Answer(user: .interrupted)
    /// The app invalidates the context while the prompt is up.
    public static let appCancel: Answer = Answer(user: .appCancel)
  }

  /// An item as the test sees it, past locks and prompts.
  public struct Item: Hashable, Sendable {
    /// The account, or a key's application tag.
    public let account: String
    /// The service, or an internet password's server.
    public let service: String
    public let accessGroup: String
    /// The class as a policy spells it, such as `afterFirstUnlock`.
    public let accessible: String
    /// The ACL's flags as a policy spells them; nil if there is no ACL.
    public let flags: [String]?
    public let isSynchronizable: Bool
    public let data: Data
  }

  package static let ownGroup: String = "TEAMID1234.com.example.app"

  package let core: SimulatedDevice

  init(_ simulation: Simulation) { core = SimulatedDevice(simulation) }

  /// iOS 26, with a passcode and Face ID.
  public convenience init() {
    self.init(
      Simulation(
        setup: DeviceSetup(), circumstances: Circumstances(releases: .newest ... .newest),
        hasFaceID: true, accessGroups: [Self.ownGroup]))
  }

  /// - Parameters:
  ///   - ios: A release, such as `18` or `11.3`.
  ///   - assume: Assumptions by name. Any other is false, except that `explore` tries the
  ///     undisputed ones both ways.
  ///   - passcode: Whether a passcode is set.
  ///   - biometry: By default Face ID, enrolled if there is a passcode.
  ///   - accessGroups: The groups that the app is entitled to, its default first. Without them it
  ///     has one, `TEAMID1234.com.example.app`.
  ///   - webCredentialDomains: The sites with which the app may share web credentials.
  public convenience init(
    ios: Double = 26, assume: [String: Bool] = [:], passcode: Bool = true,
    biometry: Biometry? = nil, accessGroups: [String]? = nil, webCredentialDomains: [String] = []
  ) throws {
    let release: Release = try Release(parsing: String(ios))
    if let warning: String = Release.warning(about: String(ios)) { print("keyproof: \(warning)") }
    let sensor: Biometry = biometry ?? (passcode ? .faceID : .notEnrolled)
    guard passcode || sensor.setup != .enrolled else {
      throw DeviceError("a phone cannot be set up with biometry enrolled and no passcode")
    }
    self.init(
      Simulation(
        setup: DeviceSetup(hasPasscode: passcode, biometry: sensor.setup),
        circumstances: Circumstances(releases: release...release, pinned: try Self.pins(assume)),
        hasFaceID: sensor.isFaceID, accessGroups: try Self.checked(accessGroups ?? [Self.ownGroup]))
    )
    core.access { $0.webDomains = webCredentialDomains.map { $0.lowercased() } }
  }

  /// Takes a step as a scenario writes it, or several joined by `then`. Throws if a step cannot
  /// happen, or if a call does not give the outcome after its `->`.
  public func perform(_ steps: String) throws { try core.access { try $0.perform(steps) } }

  /// Whether a condition about the phone holds, such as `locked and afterFirstUnlock`.
  public func holds(_ condition: String) throws -> Bool {
    let parsed: Condition = try Condition(aboutPhone: condition)
    return core.access { $0.holds(parsed) }
  }

  /// What `UIApplication.isProtectedDataAvailable` would say.
  public var isProtectedDataAvailable: Bool { core.access { !$0.household.phone.holds(.locked) } }

  /// Scripts the next calls that prompt, one answer each. After them the user is willing.
  public func answer(_ answers: Answer...) { core.access { $0.answers += answers.map(\.user) } }

  /// The prompts shown so far. In `explore` and `replay`, those of the latest step.
  public var promptCount: Int { core.access { $0.promptCount } }

  /// The app's items on the phone in hand, without those that can never be read again.
  public var items: [Item] {
    core.access { simulation in
      simulation.intactItems.map { match in
        let slot: Keychain.Slot = simulation.keychain.slots[match.index]
        return Item(
          account: slot.account, service: slot.service, accessGroup: slot.group,
          accessible: match.record.protection.accessible.name,
          flags: match.record.protection.flags?.members.map(\.name),
          isSynchronizable: match.record.isSynchronizable, data: match.record.data)
      }
    }
  }

  /// Give this to the app in place of `UserDefaults.standard`. Before first unlock it looks empty
  /// and loses writes. A reinstall empties it; backups and transfers carry it.
  public var defaults: UserDefaults { DeviceDefaults.make(on: core) }

  /// The test's own memory, such as what the user or the server knows. No step changes it, and
  /// `explore` counts it as state.
  public var notes: [String: String] {
    get { core.access { $0.notes } }
    set { core.access { $0.notes = newValue } }
  }

  /// The assumptions that were not pinned, and yet decided something so far. Each was false.
  public var assumptionsUsed: [String] {
    core.access { simulation in
      Assumption.allCases.filter { simulation.platform.oracle.branch[$0.question] != nil }.map(
        \.name)
    }
  }

  static func pins(_ assume: [String: Bool]) throws -> [Assumption: Bool] {
    var pinned: [Assumption: Bool] = [:]
    for (name, value) in assume { pinned[try Assumption(parsing: name)] = value }
    return pinned
  }

  static func checked(_ accessGroups: [String]) throws -> [String] {
    guard !accessGroups.isEmpty else { throw DeviceError("an app has at least one access group") }
    return accessGroups
  }
}

extension Assumption {
  /// The number under which the reference asks about it.
  var question: Int { Unknown.assumption(self).index }
}
