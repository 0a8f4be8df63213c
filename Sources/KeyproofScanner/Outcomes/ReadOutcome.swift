/// What can come of a read.
enum ReadOutcome: CaseIterable {
  case found, absent
  /// The phone is locked, or the item needs a prompt that cannot be shown.
  case refused
  /// The user turns a prompt down.
  case cancelled
  /// Any other failure. Code that treats `refused` otherwise than this has told it apart.
  case failed

  var status: String {
    switch self {
    case .found: "errSecSuccess"
    case .absent: "errSecItemNotFound"
    case .refused: "errSecInteractionNotAllowed"
    case .cancelled: "errSecUserCanceled"
    case .failed: "errSecInternalComponent"
    }
  }
}

/// How a call ends. Nil is a way in which it does not.
struct Ending: Hashable {
  var returned: Shapes?
  var thrown: Shapes?
  /// The arguments that it gives to its completion handler, as a tuple.
  var replied: Shapes?
  /// The status that a library keeps for the code to ask about.
  var kept: Shapes?

  /// What only this ending has, where that leaves a way to end.
  func without(_ other: Ending) -> Ending {
    func rest(_ own: Shapes?, _ shared: Shapes?) -> Shapes? {
      let all: Set<Shape> = (own?.all ?? []).subtracting(shared?.all ?? [])
      return all.isEmpty ? nil : Shapes(all: all, isTracked: true)
    }
    var result: Ending = self
    result.replied = rest(replied, other.replied) ?? replied
    let ways: [Shapes?] = [rest(returned, other.returned), rest(thrown, other.thrown)]
    if ways != [nil, nil] { (result.returned, result.thrown) = (ways[0], ways[1]) }
    return result
  }
}

/// How a call ends for each outcome of the read that it leads to.
typealias Endings = [ReadOutcome: Ending]

extension Access.Result {
  var endings: Endings {
    Dictionary(uniqueKeysWithValues: ReadOutcome.allCases.map { ($0, ending(for: $0)) })
  }

  private func ending(for outcome: ReadOutcome) -> Ending {
    let status: Shapes = Shapes(.status(outcome.status), isTracked: true)
    let value: Shapes = Shapes(outcome == .found ? .secret : .null, isTracked: true)
    let flag: Shapes = Shapes(.bool(outcome == .found), isTracked: true)
    let fails: Bool = outcome != .found && outcome != .absent
    switch self {
    case .status: return Ending(returned: status)
    case .optional: return Ending(returned: value, kept: status)
    case .flag: return Ending(returned: flag)
    case .optionalOrThrows: return fails ? Ending(thrown: status) : Ending(returned: value)
    case .flagOrThrows: return fails ? Ending(thrown: status) : Ending(returned: flag)
    case .throwing: return outcome == .found ? Ending(returned: value) : Ending(thrown: status)
    }
  }
}
