import KeyproofLanguage

/// The names that a question can use: the policy's, whose case matters, and keyproof's own.
struct NameMeanings {
  private var declared: [String: [Meaning]] = [:]
  /// The same, with a space for each hyphen and underscore.
  private var spaced: [String: [Meaning]] = [:]

  init(items: [String], targets: [String]) {
    let all: [(String, Meaning)] =
      items.enumerated().map { ($1, .item($0)) } + targets.map { ($0, .targets([$0])) }
    for (name, meaning) in all {
      declared[name, default: []].append(meaning)
      spaced[Self.spaced(name), default: []].append(meaning)
    }
  }

  func meanings(of text: String) -> [Meaning] {
    let own: Circumstance? = Self.own[text.lowercased()]
    return (declared[text] ?? spaced[text] ?? []) + (own.map { [.circumstance($0)] } ?? [])
  }

  private static func spaced(_ name: String) -> String {
    String(name.map { $0 == "-" || $0 == "_" ? " " : $0 })
  }

  /// Those that are no ordinary word, in lower case. The phrases have the others.
  private static let own: [String: Circumstance] = {
    var table: [String: Circumstance] = [:]
    for word: DeviceWord in DeviceWord.allCases where word.name != word.name.lowercased() {
      table[word.name.lowercased()] = Circumstance(state: .device(word), isFormal: true)
    }
    for state: NamedState in NamedState.allCases where state.name.contains("-") {
      table[state.name] = Circumstance(state: state.condition, isFormal: true)
    }
    for kind: Step.Kind in Step.Kind.allCases {
      guard case .none(let step) = kind.definition.operand, step.verb.contains("-") else {
        continue
      }
      table[step.verb] = .event(step)
    }
    for event: NamedEvent in NamedEvent.allCases {
      table[event.name] = Circumstance().happening(as: event.steps)
    }
    for thief: Adversary in Adversary.allCases where thief.name.contains("-") {
      table[thief.name] = .adversary([thief])
      table[spaced(thief.name)] = .adversary([thief])
    }
    return table
  }()
}
