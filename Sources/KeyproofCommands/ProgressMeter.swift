import Synchronization

/// Tells someone who is waiting how far a long run has got. A short run shows nothing.
package final class ProgressMeter: Sendable {
  private struct State {
    var counts: (done: Int, total: Int)?
    var stage: String?
    /// The states that a long search has stored, if one has reported since the last line.
    var stored: Int?
    var nextUpdate: Duration
    /// The longest line since the screen was cleared; 0 if there is none.
    var width: Int = 0
  }

  let isTerminal: Bool
  private let write: @Sendable (String) -> Void
  private let elapsed: @Sendable () -> Duration
  private let state: Mutex<State>

  /// A terminal gets one line that is redrawn, and a log a new line now and then.
  package init(
    isTerminal: Bool, elapsed: @escaping @Sendable () -> Duration,
    write: @escaping @Sendable (String) -> Void
  ) {
    (self.isTerminal, self.elapsed, self.write) = (isTerminal, elapsed, write)
    state = Mutex(State(nextUpdate: .seconds(isTerminal ? 1 : 30)))
  }

  package func update(done: Int, total: Int) {
    state.withLock { $0.counts = done < total ? (done, total) : nil }
    tick()
  }

  package func update(stored: Int) { state.withLock { $0.stored = stored } }

  /// What the run is doing while it has no jobs to count.
  func show(stage: String?) {
    // A line that wraps cannot be redrawn.
    state.withLock { $0.stage = stage.map { String($0.printable.prefix(60)) } }
    tick()
  }

  /// Cheap enough to call from inside a search.
  package func tick() {
    let now: Duration = elapsed()
    state.withLock { state in
      guard now >= state.nextUpdate else { return }
      state.nextUpdate = now + (isTerminal ? .milliseconds(250) : .seconds(30))
      let counts: String =
        state.counts.map { "\($0) of \($1) jobs done" } ?? state.stage ?? "working"
      let search: String = state.stored.take().map { "\($0) states stored, " } ?? ""
      let line: String = "keyproof: \(counts), \(search)\(now.components.seconds) s"
      if isTerminal { state.width = max(state.width, line.count, 50) }
      write(isTerminal ? "\r\(line.covering(state.width))" : line + "\n")
    }
  }

  /// Makes room for other output.
  package func clear() {
    state.withLock { state in
      if state.width > 0 { write("\r\("".covering(state.width))\r") }
      state.width = 0
    }
  }
}

extension String {
  /// Long enough to cover an earlier line, with no need for an escape sequence.
  fileprivate func covering(_ width: Int) -> String {
    self + String(repeating: " ", count: width - count)
  }
}
