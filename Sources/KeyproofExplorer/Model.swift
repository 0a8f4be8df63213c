/// A machine that the explorer can search.
///
/// A model may leave questions open, such as which release it runs on, by asking its `oracle`.
/// One answer to every question is a *world*. The explorer runs `next` and `observe` once for each
/// way that the questions they really ask can go, so both must be deterministic otherwise.
package protocol Model {
  associatedtype State

  var oracle: Oracle { get }
  var initialState: State { get }
  var moveCount: Int { get }
  /// How many things are observed in each state.
  var probeCount: Int { get }

  /// Nil if the move cannot happen.
  func next(_ state: State, move: Int) -> State?

  /// What a probe sees in a state, as a label; nil if nothing of interest.
  func observe(_ state: State, probe: Int) -> Int?

  /// Whether this label answers the probe for good. The search stops once all probes are answered.
  func settles(probe: Int, label: Int) -> Bool

  /// Writes the state's identity, in the same number of bits for every state. States that pack
  /// alike must behave alike, for only one of them is expanded.
  func pack(_ state: State, into key: inout PackedState)

  /// Packs `next(state, move:)`, if there is one. A model may have a faster way than the default,
  /// by working on `spare`, which is a copy of `state` and must be left as one.
  func packNext(_ state: State, spare: inout State, move: Int, into key: inout PackedState) -> Bool

  /// Nil, as by default, if the action may read the whole state.
  func footprint(of action: Action) -> Footprint?

  /// The bits by which threads divide the states between them, best those that few moves change.
  /// Nil, as by default, is all of them.
  var homeBits: KeyBits? { get }
}

extension Model {
  package func footprint(of action: Action) -> Footprint? { nil }

  package var homeBits: KeyBits? { nil }

  func key(of state: State) -> (words: [UInt64], bits: Int) {
    var packed: PackedState = PackedState()
    pack(state, into: &packed)
    let bits: Int = packed.bitCount
    packed.finish()
    return (packed.words, bits)
  }

  package func packNext(_ state: State, spare: inout State, move: Int, into key: inout PackedState)
    -> Bool
  {
    guard let next: State = next(state, move: move) else { return false }
    pack(next, into: &key)
    return true
  }
}
