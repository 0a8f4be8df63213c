import KeyproofLanguage

/// Something that a question says of the phone, in each sense that a question can need: "locked" is
/// a state, a step, and something that narrows down a thief.
struct Circumstance: Sendable {
  /// Where a state's steps go among the events of a question, in this order.
  enum Stage: Comparable, Sendable {
    case setting
    case event
    case firstUnlock
    case unlocked
    case background
    case locked
    case restarted
  }

  var state: Condition?
  var stage: Stage = .setting
  /// The steps that bring a default phone into the state.
  var entry: [Step]?
  /// The steps, where it is something that happens.
  var event: [ScriptedStep]?
  /// The steps are in the formal wording, and so are taken as they stand.
  var isFormal: Bool = false
  var adversaries: Narrowing<Adversary>?
  /// It makes the question one about adversaries.
  var namesAdversary: Bool = false
  /// It does so only if the question is about reading: "someone" may just as well add a finger.
  var mayBeOwner: Bool = false
  var routes: Narrowing<MoveRoute>?
  /// It says that the item goes along its route, and not only into a backup or iCloud.
  var arrives: Bool = false
  /// It means this only in a question with no other circumstance.
  var standsAlone: Bool = false
  /// Its word is also a verb, which it must be if the item is its subject or object.
  var isAlsoVerb: Bool = false
  /// It says something only of a backup that the question names.
  var isAdjective: Bool = false

  static func state(_ condition: Condition, _ stage: Stage = .setting, entry: [Step]? = nil)
    -> Circumstance
  {
    Circumstance(state: condition, stage: stage, entry: entry)
  }

  static func event(_ steps: Step...) -> Circumstance { Circumstance().happening(as: steps) }

  static func adversary(_ usual: [Adversary], or others: [Adversary] = []) -> Circumstance {
    Circumstance(adversaries: Narrowing(usual, or: others), namesAdversary: true)
  }

  static func route(
    arrives: Bool, unusual: (MoveRoute) -> Bool = { _ in false }, _ fits: (MoveRoute) -> Bool
  ) -> Circumstance {
    let all: [MoveRoute] = MoveRoute.all.filter(fits)
    return Circumstance(
      routes: Narrowing(all.filter { !unusual($0) }, or: all), arrives: arrives)
  }

  var isLockOrUnlock: Bool { [[ScriptedStep(.lock)], [ScriptedStep(.unlock)]].contains(event) }

  func happening(as steps: [Step]) -> Circumstance {
    changed { $0.event = steps.map { ScriptedStep($0) } }
  }

  func narrowing(to usual: [Adversary], or others: [Adversary] = []) -> Circumstance {
    changed { $0.adversaries = Narrowing(usual, or: others) }
  }

  func changed(_ change: (inout Circumstance) -> Void) -> Circumstance {
    var copy: Circumstance = self
    change(&copy)
    return copy
  }
}
