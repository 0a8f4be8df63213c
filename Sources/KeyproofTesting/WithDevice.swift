import KeyproofCore
import KeyproofSimulator
import Testing
import XCTest

/// Runs `body` with a phone of its own, which every Security and LocalAuthentication call in it
/// reaches. A call that keyproof does not support fails the test.
///
/// The device follows child tasks and `Task { }`, but not dispatch queues, threads or detached
/// tasks. An `exclusive` device serves those too, and tests that ask for one take turns. This form
/// blocks its thread while it waits, so under Swift Testing prefer the async one for that.
#if canImport(Darwin)
  @available(*, unavailable, message: "here the app's calls would reach the real keychain")
#endif
@discardableResult
public func withDevice<Result>(
  _ device: Device = Device(), exclusive: Bool = false, fileID: StaticString = #fileID,
  filePath: StaticString = #filePath, line: UInt = #line, _ body: (Device) throws -> Result
) rethrows -> Result {
  let turn: Turn = Turn(exclusive: exclusive)
  if turn.mustWait { ExclusiveDevice.blockUntilTurn() }
  defer { turn.end() }
  turn.serve(device)
  device.core.startWatching()
  defer { fail(with: device.core.stopWatching(), fileID: fileID, filePath: filePath, line: line) }
  return try ExclusiveDevice.$isHeldByTask.withValue(turn.isHeld) {
    try SimulatedDevice.$ofTask.withValue(device.core) { try body(device) }
  }
}

/// The same, for an async body, which runs on the caller's actor.
#if canImport(Darwin)
  @available(*, unavailable, message: "here the app's calls would reach the real keychain")
#endif
@discardableResult
public nonisolated(nonsending) func withDevice<Result>(
  _ device: Device = Device(), exclusive: Bool = false, fileID: StaticString = #fileID,
  filePath: StaticString = #filePath, line: UInt = #line,
  _ body: nonisolated(nonsending) (Device) async throws -> Result
) async rethrows -> Result {
  device.core.startWatching()
  defer { fail(with: device.core.stopWatching(), fileID: fileID, filePath: filePath, line: line) }
  return try await withCurrent(device, exclusive: exclusive) { try await body(device) }
}

nonisolated(nonsending) func withCurrent<Result>(
  _ device: Device, exclusive: Bool, _ body: nonisolated(nonsending) () async throws -> Result
) async rethrows -> Result {
  let turn: Turn = Turn(exclusive: exclusive)
  if turn.mustWait { await ExclusiveDevice.waitForTurn() }
  defer { turn.end() }
  turn.serve(device)
  return try await ExclusiveDevice.$isHeldByTask.withValue(turn.isHeld) {
    try await SimulatedDevice.$ofTask.withValue(device.core) { try await body() }
  }
}

/// One scope's claim on the exclusive device. A scope inside another borrows the outer one's turn.
private struct Turn {
  private let isExclusive: Bool
  private let isNested: Bool = ExclusiveDevice.isHeldByTask
  private let outer: SimulatedDevice? = ExclusiveDevice.current

  init(exclusive: Bool) { isExclusive = exclusive }

  var mustWait: Bool { isExclusive && !isNested }
  var isHeld: Bool { isExclusive || isNested }

  func serve(_ device: Device) { if isExclusive { ExclusiveDevice.current = device.core } }

  func end() {
    if mustWait {
      ExclusiveDevice.endTurn()
    } else if isExclusive {
      ExclusiveDevice.current = outer
    }
  }
}

var isUnderSwiftTesting: Bool { Test.current != nil }

/// Fails the running test, under whichever framework runs it, once for each message.
private func fail(with messages: [String], fileID: StaticString, filePath: StaticString, line: UInt)
{
  for message: String in messages {
    if isUnderSwiftTesting {
      Issue.record(
        Comment(rawValue: message),
        sourceLocation: SourceLocation(
          fileID: "\(fileID)", filePath: "\(filePath)", line: Int(line), column: 1))
    } else {
      XCTFail(message, file: filePath, line: line)
    }
  }
}
