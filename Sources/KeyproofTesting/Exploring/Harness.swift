import KeyproofSimulator

/// An app as `explore` and `replay` run it: how it starts, what can be asked of it, what must hold.
///
/// The closures must depend only on the app and the device that they are given. They report a
/// failure by returning false or throwing, not with `#expect`.
public struct Harness<App> {
  struct EntryPoint {
    let name: String
    let condition: String?
    let body: nonisolated(nonsending) (inout App, Device) async throws -> Void
  }

  struct Invariant {
    let name: String
    let holds: nonisolated(nonsending) (App, Device) async throws -> Bool
  }

  /// What may happen to the phone, as `Device.perform` spells it.
  public var events: [String] = ["lock", "unlock", "background", "reboot", "terminate"]
  /// What may happen at each call that prompts, beside a willing user.
  public var answers: [Device.Answer] = []
  /// How many events may come between the calls of one entry point or launch.
  public var interruptions: Int = 0
  /// Whether the device also serves dispatch queues, threads and detached tasks.
  public var isExclusive: Bool = false

  let start: Simulation
  let launch: nonisolated(nonsending) (Device) async throws -> App
  private(set) var entryPoints: [EntryPoint] = []
  private(set) var invariants: [Invariant] = []
  private(set) var snapshot: (nonisolated(nonsending) (App) async -> Any)?

  /// - Parameters:
  ///   - device: Every trace starts from a copy of it as it is now, with the app not running.
  ///   - launch: Starts the app. It runs again whenever the process has ended, in any state of
  ///     the phone.
  public init(
    on device: Device = Device(),
    launch: nonisolated(nonsending) @escaping (Device) async throws -> App
  ) {
    start = device.core.access { $0 }
    self.launch = launch
  }

  /// Something that the running app may be asked to do, whenever `condition` holds of the phone.
  public mutating func entryPoint(
    _ name: String, when condition: String? = nil,
    _ body: nonisolated(nonsending) @escaping (inout App, Device) async throws -> Void
  ) {
    entryPoints.append(EntryPoint(name: name, condition: condition, body: body))
  }

  /// What must be true after each step that leaves the app running. Anything that it does to the
  /// device is undone.
  public mutating func invariant(
    _ name: String, _ holds: nonisolated(nonsending) @escaping (App, Device) async throws -> Bool
  ) {
    invariants.append(Invariant(name: name, holds: holds))
  }

  /// Declares all that the app keeps in memory and that can affect what it does; a constant if it
  /// keeps nothing. Without this the search is bounded.
  public mutating func snapshot<State: Hashable>(
    _ state: nonisolated(nonsending) @escaping (App) async -> State
  ) {
    snapshot = { await state($0) }
  }
}
