/// A machine whose states are too many to list, but consist of parts that mostly change one at a time.
///
/// A state is a *control*, of which there are few, and one *value* for each part. The model gives
/// each a number, from 0 and without gaps. A move or a probe is a list of *stages*. A stage sees the
/// control, and a *view* of each of the few parts that it reads: what it can tell of the value there.
/// It answers with a *change* for each part that it alters, which is then applied to whole values.
/// So a stage is run once for each choice of views, however many states share them.
///
/// `run` and `apply` may ask the `oracle`, and must be deterministic otherwise.
package protocol FactoredModel: AnyObject {
  var oracle: Oracle { get }
  var start: (control: Int, values: [Int]) { get }
  /// The stages of each move, in order.
  var moves: [[Int]] { get }
  /// The stages of each probe. Any of them may give a label.
  var probes: [[Int]] { get }
  var filter: StateFilter? { get }
  /// How many controls and values have been numbered.
  var storedCount: Int { get }
  /// Roughly what they take up.
  var storedBytes: Int { get }

  /// Whether this label answers the probe for good. The search stops once all probes are answered.
  func settles(probe: Int, label: Int) -> Bool

  /// The first part that is like this one: in both, the same numbers mean the same values, views and
  /// changes. What is learnt of one then holds for the other.
  func firstPart(like part: Int) -> Int

  func reading(of stage: Int, at control: Int) -> StageReading

  func view(of value: Int, in part: Int, closeness: Closeness) -> Int

  /// Asked where a stage has many choices of views. Those of one part that get the same number are
  /// one to the stage, whatever the other parts show, so it is run with only the first.
  func likeness(of view: PartView, to stage: Int, at control: Int) -> Int

  /// `views` has one for each part that the stage reads, and then at most one for a follower.
  func run(_ stage: Int, at control: Int, seeing views: [PartView]) -> StageResult

  /// Gives `take` nothing if the stage that made the change cannot happen to this value after all.
  /// Only an outline may give it several values.
  func apply(_ change: Int, to value: Int, in part: Int, _ take: (Int) -> Void)

  /// Whether `filter` lets the same values through at two controls that lead to each other by moves
  /// that touch no part.
  func filtersAlike(at first: Int, and second: Int) -> Bool

  /// Models with fewer values, whose probes see all that this one's do, and perhaps more. Each has more
  /// values than the one before. None, if none is worth a search of its own.
  var outlines: [any FactoredModel] { get }

  /// Whether a run ends at this control unless some value `isMarked`. Such a last state is counted,
  /// but neither probed nor left. No move of one part brings a mark back, and one that touches no part
  /// leaves the answer as it is.
  func needsMark(at control: Int) -> Bool

  func isMarked(_ value: Int, in part: Int) -> Bool
}

/// Stages that change nothing, and let only some states through. From such a state, a move of one
/// stage can happen only if it leads to another. Longer moves, and moves from other states, are free.
package struct StateFilter {
  package let stages: [Int]
  /// All that they read.
  package let parts: [Int]

  package init(stages: [Int], parts: [Int]) { (self.stages, self.parts) = (stages, parts) }
}

/// How much of a value a view shows. The less, the fewer runs a stage needs.
package enum Closeness: Int, CaseIterable, Sendable {
  case coarse
  case fine
}

/// The parts on which a stage's result depends.
package struct StageReading {
  package let parts: [Int]
  package let closeness: Closeness

  package init(parts: [Int], closeness: Closeness) {
    (self.parts, self.closeness) = (parts, closeness)
  }
}

package struct PartView {
  package let part: Int
  package let view: Int

  package init(part: Int, view: Int) { (self.part, self.view) = (part, view) }
}

/// What a stage does to the states that have one control and one choice of views.
package struct StageResult {
  /// Nil if the move cannot happen, or the probe goes no further.
  package var control: Int?
  package var label: Int?
  /// A change to a part that was not seen holds for all its values.
  package var changes: [(part: Int, change: Int)] = []
  /// The parts that are not read, but each change in a way that depends on its own view. The stage
  /// is run again with each of those views, which must leave the control and the label as they are.
  package var followers: [Int] = []
  /// Results with the same number here change each follower alike, which is then learnt only once.
  /// It must fit in 31 bits.
  package var following: Int?

  package init(control: Int? = nil, label: Int? = nil) {
    (self.control, self.label) = (control, label)
  }
}
