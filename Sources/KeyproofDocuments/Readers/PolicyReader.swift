import KeyproofCore
import KeyproofLanguage

extension Policy {
  package static func load(
    path: String, overrides: Overrides = Overrides()
  ) throws(DocumentError) -> Policy {
    try read(YAMLNode.load(path: path), overrides: overrides)
  }

  package static func parse(
    _ text: String, file: String, overrides: Overrides = Overrides()
  ) throws(DocumentError) -> Policy {
    try read(YAMLNode.parse(text, file: file), overrides: overrides)
  }

  /// The `transport` section is left for its own reader.
  package static func read(_ root: YAMLNode, overrides: Overrides = Overrides())
    throws(DocumentError) -> Policy
  {
    var reader: PolicyReader = try PolicyReader(root, overrides: overrides)
    return try reader.read()
  }

  /// For each question, how its target stands to its item; nil if it names no target.
  package static func reaches(for queries: [Query], in root: YAMLNode, overrides: Overrides)
    throws(DocumentError) -> [TargetReach?]
  {
    guard queries.contains(where: { $0.target != nil }) else { return queries.map { _ in nil } }
    var reader: PolicyReader = try PolicyReader(root, overrides: overrides)
    let policy: Policy = try reader.read()
    return queries.map { query in
      reader.targets?.each(in: policy).first { $0.target.name == query.target }?.reach(
        to: query.item)
    }
  }

  /// A policy that promises nothing must not pass `verify`.
  package func requireSomethingToCheck() throws(DocumentError) {
    guard requirements.isEmpty else { return }
    throw DocumentError(
      "the policy has nothing to check; give an item 'expect', or add 'properties', 'targets' or a promise under 'transport'",
      at: itemLocations.first ?? SourceLocation(file: file, line: 1, column: 1))
  }
}

private struct PolicyReader {
  private let top: YAMLMapping
  private let declared: ItemsReader
  private var claims: ClaimReader
  private var policy: Policy
  private var lines: [String: Int] = [:]

  private(set) var targets: TargetsReader?

  init(_ root: YAMLNode, overrides: Overrides) throws(DocumentError) {
    try Header.checkVersion(of: root)
    top = try YAMLMapping(
      root, "a policy",
      keys: Header.keys + ["owner", "expect", "targets", "properties", "accept", "transport"],
      hints: ["steps": "belongs in a scenario, which 'keyproof replay' runs; this must be a policy"]
    )
    policy = Policy(file: top.location.file)
    policy.circumstances = try Header.circumstances(
      in: top, defaults: policy.circumstances, overrides: overrides)
    policy.warnings = try Header.warnings(in: top, overrides: overrides)
    declared = try ItemsReader(top, releases: policy.circumstances.releases)
    claims = ClaimReader(items: declared.items, releases: policy.circumstances.releases)
  }

  mutating func read() throws(DocumentError) -> Policy {
    policy.items = declared.items
    policy.itemLocations = declared.locations
    policy.sources = declared.sources
    for user in declared.libraryItems { policy.libraryRequests[user.index] = user.request }
    if let node: YAMLNode = top["targets"] {
      let read: TargetsReader = try TargetsReader(node, claims: &claims, app: declared.entitlements)
      (policy.items, policy.copyCount) = (read.defaults.items, read.defaults.originals.count)
      policy.itemLocations += read.defaults.originals.map { declared.locations[$0] }
      (policy.contexts, targets) = (claims.table.names.contexts, read)
      policy.warnings += read.warnings
      let names: Names = policy.names()
      policy.targets = read.targets.map { $0.summary(names) }
    }
    policy.warnings += ([declared.entitlements] + (targets?.targets.map(\.entitlements) ?? []))
      .compactMap { $0?.warning }
    policy.owner = try claims.condition(top["owner"])
    policy.ownerLocation = top["owner"]?.location
    for section in top.entries {
      switch section.key {
      case "items": try readPromises()
      case "expect": try readSharedPromises(section)
      case "targets":
        for requirement in targets?.each(in: policy).flatMap(\.all) ?? [] { try add(requirement) }
      case "properties":
        for entry in try section.value.entries("properties as 'name: property' pairs") {
          try add(property(entry))
        }
      default: break
      }
    }
    for entry in try top["accept"]?.entries("'ID: reason' pairs") ?? [] {
      policy.waivers.append(try waiver(entry))
    }
    if declared.entitlements == nil { placeNamesakes(by: targets) }
    declared.libraryItems.addWarnings(to: &policy)
    policy.otherLibraryVersions = declared.libraryItems.otherVersions(of: policy.items)
    policy.contexts = claims.table.names.contexts
    return policy
  }

  /// Without the app's entitlements, only its targets can tell whether an item that names no group
  /// is the same row as one that does.
  private mutating func placeNamesakes(by targets: TargetsReader?) {
    let items: [Item] = policy.items
    let families: [Item.PrimaryKey: [ItemIndex]] = Dictionary(
      grouping: items.indices.filter { !items[$0].settings.kind.isAppData }
    ) {
      items[$0].keyInAnyGroup
    }
    for family: [ItemIndex] in families.values.sorted(by: { $0[0] < $1[0] }) {
      let homeless: [ItemIndex] = family.filter { items[$0].group == nil }
      let groups: [AccessGroup] = family.compactMap { items[$0].group }.map(AccessGroup.init)
      guard let first: ItemIndex = homeless.first, !groups.isEmpty else { continue }
      if let home: AccessGroup = homeless.lazy.compactMap({ targets?.access.home(of: $0) }).first {
        for index: ItemIndex in homeless {
          policy.items[index].group = (groups.first(where: home.matches) ?? home).text
        }
        continue
      }
      policy.warnings.append(
        Warning(
          kind: "unknown-group", id: items[first].name, location: policy.itemLocations[first],
          message: "\(items[first].name.cited) names no group, so it is one row with its "
            + "namesake in \(groups[0].text.cited) if that is the app's first group. Its promises "
            + "are checked both ways: give 'entitlements' or 'groups' to say which holds."))
    }
  }

