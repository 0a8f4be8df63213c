/// Runs a model's actions on a numbered state. The rest of a search is not generic, since the
/// compiler does not specialise `package` code across modules.
protocol ActionRunner: AnyObject {
  var moveCount: Int { get }
  var actions: [Action] { get }

  func footprint(of action: Action) -> Footprint?

  /// Tells whoever asked to see each state.
  func announce(_ number: Int32, in view: SearchView)

  /// Adds a lead for each way that each action can go, and counts those that are moves.
  func run(_ actions: [Action], on number: Int32, in view: SearchView, into output: Expansion)
    -> Int

  /// Whether the moves that led to a state, really taken, give the key that it has.
  func confirms(_ number: Int32, in view: SearchView) -> Bool
}

final class ModelRunner<Subject: Model>: ActionRunner {
  private let model: Subject
  private let oracle: Oracle
  private let onState: ((Int, Subject.State) -> Void)?
  private var lineage: Lineage<Subject>
  private var packed: PackedState = PackedState()

  init(_ model: Subject, onState: ((Int, Subject.State) -> Void)? = nil) {
    self.model = model
    self.onState = onState
    oracle = model.oracle
    lineage = Lineage(model)
  }

  var moveCount: Int { model.moveCount }
  var actions: [Action] { model.actions }

  func footprint(of action: Action) -> Footprint? { model.footprint(of: action) }

  func announce(_ number: Int32, in view: SearchView) {
    onState?(Int(number), lineage.state(number, in: view))
  }

  func confirms(_ number: Int32, in view: SearchView) -> Bool {
    model.pack(lineage.state(number, in: view), into: &packed)
    packed.finish()
    defer { packed.reset() }
    return packed.words.withUnsafeBufferPointer {
      view.table.state(Int(number), has: $0.baseAddress.unsafelyUnwrapped)
    }
  }

  func run(_ actions: [Action], on number: Int32, in view: SearchView, into output: Expansion)
    -> Int
  {
    let state: Subject.State = lineage.state(number, in: view)
    let book: EdgeBook = output.book
    let width: Int = view.table.width
    var transitions: Int = 0
    var spare: Subject.State = state
    // In a local, which the compiler knows that no call can change.
    var next: PackedState = PackedState()
    swap(&next, &packed)
    defer { swap(&next, &packed) }
    for action: Action in actions {
      switch action {
      case .probe(let probe):
        if view.isSettled[probe] { continue }
        oracle.forEachBranch {
          guard let label: Int = model.observe(state, probe: probe) else { return }
          let edge: Int32 = book.number(probe: Int32(probe), detail: label, answers: oracle.branch)
          if book.entries[Int(edge)].isSpent { return }
          output.leads.append(Expansion.Lead(target: ~Int32(probe), edge: edge))
          output.keys.append(view.table.key(of: Int(number)), count: width)
        }
      case .move(let move):
        repeat {
          guard model.packNext(state, spare: &spare, move: move, into: &next) else { continue }
          next.finish()
          precondition(next.words.count == width, "states pack to different widths")
          for word: Int in 0..<width { output.keys.append(next.words[word]) }
          next.reset()
          let edge: Int32 = book.number(probe: nil, detail: move, answers: oracle.branch)
          output.leads.append(Expansion.Lead(target: Expansion.unnumbered, edge: edge))
          transitions += 1
        } while oracle.takeNextBranch()
      }
    }
    return transitions
  }
}
