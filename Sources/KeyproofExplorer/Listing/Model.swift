/// A machine whose states `Search` can list. This one counts up to 7, and can double the count only
/// where the answer to question 0 is yes. Its probe looks for a 6.
///
///     struct Counter: Model {
///       let oracle = Oracle()
///       let initialState = 0
///       let moveCount = 2
///
///       func next(_ count: Int, move: Int) -> Int? {
///         if move == 1 && !oracle.answer(to: 0) { return nil }
///         let next = move == 0 ? count + 1 : count * 2
///         return next <= 7 ? next : nil
///       }
///
///       func observe(_ count: Int, probe: Int) -> Int? { count == 6 ? 0 : nil }
///
///       func pack(_ count: Int, into key: inout PackedState) { key.append(count, width: 3) }
///     }
///
///     let search = Search(Counter(), universe: .all, sets: WorldSets())
///     let found = search.run()
///     let moves = found.sighting(probe: 0, label: 0).map(search.moves(to:))
///
/// The search finds 8 states, and `moves` is `[0, 0, 0, 1]`: add, add, add, double. Those six
/// members are all that a model needs; the others have defaults.
///
/// A model may leave questions open, such as which release it runs on, by asking its `oracle`.
/// One answer to every question is a *world*. The explorer runs `next` and `observe` once for each
/// way that the questions they really ask can go, so both must be deterministic otherwise.
package protocol Model {
  associatedtype State

  var oracle: Oracle { get }
  var initialState: State { get }
  var moveCount: Int { get }
  /// How many things are observed in each state; by default one.
  var probeCount: Int { get }

  /// Nil if the move cannot happen.
  func next(_ state: State, move: Int) -> State?

  /// What a probe sees in a state, as a label; nil if nothing of interest.
  func observe(_ state: State, probe: Int) -> Int?

  /// Whether this label answers the probe for good, as by default none does. The search stops once
  /// all probes are answered.
  func settles(probe: Int, label: Int) -> Bool

  /// Writes the state's identity, in the same number of bits for every state. States that pack
  /// alike must behave alike, for only one of them is expanded.
  func pack(_ state: State, into key: inout PackedState)
}

extension Model {
  package var probeCount: Int { 1 }

  package func settles(probe: Int, label: Int) -> Bool { false }
}
