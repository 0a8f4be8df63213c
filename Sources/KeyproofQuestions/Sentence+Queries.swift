import KeyproofCore
import KeyproofLanguage

extension Sentence {
  /// A form, and whether the verb turns it into its opposite.
  private typealias Asked = (form: Query.Form, isOpposite: Bool)

  private static let tooMuch: Misreading = Misreading("it asks about two things at once")

  /// One for each reading.
  func queries() throws(Misreading) -> [Query] {
    guard clauses.count == 1 || !clauses.contains(where: \.circumstance.standsAlone) else {
      throw Self.tooMuch
    }
    var found: [Query] = []
    for choice: [Clause] in try choices() {
      found += try forms(about: choice).map {
        Query(item: item, form: $0.form, isNegated: $0.isOpposite != isNegated)
      }
    }
    if found.contains(where: { $0.form == .who && $0.isNegated }) {
      throw Misreading("it asks who cannot; ask who can")
    }
    return found
  }

  /// The clauses, once for each side of each "or".
  private func choices() throws(Misreading) -> [[Clause]] {
    var groups: [[Clause]] = []
    for var clause: Clause in clauses {
      guard clause.links.contains(.or) else {
        groups.append([clause])
        continue
      }
      guard let other: Clause = groups.last?.first else { throw Self.tooMuch }
      if clause.links.isDisjoint(with: [.when, .after]) { clause.links = other.links }
      groups[groups.count - 1].append(clause)
    }
    return try groups.combinations()
  }

  /// The verbs, without those that only support another, as "stay" does in "stay readable".
  private var mainVerbs: Set<Meaning.Verb> {
    var main: Set<Meaning.Verb> = verbs.subtracting([.use])
    if !main.isDisjoint(with: [.read, .write, .keepValue, .contain, .protect]) {
      main.remove(.survive)
    }
    if main.contains(.protect) { main.remove(.read) }
    return main
  }

  private func forms(about all: [Clause]) throws(Misreading) -> [Asked] {
    let main: Set<Meaning.Verb> = mainVerbs
    let isAboutReading: Bool = main.isSubset(of: [.read, .protect])
    let isAboutOwner: Bool = !isAboutReading || asksWhatHappens
    let clauses: [Clause] = all.removing { $0.circumstance.mayBeOwner && isAboutOwner }
    if asksWho || clauses.contains(where: \.circumstance.namesAdversary) {
      guard isAboutReading else { throw Misreading("of adversaries, ask only who can read") }
      return [(try adversaries(clauses), main == [.protect])]
    }
    if let copied: [Asked] = try copies(clauses) { return copied }
    let hasState: Bool = clauses.allSatisfy { $0.circumstance.state != nil }
    guard
      main.count < 2
        || main.isSubset(of: [.read, .write, .change]) && (saysCan || !main.contains(.change))
    else { throw Self.tooMuch }
    var found: [Asked] = []
    for verb: Meaning.Verb in [
      .read, .write, .change, .remove, .lose, .survive, .keepValue, .contain, .protect,
    ]
    where main.contains(verb) {
      switch verb {
      case .read, .use: found += try attempts(.read, clauses)
      case .write
      where isWritePassive && !saysCan && !hasState && targets == nil && restriction == nil:
        found += try histories(clauses).map { (.survives($0), false) }
      case .write, .add: found += try attempts(.write, clauses)
      case .change where saysCan || targets != nil || restriction != nil:
        found += try attempts(.write, clauses)
      case .change: found += try histories(clauses).map { (.keeps($0), true) }
      case .remove where saysCan || targets != nil || restriction != nil:
        found += try attempts(.delete, clauses)
        if !hasState { found += ((try? histories(clauses)) ?? []).map { (.survives($0), true) } }
      case .remove, .lose: found += try histories(clauses).map { (.survives($0), true) }
      case .survive: found += try histories(clauses).map { (.survives($0), false) }
      case .contain where clauses.contains(where: \.circumstance.arrives):
        found += try histories(clauses).map { (.survives($0), false) }
      case .contain: throw Misreading("it names no backup, nor iCloud")
      case .keepValue: found += try histories(clauses).map { (.keeps($0), false) }
      case .protect where clauses.isEmpty && targets == nil:
        found.append((.by(Adversary.allCases), true))
      case .protect:
        if !hasState { found += ((try? histories(clauses)) ?? []).map { (.survives($0), false) } }
        found += try attempts(.read, clauses).map { ($0.form, !$0.isOpposite) }
        if hasState, let thieves: Query.Form = try? adversaries(clauses) {
          found.append((thieves, true))
        }
      }
    }
    return main.isEmpty ? try formsWithoutVerb(clauses) : found
  }

