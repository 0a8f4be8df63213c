import Foundation
import KeyproofCommands
import Synchronization
import Testing

struct ProgressMeterTests {
  @Test func progressShowsOnlyOnALongRunAndMakesRoomForOutput() {
    let state = Mutex((seconds: 0, written: [String]()))
    let meter = ProgressMeter(
      isTerminal: true, elapsed: { .seconds(state.withLock { $0.seconds }) },
      write: { text in state.withLock { $0.written.append(text) } })
    meter.update(done: 1, total: 9)
    meter.clear()
    state.withLock { $0.seconds = 2 }
    meter.update(stored: 500)
    meter.update(done: 2, total: 9)
    meter.tick()
    meter.clear()
    #expect(
      state.withLock { $0.written.map { $0.trimmingCharacters(in: .whitespacesAndNewlines) } }
        == ["keyproof: 2 of 9 jobs done, 500 states stored, 2 s", ""])
  }
}