  private mutating func add(_ requirement: Requirement) throws(DocumentError) {
    let id: String = requirement.id
    if let line: Int = lines.updateValue(requirement.location.line, forKey: id) {
      throw DocumentError(
        "\(id.cited) is promised twice; it is first on line \(line)", at: requirement.location)
    }
    guard !isValidityID(id) else {
      throw DocumentError("the id \(id.cited) is reserved for the item", at: requirement.location)
    }
    policy.requirements.append(requirement)
  }

  /// `ITEM/valid` is the result for an item that iOS refuses.
  private func isValidityID(_ id: String) -> Bool {
    id.hasSuffix("/valid") && claims.table.item(named: String(id.dropLast(6))) != nil
  }

  private mutating func readPromises() throws(DocumentError) {
    for case let (index, expect?) in declared.expectations.enumerated() {
      for requirement in try requirements(under: expect, of: index) { try add(requirement) }
    }
  }

  /// The top-level `expect`. A promise that an item also makes itself gets one result.
  private mutating func readSharedPromises(_ expect: YAMLNode.Entry) throws(DocumentError) {
    let covered: [ItemIndex] = policy.items.indices.filter {
      !policy.items[$0].settings.kind.isAppData
    }
    guard !covered.isEmpty else {
      throw DocumentError(
        "a top-level 'expect' covers only keychain items, and the policy has none",
        at: expect.keyLocation)
    }
    for index in covered {
      var own: [Requirement] = []
      if let entry: YAMLNode.Entry = declared.expectations[index] {
        own = try requirements(under: entry, of: index)
      }
      for shared in try requirements(under: expect, of: index, isShared: true)
      where !own.contains(where: { $0.id == shared.id }) {
        try add(shared)
      }
    }
  }

  private mutating func requirements(
    under expect: YAMLNode.Entry, of item: ItemIndex, isShared: Bool = false
  )
    throws(DocumentError) -> [Requirement]
  {
    guard !expect.value.isNull else {
      throw DocumentError(
        "'expect' has no value; give promises, or leave the key out", at: expect.keyLocation)
    }
    var requirements: [Requirement] = []
    for (promise, node) in try claims.promises(expect.value, of: item, isShared: isShared) {
      let text: String = try node.text("a promise").trimmed
      requirements.append(
        Requirement(
          id: "\(policy.items[item].name)/\(promise.key)/\(text)", item: item, kind: promise.key,
          location: node.location, claims: [.promise(promise, of: item)]))
    }
    return requirements
  }

  private mutating func property(_ entry: YAMLNode.Entry) throws(DocumentError) -> Requirement {
    try checkName(entry.key, at: entry.keyLocation)
    let fields: YAMLMapping = try YAMLMapping(
      entry.value, "a property",
      keys: ClaimReader.propertyKeys + ["for-any", "expect", "description"])
    var requirement: Requirement = Requirement(
      id: entry.key, item: nil, kind: "expect", location: entry.keyLocation, claims: [],
      origin: try fields["description"]?.text("a description").trimmed)
    if let node: YAMLNode = fields["for-any"] {
      let name: String = try node.text("a name for the item")
      try checkName(name, at: node.location)
      guard claims.table.item(named: name) == nil else {
        throw node.error("\(name.cited) is already an item; give 'for-any' another name")
      }
      claims.table.pushItem(named: name)
      requirement.anyItemName = name
    }
    defer { if fields["for-any"] != nil { claims.table.popItem() } }
    guard let expect: YAMLNode.Entry = fields.entry("expect") else {
      let property: Property = try claims.property(fields, at: entry.keyLocation)
      requirement.kind = property.mode.rawValue
      requirement.claims = [.property(property)]
      return requirement
    }
    if requirement.anyItemName == nil { try fields.forbid(["expect"], "here needs 'for-any'") }
    try fields.forbid(ClaimReader.modeKeys + ["after"], "cannot stand beside 'expect'")
    let selection: Condition = try claims.selection(fields["given"])
    let subject: ItemIndex = policy.items.count
    requirement.claims = try claims.promises(expect.value, of: subject).map {
      .promise($0.promise, of: subject, selection: selection)
    }
    guard !requirement.claims.isEmpty else {
      throw DocumentError("'expect' holds no promise", at: expect.keyLocation)
    }
    return requirement
  }

  /// Its id may name nothing: `verify` warns of that, once it knows every result.
  private func waiver(_ entry: YAMLNode.Entry) throws(DocumentError) -> Waiver {
    let reason: String = entry.value.isNull ? "" : try entry.value.text("a reason").trimmed
    guard !reason.isEmpty else {
      throw DocumentError("give the reason why this result is accepted", at: entry.keyLocation)
    }
    return Waiver(id: entry.key, reason: reason, location: entry.keyLocation)
  }
}
