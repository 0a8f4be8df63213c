import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage

/// One run of the reference, on the control and the few parts that it reads.
enum Stage {
  /// One of the model's moves. With `choosing`, that `erased-by` claim is about the secret it stores.
  case move(Int, choosing: Int? = nil)
  /// Replaces the words about one item by their values.
  case judging(Judging)
  /// Stops a state that no move may lead to, once `owner:` has been judged.
  case ownerCheck
  case opening(claim: Int)
  case erasureStart(claim: Int)
  case writtenStep(claim: Int, position: Int)
  case closing(claim: Int)
  case erasureEnd(claim: Int)
  case observing
  /// These two begin each probe of an outline. The claim is nil for the observer's.
  case droppingOldCopies(claim: Int?)
  case fillingInPhones(claim: Int?)
  /// Where moves ignore `owner:`, ends a probe in a state that it rules out, once that has been judged.
  case ownerFilter

  /// Conditions are judged item by item, so that no run needs the views of them all.
  struct Judging {
    /// As they are before the first such stage.
    let conditions: [Condition]
    /// Those that are about this moment.
    let positions: Range<Int>
    /// Nil for the words that are about no item's state.
    let item: ItemIndex?
    /// The first condition is a `given`, so nothing follows where it is false.
    let needsFirst: Bool
  }
}

/// A step that a stage takes.
struct StagedStep {
  let slotted: SlottedStep
  /// It is a theft, after which a search drops what the adversary cannot get at.
  let forgets: Bool
  /// The same for equal steps.
  let number: Int
  let movesCopies: Bool
}

/// Divides the moves and the claims of a model into stages.
final class Stages {
  private(set) var all: [Stage] = []
  private(set) var moves: [[Int]] = []
  /// For each of `moves`, the model's move that takes the same steps.
  private(set) var origins: [Int] = []
  private(set) var probes: [[Int]] = []
  /// Nil unless moves heed an `owner:` that names items.
  private(set) var filter: StateFilter?
  /// For each of the model's moves, its first step. Any others are calls, like that one.
  let firstSteps: [StagedStep]
  /// By claim.
  let writtenSteps: [[StagedStep]]
  /// An update can give one secret to several rows, and no part can say that of its copies. So the
  /// secret that an erasure will be about is chosen as it is stored, by a variant of that move.
  let choosesSecretsEarly: Bool
  /// `owner:` is only about the device, so it needs no stages of its own.
  let judgesOwnerInMove: Bool

  init(of model: KeychainModel, layout: Layout, observes: Bool) {
    var numbers: Numbering<SlottedStep> = Numbering()
    func staged(_ slotted: SlottedStep, forgets: Bool) -> StagedStep {
      StagedStep(
        slotted: slotted, forgets: forgets,
        number: 2 * numbers.number(of: slotted) + (forgets ? 1 : 0),
        movesCopies: slotted.step.extent.movesCopies)
    }
    firstSteps = model.moves.map { staged($0[0], forgets: $0[0].step.isTheft) }
    writtenSteps = model.scripts.map { $0.map { staged($0, forgets: false) } }
    choosesSecretsEarly = !model.erasures.isEmpty && layout.catalog.hasNamesakes
    let owner: Condition = model.setting.owner
    let dropsOwner: Bool = layout.outline?.dropsOwner ?? false
    judgesOwnerInMove = owner.judgedItems.isEmpty
    let judging: [Int] = add(judging: 0..<1, of: [owner], needsFirst: false)
    if !judgesOwnerInMove && !dropsOwner {
      filter = StateFilter(
        stages: judging + add([.ownerCheck]), parts: layout.parts(calledOn: owner.judgedItems))
    }
    for (move, steps) in model.moves.enumerated() {
      let choosers: [Int] = model.erasures.filter { claim in
        choosesSecretsEarly && steps.contains { $0.step.itemCall?.storesSecret == true }
          && layout.parts(readBy: steps.map(\.step)).contains {
            $0 == model.claims[claim].subject.map(layout.part(of:))
          }
      }
      for claim: Int? in [nil] + choosers {
        moves.append(add([.move(move, choosing: claim)]))
        origins.append(move)
      }
    }
    let ruling: [Int] = dropsOwner ? judging + add([.ownerFilter]) : []
    func fillingIn(for claim: Int?) -> [Int] {
      guard layout.outline != nil else { return [] }
      return add([.droppingOldCopies(claim: claim), .fillingInPhones(claim: claim)]) + ruling
    }
    for (number, claim) in model.claims.enumerated() {
      let steps: [Int] = add(claim.steps.indices.map { .writtenStep(claim: number, position: $0) })
      probes.append(fillingIn(for: number) + add(probeOf: claim, number: number, steps: steps))
      guard let erasure: Int = model.erasures.firstIndex(of: number) else { continue }
      moves.append(add([.erasureStart(claim: number)]) + steps + add([.erasureEnd(claim: number)]))
      origins.append(model.moves.count + erasure)
    }
    if observes { probes.append(fillingIn(for: nil) + add([.observing])) }
  }

  private func add(probeOf claim: Claim, number: Int, steps: [Int]) -> [Int] {
    let conditions: [Condition] = claim.conditions
    let judgedFirst: Int = if case .property = claim { 1 } else { conditions.count }
    return add(judging: 0..<judgedFirst, of: conditions, needsFirst: true)
      + add([.opening(claim: number)]) + steps
      + add(judging: judgedFirst..<conditions.count, of: conditions, needsFirst: true)
      + add([.closing(claim: number)])
  }

  private func add(
    judging positions: Range<Int>, of conditions: [Condition], needsFirst: Bool
  )
    -> [Int]
  {
    let items: [ItemIndex] = conditions[positions].flatMap(\.judgedItems).uniqued()
    return add(
      (items.isEmpty ? [] : [nil] + items).map {
        .judging(
          Stage.Judging(
            conditions: conditions, positions: positions, item: $0, needsFirst: needsFirst))
      })
  }

  private func add(_ stages: [Stage]) -> [Int] {
    all += stages
    return Array(all.count - stages.count..<all.count)
  }
}

extension Condition {
  /// The items whose state it asks about.
  var judgedItems: [ItemIndex] { atoms.compactMap(\.judgedItem) }

  /// Of an atom: whether it depends on what the phone would allow just now.
  var isAboutRead: Bool {
    switch self {
    case .item(.readable, _), .status: true
    case .item(.alive, _), .item(.inBackup, _), .item(.inCloud, _), .item(.onOriginalDevice, _):
      false
    case .constant, .device, .assumed, .setting, .not, .and, .or, .implies, .iff: false
    }
  }

  /// Of an atom.
  var judgedItem: ItemIndex? {
    switch self {
    case .item(_, let item), .status(let item, _): item
    case .constant, .device, .assumed, .setting, .not, .and, .or, .implies, .iff: nil
    }
  }
}
