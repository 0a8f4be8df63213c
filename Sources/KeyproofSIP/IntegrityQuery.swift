import KeyproofCore
import KeyproofExplorer

/// Whether one process may do one thing on a Mac that has just started.
package struct IntegrityQuery {
  package enum Deed {
    case write
    case mount
    case attach(isEntitled: Bool, by: MacStep.Route)
    /// Nil if the signature is not known.
    case loadKext(isSigned: Bool?)
  }

  private let subject: String
  private let entry: String?
  private let isProtected: Bool
  /// The steps that it may mean, each with what it takes for that one to be meant.
  private let readings: [(step: MacStep, condition: String?)]

  package init(_ deed: Deed, at path: MacPath, as actor: MacStep.Actor, isProtected: Bool) {
    var found: (place: MacStep.Place, entry: String?) = path.classification
    if case .mount = deed { found = path.classificationAsMountPoint }
    let actions: [MacStep.Action] =
      switch deed {
      case .write: [.write(found.place)]
      case .mount: [.mount(over: found.place)]
      case .attach(let isEntitled, let route):
        [.attach(to: found.place, isEntitled: isEntitled, by: route)]
      case .loadKext(let isSigned):
        (isSigned.map { [$0] } ?? [true, false]).map { .loadKext(from: found.place, isSigned: $0) }
      }
    let isOne: Bool = actions.count == 1
    readings = zip(actions, ["it is signed", "it is unsigned"]).map {
      (.act(actor, $0), isOne ? nil : $1)
    }
    subject =
      (isOne ? actions[0].text(path: "\(path)") : "loading the kext at \(path)")
      + " as \(actor.rawValue)"
      + (isProtected ? "" : " with protection off")
    // With protection off, the list of paths decides nothing.
    entry = (isProtected ? found.entry : nil).map { "the entry \($0)" }
    self.isProtected = isProtected
  }

  package func permission(pinning pins: [IntegrityAssumption: Bool], options: VerifierOptions)
    -> Permission
  {
    var runner: EngineRunner = EngineRunner(options)
    let worlds: [[Bool]] = IntegrityAssumption.worlds(pinning: pins)
    return Permission(
      subject,
      readings: readings.map { step, condition in
        let claims: [IntegrityClaim] = [true, false].map {
          IntegrityClaim(
            startsProtected: isProtected, steps: [], never: .attempt(step, isAllowed: $0),
            pins: pins)
        }
        let verdicts: [IntegrityClaim.Decision] = IntegrityClaim.decide(claims, on: &runner)
        return (
          cases(of: step, when: condition, in: worlds), neverAllowed: verdicts[0],
          neverRefused: verdicts[1]
        )
      })
  }

  /// Splits the worlds by one assumption at a time, until the outcome is the same in each part.
  private func cases(of step: MacStep, when condition: String?, in worlds: [[Bool]]) -> [Permission
    .Case]
  {
    func isAllowed(in world: [Bool]) -> Bool {
      Mac(isProtected: isProtected).after(step, asking: Oracle(fixed: WorldConstraint(world)))
        != nil
    }
    let deciding: IntegrityAssumption? = IntegrityAssumption.allCases.first { assumption in
      worlds.contains { world in
        var other: [Bool] = world
        other[assumption.index].toggle()
        return worlds.contains(other) && isAllowed(in: other) != isAllowed(in: world)
      }
    }
    guard let deciding: IntegrityAssumption else {
      let start: [Bool] = IntegrityRules.start(isProtected: isProtected)
      return [
        Permission.Case(
          isAllowed: isAllowed(in: worlds[0]), condition: condition.map { "if \($0)" },
          entry: entry,
          rules: IntegrityRules().apply(step, to: start, in: worlds[0]).rules)
      ]
    }
    return [false, true].flatMap { answer in
      cases(
        of: step,
        when: (condition.map { "\($0) and " } ?? "") + "\(deciding.rawValue) is \(answer)",
        in: worlds.filter { $0[deciding.index] == answer })
    }
  }
}
