import KeyproofCore
import KeyproofLanguage

/// Reads conditions, steps, promises and properties over a document's items.
struct ClaimReader {
  static let promiseKeys: [String] = Promise.Kind.allCases.map(\.key)
  static let modeKeys: [String] = Property.Mode.allCases.map(\.rawValue)
  static let propertyKeys: [String] = modeKeys + ["given", "after"]

  /// A step, and how to find its place should an error need it.
  struct WrittenStep {
    var scripted: ScriptedStep
    var node: YAMLNode
    var start: Int

    var location: SourceLocation { node.location(afterScalars: start) }
  }

  private(set) var items: [Item]
  let releases: ClosedRange<Release>
  var table: NameTable

  init(items: [Item], releases: ClosedRange<Release>) {
    self.items = items
    self.releases = releases
    table = NameTable(Names(items: items.map(\.name), contexts: items.keptContextNames))
  }

  /// Adds an item that the document implies.
  mutating func append(_ item: Item) {
    items.append(item)
    table.pushItem(named: item.name)
  }

  /// True if there is no node.
  func condition(_ node: YAMLNode?) throws(DocumentError) -> Condition {
    try node?.parsed("a condition") { text throws(ParseError) in
      try Condition(parsing: text, table: table)
    } ?? .constant(true)
  }

  /// The `given` that picks the settings for which promises are made.
  func selection(_ node: YAMLNode?) throws(DocumentError) -> Condition {
    guard let node: YAMLNode = node else { return .constant(true) }
    let selection: Condition = try condition(node)
    for atom in selection.atoms {
      switch atom {
      case .setting, .constant: continue
      case .device, .assumed, .item, .status, .not, .and, .or, .implies, .iff:
        throw node.error(
          "beside promises, 'given' may ask only about settings (class, kind, has, hasACL, "
            + "synchronizable), not \(atom.text(table.names).cited)")
      }
    }
    return selection
  }

  func item(_ node: YAMLNode) throws(DocumentError) -> ItemIndex {
    let name: String = try node.text("an item's name")
    guard let item: ItemIndex = table.item(named: name) else {
      throw node.error(table.unknownItemMessage(name))
    }
    return item
  }

  mutating func steps(_ nodes: [YAMLNode]) throws(DocumentError) -> [WrittenStep] {
    var steps: [WrittenStep] = []
    for node in nodes {
      let chain: [(step: ScriptedStep, start: Int)] = try node.parsed("a step") {
        text throws(ParseError) in try table.steps(parsing: text)
      }
      steps += chain.map { WrittenStep(scripted: $0.step, node: node, start: $0.start) }
    }
    for written in steps {
      if let fault: String = written.scripted.step.misfit(among: items, table.names) {
        throw DocumentError(fault, at: written.location)
      }
      guard let policy: AuthenticationPolicy = written.scripted.step.policy else { continue }
      try releases.require(policy.since, for: "the policy '\(policy.name)'", at: written.location)
    }

    return steps
  }

  /// Steps inside a claim, which start from any state and so cannot count on earlier ones.
  mutating func claimSteps(_ nodes: [YAMLNode]) throws(DocumentError) -> [ScriptedStep] {
    let steps: [WrittenStep] = try steps(nodes)
    if let (position, reason) = steps.map(\.scripted).faultInClaim {
      throw DocumentError(reason, at: steps[position].location)
    }
    return steps.map(\.scripted)
  }

  /// The promises under an `expect`, in the file's order. One that `isShared` with other items does
  /// not make an item need itself.
  mutating func promises(
    _ expect: YAMLNode, of subject: ItemIndex, isShared: Bool = false
  ) throws(DocumentError) -> [(promise: Promise, node: YAMLNode)] {
    var promises: [(promise: Promise, node: YAMLNode)] = []
    for entry in try YAMLMapping(expect, "promises", keys: Self.promiseKeys).entries {
      for node in try values(of: entry) {
        if isShared, entry.key == "needs",
          items[try item(node)].primaryKey == items[subject].primaryKey
        {
          continue
        }
        promises.append((try promise(entry.key, node, of: subject), node))
      }
    }
    return promises
  }

  func values(of entry: YAMLNode.Entry) throws(DocumentError) -> [YAMLNode] {
    if entry.value.isNull, entry.key != "needs" || (try? item(entry.value)) == nil {
      throw DocumentError(
        "'\(entry.key)' has no value; give one, or leave the key out", at: entry.keyLocation)
    }
    return try entry.value.list(of: "a promise")
  }

  mutating func promise(
    _ key: String, _ node: YAMLNode, of subject: ItemIndex
  ) throws(DocumentError) -> Promise {
    switch Promise.Kind(rawValue: key) {
    case nil: throw node.error(unknownMessage("promise", key, among: Self.promiseKeys))
    case .readable: .readable(try condition(node))
    case .silent: .silent(try condition(node))
    case .unreadable: .unreadable(try condition(node))
    case .writable: .writable(try condition(node))
    case .survives: .survives(try claimSteps([node]))
    case .keeps: .keeps(try claimSteps([node]))
    case .lostBy: .lostBy(try claimSteps([node]))
    case .erasedBy: .erasedBy(try erasingSteps(node))
    case .safeFrom: .safeFrom(try node.parsed("an adversary", by: Adversary.init(parsing:)))
    case .needs: .needs(try partner(node, of: subject))
    }
  }

  /// After a theft the owner takes no step, so their backups could not bring the secret back.
  private mutating func erasingSteps(_ node: YAMLNode) throws(DocumentError) -> [ScriptedStep] {
    let steps: [ScriptedStep] = try claimSteps([node])
    guard !steps.contains(where: \.step.isTheft) else {
      throw node.error("'erased-by' cannot follow a theft; use 'safe-from' for what a thief gets")
    }
    return steps
  }

  private func partner(_ node: YAMLNode, of subject: ItemIndex) throws(DocumentError) -> ItemIndex {
    let other: ItemIndex = try item(node)
    guard other != subject else { throw node.error("an item cannot need itself") }
    if max(other, subject) < items.count, items[other].primaryKey == items[subject].primaryKey {
      throw node.error(
        "\(items[subject].name.cited) cannot need \(items[other].name.cited): they are one row")
    }
    return other
  }

  /// `place` is where to report that the property claims nothing.
  mutating func property(
    _ fields: YAMLMapping, at place: SourceLocation
  ) throws(DocumentError) -> Property {
    let modes: [YAMLNode.Entry] = fields.entries.filter { Self.modeKeys.contains($0.key) }
    guard modes.count <= 1 else {
      throw DocumentError(
        "'\(modes[1].key)' cannot stand beside '\(modes[0].key)'; write two properties",
        at: modes[1].keyLocation)
    }
    let property: Property = Property(
      modes.first.flatMap { Property.Mode(rawValue: $0.key) } ?? .always,
      try condition(modes.first?.value), given: try condition(fields["given"]),
      after: try claimSteps(fields["after"]?.list(of: "steps") ?? []))
    guard !modes.isEmpty || property.after.last?.expected != nil else {
      throw DocumentError(
        "a property needs 'always', 'never' or 'possible', or an 'after' that ends in a call "
          + "with '-> OUTCOME'", at: place)
    }
    return property
  }
}
