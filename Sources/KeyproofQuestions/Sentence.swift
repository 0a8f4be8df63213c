import KeyproofCore
import KeyproofLanguage

/// Why some meanings make no question.
struct Misreading: Error {
  let reason: String

  init(_ reason: String) { self.reason = reason }
}

/// A circumstance, with the words that lead up to it.
struct Clause {
  var circumstance: Circumstance
  var links: Set<Meaning.Link>
  var isNegated: Bool = false

  /// It goes on from the clause before, with a comma or "and".
  var isListed: Bool { !links.isEmpty && links.isSubset(of: [.and, .comma]) }
}

/// The meanings of a question, sorted into its parts.
struct Sentence {
  private(set) var item: ItemIndex = 0
  /// Nil if the app itself makes the call.
  private(set) var targets: [String]?
  private(set) var verbs: Set<Meaning.Verb> = []
  private(set) var clauses: [Clause] = []
  private(set) var restriction: Query.Restriction?
  private(set) var isNegated: Bool = false
  private(set) var saysCan: Bool = false
  private(set) var saysThere: Bool = false
  /// As in "is it still set".
  private(set) var isWritePassive: Bool = false
  private(set) var saysOnly: Bool = false
  private(set) var asksWho: Bool = false
  private(set) var asksWhatHappens: Bool = false

  let meanings: [Meaning]
  /// The links since the last clause or verb.
  private(set) var links: Set<Meaning.Link> = []
  private(set) var isDenying: Bool = false
  /// Verbs in a clause such as "when reading it", with the place that they would have as a step.
  private var sideVerbs: [(verb: Meaning.Verb, links: Set<Meaning.Link>, position: Int)] = []

  init(_ meanings: [Meaning], about policy: Policy) throws(Misreading) {
    self.meanings = meanings
    let items: [ItemIndex] = meanings.compactMap {
      if case .item(let item) = $0 { item } else { nil }
    }
    guard items.uniqued().count == 1 else {
      throw Misreading(items.isEmpty ? "it names no item of the policy" : "it names several items")
    }
    item = items[0]
    for position: Int in meanings.indices { try take(at: position, policy) }
    if isDenying { throw Misreading("it does not say what 'not' denies") }
    guard links.isSubset(of: clauses.isEmpty ? [.comma] : [.comma, .after, .then]) else {
      throw Misreading("it ends in the middle of a clause")
    }
    try placeSideVerbs()
  }

  private mutating func take(at position: Int, _ policy: Policy) throws(Misreading) {
    try checkPlace(of: position)
    switch meanings[position] {
    case .implied, .speaker, .item, .it, .onThisPhone, .onNewPhone: break
    case .onlyFor(let fits, let reason):
      guard fits(policy.items[item].settings) else { throw Misreading(reason) }
    case .but: links.insert(.and)
    case .unknown: throw Misreading("it has an unknown word")
    case .unmodelled(let advice): throw Misreading(advice)
    case .targets(let names): try narrowTargets(to: names)
    case .targetsOfType(let types, let word):
      let typed: [TargetSummary] = policy.targets.filter { $0.type.map(types.contains) ?? false }
      let untyped: [TargetSummary] = policy.targets.filter {
        $0.type == nil && (word.isEmpty || typed.isEmpty && $0.name.lowercased().contains(word))
      }
      try narrowTargets(to: (typed + untyped).map(\.name))
    case .link(let link):
      if isDenying { throw Misreading("it does not say what 'not' denies") }
      links.insert(link)
    case .can: saysCan = true
    case .there: saysThere = true
    case .whatHappens: asksWhatHappens = true
    case .who: asksWho = asksWho || !followsNoun(position)
    // A question that opens with "doesn't" is denied as a whole.
    case .not where meanings[..<position].allSatisfy(\.isCan): isNegated.toggle()
    case .not, .lacking: isDenying.toggle()
    case .opposite: isNegated.toggle()
    case .only: saysOnly = true
    case .without(let new):
      guard restriction ?? new == new else { throw Misreading("it has two ways to authenticate") }
      endMainPart()
      restriction = new
    case .verb(.use):
      verbs.insert(.use)
      links.subtract([.and, .then])
      if links.isSubset(of: [.comma]) { endMainPart() }
    case .verb(let verb):
      if let step: Step = sequel(verb, at: position) { return try take(.event(step)) }
      if [.write, .add].contains(verb), namesItem(among: meanings[..<position].reversed()) {
        isWritePassive = true
      }
      take(verb == .add ? .write : verb)
    case .circumstance(var circumstance):
      // "Can an administrator clear the passcode and read it" is about them, and not the app.
      if circumstance.event == [ScriptedStep(.mdmClearPasscode)],
        meanings.prefix(2).contains(where: \.isCan), verbs.isEmpty, clauses.isEmpty, links.isEmpty
      {
        circumstance.namesAdversary = true
      }
      let deed: Circumstance? = meanings.dropFirst(position + 1).first?.circumstance
      circumstance.mayBeOwner =
        circumstance.mayBeOwner && (deed?.event != nil || deed?.arrives == true)
      try take(circumstance)
    }
  }

