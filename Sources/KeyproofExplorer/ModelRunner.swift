/// A state that a shard is expanding.
struct Source {
  let id: StateID
  let key: UnsafePointer<UInt64>
  let width: Int
}

/// Runs a model's actions. The rest of a search is not generic, since the compiler does not
/// specialise `package` code across modules.
protocol ActionRunner: AnyObject {
  var moveCount: Int { get }
  var actions: [Action] { get }
  var ancestry: Ancestry { get set }
  /// The probes that need not be run any more.
  var isSettled: [Bool] { get set }

  func footprint(of action: Action) -> Footprint?

  /// Shows a state to whoever asked to see each.
  func announce(_ state: StateID)

  /// Adds a successor for each way that each action can go, and counts those that are moves. Nil if the
  /// state cannot be made again.
  func run(_ actions: [Action], on source: Source, into successors: Successors) -> Int?

  /// Whether the moves that led to a state, really taken, give the key that it has.
  func confirms(_ source: Source) -> Bool
}

final class ModelRunner<Subject: Model>: ActionRunner {
  var ancestry: Ancestry = Ancestry(origins: [], edges: [])
  var isSettled: [Bool] = []

  private let model: Subject
  private let oracle: Oracle
  private let onState: ((Int, Subject.State) -> Void)?
  private var rebuilder: StateRebuilder<Subject>
  private var packed: PackedState = PackedState()

  init(_ model: Subject, onState: ((Int, Subject.State) -> Void)? = nil) {
    self.model = model
    self.onState = onState
    oracle = model.oracle
    rebuilder = StateRebuilder(model)
  }

  var moveCount: Int { model.moveCount }
  var actions: [Action] { model.actions }

  func footprint(of action: Action) -> Footprint? { model.footprint(of: action) }

  func announce(_ state: StateID) {
    if let made: Subject.State = rebuilder.state(state, in: ancestry) { onState?(Int(state), made) }
  }

  func confirms(_ source: Source) -> Bool {
    guard let state: Subject.State = rebuilder.state(source.id, in: ancestry) else { return false }
    model.pack(state, into: &packed)
    packed.finish()
    defer { packed.reset() }
    return (0..<source.width).allSatisfy { packed.words[$0] == source.key[$0] }
  }

  func run(_ actions: [Action], on source: Source, into successors: Successors) -> Int? {
    guard let state: Subject.State = rebuilder.state(source.id, in: ancestry) else { return nil }
    var transitions: Int = 0
    var spare: Subject.State = state
    // In a local, which the compiler knows that no call can change.
    var next: PackedState = PackedState()
    swap(&next, &packed)
    defer { swap(&next, &packed) }
    for action: Action in actions {
      switch action {
      case .probe(let probe):
        if isSettled[probe] { continue }
        oracle.forEachBranch {
          guard let label: Int = model.observe(state, probe: probe) else { return }
          let edge: Edge = Edge(probe: Int32(probe), detail: label, answers: oracle.branch)
          successors.append(edge, to: source.key, width: source.width)
        }
      case .move(let move):
        repeat {
          guard model.packNext(state, spare: &spare, move: move, into: &next) else { continue }
          next.finish()
          precondition(next.words.count == source.width, "states pack to different widths")
          let edge: Edge = Edge(probe: nil, detail: move, answers: oracle.branch)
          successors.append(edge, to: next.words, width: source.width)
          next.reset()
          transitions += 1
        } while oracle.takeNextBranch()
      }
    }
    return transitions
  }
}
