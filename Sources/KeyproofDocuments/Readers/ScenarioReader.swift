import KeyproofLanguage

extension Scenario {
  package static func load(
    path: String, overrides: Overrides = Overrides()
  ) throws(DocumentError) -> Scenario {
    try read(YAMLNode.load(path: path), overrides: overrides)
  }

  package static func parse(
    _ text: String, file: String, overrides: Overrides = Overrides()
  ) throws(DocumentError) -> Scenario {
    try read(YAMLNode.parse(text, file: file), overrides: overrides)
  }

  /// `otherKeys` are top-level sections that the caller reads itself.
  package static func read(
    _ root: YAMLNode, overrides: Overrides = Overrides(), otherKeys: [String] = []
  ) throws(DocumentError) -> Scenario {
    try Header.checkVersion(of: root)
    let misplaced: String = "belongs in a policy, which 'keyproof verify' checks"
    let top: YAMLMapping = try YAMLMapping(
      root, "a scenario",
      keys: Header.keys + ["title", "source", "device", "contexts", "steps", "violates"]
        + otherKeys,
      hints: [
        "properties": misplaced, "targets": misplaced, "accept": misplaced, "expect": misplaced,
      ])
    var scenario: Scenario = Scenario(file: root.location.file)
    scenario.title = try top["title"]?.text("a title")
    scenario.source = try top["source"]?.text("a source")
    scenario.circumstances = try Header.circumstances(
      in: top, defaults: scenario.circumstances, overrides: overrides)
    scenario.warnings = try Header.warnings(in: top, overrides: overrides)
    if let node: YAMLNode = top["device"] { scenario.setup = try setup(node) }
    let declared: ItemsReader = try ItemsReader(
      top, releases: scenario.circumstances.releases, isScenario: true)
    for case let expect? in declared.expectations {
      throw DocumentError("'expect' \(misplaced)", at: expect.keyLocation)
    }
    scenario.items = declared.items

    var claims: ClaimReader = ClaimReader(
      items: declared.items, releases: scenario.circumstances.releases)
    for node in try top["contexts"]?.list(of: "names") ?? [] {
      let name: String = try node.text("a context's name")
      try checkName(name, at: node.location)
      _ = claims.table.context(named: name)
    }
    let steps: [ClaimReader.WrittenStep] = try claims.steps(top["steps"]?.list(of: "steps") ?? [])
    scenario.steps = steps.map(\.scripted)
    scenario.stepLocations = steps.map(\.location)
    if let node: YAMLNode = top["violates"] {
      scenario.violation = try violation(node, claims: &claims)
    } else if steps.isEmpty {
      throw DocumentError("the scenario has no 'steps'", at: (top["steps"] ?? root).location)
    }
    scenario.contexts = claims.table.names.contexts
    return scenario
  }

  private static func setup(_ node: YAMLNode) throws(DocumentError) -> DeviceSetup {
    let fields: YAMLMapping = try YAMLMapping(node, "the device", keys: ["passcode", "biometry"])
    return DeviceSetup(
      hasPasscode: try fields["passcode"]?.boolean() ?? true,
      biometry: try fields["biometry"]?
        .choice("biometry", among: DeviceSetup.Biometry.allCases, by: \.rawValue) ?? .enrolled)
  }

  private static func violation(
    _ node: YAMLNode, claims: inout ClaimReader
  ) throws(DocumentError) -> Violation {
    let fields: YAMLMapping = try YAMLMapping(
      node, "the broken promise",
      keys: ["id", "owner", "policy", "item", "reaction", "spares", "target"]
        + ClaimReader.promiseKeys + ClaimReader.propertyKeys)
    var violation: Violation = Violation(
      id: try fields.required("id").text("an id"), claim: try claim(fields, claims: &claims),
      owner: try claims.condition(fields["owner"]), policy: try fields["policy"]?.text("a path"))
    violation.target = try fields["target"]?.text("a target's name")
    return violation
  }

  private static func claim(
    _ fields: YAMLMapping, claims: inout ClaimReader
  ) throws(DocumentError) -> Claim {
    if let node: YAMLNode = fields["reaction"] {
      try fields.forbid(
        ["item", "after"] + ClaimReader.promiseKeys + ClaimReader.modeKeys,
        "cannot stand beside 'reaction'")
      let steps: [ScriptedStep] = try claims.claimSteps([node]).map {
        ScriptedStep($0.step, expecting: $0.expected ?? ($0.step.isCall ? .anything : nil))
      }
      var reaction: Reaction = Reaction(
        steps, given: try claims.condition(fields["given"]), sparing: nil)
      if let spared: YAMLNode = fields["spares"] { reaction.spared = try claims.item(spared) }
      return .reaction(reaction)
    }
    try fields.forbid(["spares"], "needs 'reaction' beside it")
    guard let item: YAMLNode = fields["item"] else {
      try fields.forbid(ClaimReader.promiseKeys, "needs 'item' beside it")
      return .property(try claims.property(fields, at: fields.location))
    }
    try fields.forbid(ClaimReader.modeKeys + ["after"], "cannot stand beside 'item'")
    let subject: ItemIndex = try claims.item(item)
    var promises: [Promise] = []
    for entry in fields.entries where ClaimReader.promiseKeys.contains(entry.key) {
      for node in try claims.values(of: entry) {
        promises.append(try claims.promise(entry.key, node, of: subject))
      }
    }
    guard promises.count == 1 else {
      throw item.error("'violates' must hold one promise of this item, not \(promises.count)")
    }
    return .promise(promises[0], of: subject, selection: try claims.selection(fields["given"]))
  }
}