  /// The step that a verb with no object of its own stands for, as in "and sets a new one".
  func sequel(_ verb: Meaning.Verb, at position: Int) -> Step? {
    let isOfItem: Bool = [position - 1, position + 1].filter(meanings.indices.contains).contains {
      if case .item = meanings[$0] { true } else { false }
    }
    guard !links.isDisjoint(with: [.and, .then]), !isOfItem, !isDenying,
      let last: Step = clauses.last?.circumstance.event?.last?.step
    else { return nil }
    let opposites: [Step: (verb: Meaning.Verb, step: Step)] = [
      .removePasscode: (.add, .setPasscode), .mdmClearPasscode: (.add, .setPasscode),
      .setPasscode: (.remove, .removePasscode), .changePasscode: (.remove, .removePasscode),
      .enroll: (.remove, .unenroll), .unenroll: (.add, .enroll), .unenrollAll: (.add, .enroll),
    ]
    return opposites[last].flatMap { $0.verb == verb ? $0.step : nil }
  }

  /// As in "a user who ...", where "who" asks nothing.
  private func followsNoun(_ position: Int) -> Bool {
    switch meanings[..<position].last {
    case .implied?, .circumstance?: true
    default: false
    }
  }

  private mutating func narrowTargets(to names: [String]) throws(Misreading) {
    let isAnother: Bool = targets != nil && !links.isDisjoint(with: [.and, .or])
    targets =
      isAnother ? ((targets ?? []) + names).uniqued() : names.filter((targets ?? names).contains)
    if isAnother { links = [] }
    if names.isEmpty || targets == [] { throw Misreading("the policy has no such target") }
  }

  private mutating func take(_ verb: Meaning.Verb) {
    let continues: Bool =
      sideVerbs.last?.position == clauses.count && !links.isDisjoint(with: [.and, .then])
    guard continues || !links.isDisjoint(with: [.when, .after]) else {
      verbs.insert(verb)
      return endMainPart()
    }
    sideVerbs.append((verb, links, clauses.count))
    endMainPart()
  }

  private mutating func endMainPart() {
    if isDenying { isNegated.toggle() }
    (isDenying, links) = (false, [])
  }

  private mutating func take(_ circumstance: Circumstance) throws(Misreading) {
    // In "is it not backed up" and "can't a thief read it", the whole question is denied.
    let isMain: Bool =
      verbs.isSubset(of: [.use]) && links.isSubset(of: [.comma]) && circumstance.state == nil
      && (circumstance.routes != nil || circumstance.namesAdversary) && clauses.isEmpty
    if isMain { endMainPart() }
    guard !isDenying || circumstance.state != nil else {
      throw Misreading("it denies something that is no state")
    }
    clauses.append(Clause(circumstance: circumstance, links: links, isNegated: isDenying))
    (isDenying, links) = (false, [])
  }

  /// A side verb is what is asked if nothing else is, and otherwise a call among the steps.
  private mutating func placeSideVerbs() throws(Misreading) {
    guard !sideVerbs.isEmpty else { return }
    let isAsked: Bool =
      verbs.isSubset(of: [.use]) && !asksWhatHappens && !sideVerbs[0].links.contains(.after)
      && (verbs == [.use] || clauses.isEmpty
        || sideVerbs.allSatisfy { [.read, .write].contains($0.verb) })
    if isAsked {
      verbs.formUnion(sideVerbs.map(\.verb))
      return
    }
    // After another clause, "it" may stand for the passcode or the app.
    guard sideVerbs.allSatisfy({ $0.position == 0 }), !isNegated || verbs == [.lose],
      clauses.allSatisfy({
        $0.circumstance.state == nil && $0.circumstance.routes == nil || $0.links.contains(.then)
      })
    else { throw Misreading("it asks about two things at once") }
    for (verb, links, _) in sideVerbs.reversed() {
      let call: ItemCall? =
        verb == .remove ? .delete : [.write, .change].contains(verb) ? .write : nil
      guard let call: ItemCall else { throw Misreading("it asks about two things at once") }
      clauses.insert(Clause(circumstance: .event(.call(call, item)), links: links), at: 0)
    }
  }
}