  private func formsWithoutVerb(_ clauses: [Clause]) throws(Misreading) -> [Asked] {
    // "Is it restored" and "does it move to a new phone" have their verb in the clause.
    let arrives: Bool = clauses.contains { $0.circumstance.arrives && !$0.links.contains(.after) }
    let isUsed: Bool = verbs.contains(.use) && (saysCan && !asksWhatHappens || !arrives)
    if restriction != nil || targets != nil || isUsed && !asksWhatHappens {
      return try attempts(.read, clauses)
    }
    guard !clauses.isEmpty else {
      throw Misreading("it does not say what is asked: reading, writing or surviving, say")
    }
    // "Token, phone locked" is about reading, and "token after a reinstall" about surviving.
    if !asksWhatHappens && !saysThere && Timeline(clauses, isAboutSurvival: false).condition != nil
    {
      return try attempts(.read, clauses)
    }
    return try histories(clauses).map { (.survives($0), false) }
  }

  private func adversaries(_ clauses: [Clause]) throws(Misreading) -> Query.Form {
    let narrowings: [Narrowing<Adversary>] = clauses.compactMap(\.circumstance.adversaries)
    let thieves: [Adversary] = Narrowing.common(to: narrowings, among: Adversary.allCases)
    guard targets == nil, restriction == nil, !saysOnly, narrowings.count == clauses.count,
      !clauses.contains(where: \.isNegated), !thieves.isEmpty
    else { throw Misreading("no adversary of the model fits all that it says") }
    return asksWho && thieves == Adversary.allCases ? .who : .by(thieves)
  }

  /// Nil unless the question is about a backup or iCloud as such.
  private func copies(_ clauses: [Clause]) throws(Misreading) -> [Asked]? {
    let ways: [Narrowing<MoveRoute>] = clauses.compactMap(\.circumstance.routes)
    guard !ways.isEmpty, ways.count == clauses.count, targets == nil, restriction == nil, !saysOnly
    else { return nil }
    let (routes, main): ([MoveRoute], Set<Meaning.Verb>) = (
      Narrowing.common(to: ways, among: MoveRoute.all), mainVerbs
    )
    let staysPut: Bool = !clauses.contains(where: \.circumstance.arrives)
    let isAfter: Bool = clauses.contains { $0.links.contains(.after) }
    if staysPut, !isAfter, !clauses[0].links.contains(.when), main == [.read] || main == [.protect],
      clauses.allSatisfy({ $0.circumstance.adversaries != nil })
    {
      return [(try adversaries(clauses), main == [.protect])]
    }
    let isStored: Bool = main.isSubset(of: saysCan && isAfter ? [.contain] : [.contain, .write])
    guard isStored, staysPut || routes == [.cloud], !routes.isEmpty,
      !(isAfter && main.isEmpty && saysCan)
    else { return nil }
    return routes.map { $0.backupKind.map(Query.Form.inBackup) ?? .inCloud }.uniqued()
      .map { ($0, false) }
  }

  private func attempts(_ access: Query.Access, _ clauses: [Clause]) throws(Misreading) -> [Asked] {
    let timeline: Timeline = Timeline(clauses, isAboutSurvival: false)
    var moments: [Query.Moment] = []
    if var condition: Condition = timeline.condition {
      if saysOnly {
        guard !clauses.isEmpty else { throw Misreading("it does not say what is required") }
        condition = condition.negated
      }
      // Whoever names only a setting of the phone is not asking about a locked one.
      let isInFront: Bool =
        targets == nil && !clauses.isEmpty
        && clauses.allSatisfy { $0.circumstance.stage == .setting && !$0.circumstance.isFormal }
        && !condition.atoms.contains(.device(.foreground))
      if isInFront { condition = Condition.device(.foreground).joined(with: condition) }
      if clauses.isEmpty && targets == nil && restriction != nil {
        condition = NamedState.inUse.condition
      }
      moments = [.when(condition)]
    } else {
      guard !saysOnly else { throw Misreading("'only' goes with a state") }
      moments = try timeline.histories().map(Query.Moment.after)
    }
    let callers: [String?] = targets ?? [nil]
    return callers.flatMap { target in
      moments.map {
        (.attempt(Query.Attempt(access, by: target, without: restriction, $0)), saysOnly)
      }
    }
  }

  private func histories(_ clauses: [Clause]) throws(Misreading) -> [[ScriptedStep]] {
    guard targets == nil, restriction == nil, !saysOnly else { throw Self.tooMuch }
    return try Timeline(clauses, isAboutSurvival: true).histories()
  }
}

extension [Clause] {
  /// The links of a clause that goes pass to the next.
  fileprivate func removing(where goes: (Clause) -> Bool) -> [Clause] {
    var (kept, links): ([Clause], Set<Meaning.Link>) = ([], [])
    for var clause: Clause in self {
      clause.links.formUnion(links)
      links = goes(clause) ? clause.links : []
      if !goes(clause) { kept.append(clause) }
    }
    return kept
  }
}

extension Array where Element: Collection {
  /// Each way to pick one from every element.
  func combinations() throws(Misreading) -> [[Element.Element]] {
    var all: [[Element.Element]] = [[]]
    for choices: Element in self {
      all = all.flatMap { start in choices.map { start + [$0] } }
      guard all.count <= 4 * Question.mostReadings else { throw Question.tooManyReadings }
    }
    return all
  }
}
