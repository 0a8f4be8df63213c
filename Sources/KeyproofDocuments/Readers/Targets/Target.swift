import KeyproofCore
import KeyproofLanguage

/// An entry under `targets`. Its items are those that the policy declares.
struct Target {
  /// An entry under `reads` or `writes`.
  struct Use {
    var item: ItemIndex
    var isWrite: Bool
    var location: SourceLocation
  }

  /// An entry under `if-unreadable` or `if-absent`.
  struct Response {
    var item: ItemIndex
    var isOnlyIfAbsent: Bool
    var steps: [Step]
    var location: SourceLocation
  }

  private static let keys: [String] = [
    "type", "runs", "prompts", "reads", "writes", "if-unreadable", "if-absent", "entitlements",
    "groups", "associated-domains", "part-of",
  ]

  let name: String
  let type: TargetType?
  /// Its `runs`.
  let ownGuard: Condition?
  let mayPrompt: Bool
  /// Its `part-of`: the target whose bundle it runs in.
  let host: YAMLNode?
  private(set) var uses: [Use] = []
  private(set) var responses: [Response] = []
  private(set) var entitlements: Entitlements?

  init(_ entry: YAMLNode.Entry, claims: inout ClaimReader) throws(DocumentError) {
    try checkName(entry.key, at: entry.keyLocation)
    let fields: YAMLMapping = try YAMLMapping(entry.value, "a target", keys: Self.keys)
    (name, host) = (entry.key, fields["part-of"])
    type = try Self.type(fields["type"])
    ownGuard = fields["runs"] == nil ? nil : try claims.condition(fields["runs"])
    mayPrompt = try fields["prompts"]?.boolean() ?? type?.mayPrompt ?? true
    if let type: TargetType, mayPrompt && !type.mayPrompt {
      try fields.forbid(["prompts"], "cannot be true: a target of type '\(type.name)' shows none")
    }
    for field in fields.entries where field.key == "reads" || field.key == "writes" {
      for node in try field.value.list(of: "items") {
        uses.append(
          Use(item: try claims.item(node), isWrite: field.key == "writes", location: node.location))
      }
    }
    for field in fields.entries where field.key == "if-unreadable" || field.key == "if-absent" {
      let entries: [YAMLNode.Entry] = try field.value.entries("'ITEM: STEPS' pairs")
      guard !entries.isEmpty else {
        throw DocumentError(
          "'\(field.key)' names no item; write 'ITEM: STEPS' under it\(claims.itemChoices)",
          at: field.keyLocation)
      }
      for reaction in entries {
        responses.append(
          try Response(reaction, isOnlyIfAbsent: field.key == "if-absent", claims: &claims))
      }
    }
    entitlements = try Entitlements.given(in: fields)
  }

  /// The states in which it runs.
  var runs: Condition { type?.states(guardedBy: ownGuard) ?? ownGuard ?? .constant(true) }

  func summary(_ names: Names) -> TargetSummary {
    TargetSummary(
      name: name, type: type, ownGuard: ownGuard == .constant(true) ? nil : ownGuard?.text(names))
  }

  var storedItems: [ItemIndex] { mentions.filter(\.isWrite).map(\.item).uniqued() }

  /// Every item that it calls on, with the place that says so.
  var mentions: [Use] {
    uses
      + responses.flatMap { response in
        [Use(item: response.item, isWrite: false, location: response.location)]
          + response.steps.compactMap { step in
            step.item.map {
              Use(
                item: $0, isWrite: step.itemCall?.storesSecret == true, location: response.location)
            }
          }
      }
  }

  private static func type(_ node: YAMLNode?) throws(DocumentError) -> TargetType? {
    guard let node: YAMLNode else { return nil }
    let names: [String] = TargetType.allCases.map(\.name)
    let word: String = try node.text(alternatives(names))
    guard let index: Int = names.firstIndex(of: word.lowercased()) else {
      let meant: String =
        nearest(to: word, among: names).map { "did you mean \($0.cited)? It" } ?? "it"
      throw node.error("unknown type \(word.cited); \(meant) must be \(alternatives(names))")
    }
    return TargetType.allCases[index]
  }
}

extension Target.Response {
  fileprivate init(_ entry: YAMLNode.Entry, isOnlyIfAbsent: Bool, claims: inout ClaimReader)
    throws(DocumentError)
  {
    guard let item: ItemIndex = claims.table.item(named: entry.key) else {
      throw DocumentError(
        "a reaction is filed under the item whose read fails: \(claims.table.unknownItemMessage(entry.key))",
        at: entry.keyLocation)
    }
    if claims.items[item].settings.hasGate {
      try claims.releases.require(
        AuthenticationPolicy.owner.since, for: "a reaction to an item with a gate",
        at: entry.keyLocation)
    }
    let written: [ClaimReader.WrittenStep] = try claims.steps(
      entry.value.isNull ? [] : entry.value.list(of: "steps"))
    guard (1...TextLimits.reactionSteps).contains(written.count) else {
      throw DocumentError(
        "a reaction has 1 to \(TextLimits.reactionSteps) steps, such as 'discard' or "
          + "'write \(entry.key.quotedIfNeeded)'", at: entry.keyLocation)
    }
    for step in written {
      if !step.scripted.step.isCall && step.scripted.step != .discard {
        throw DocumentError(
          "'\(step.scripted.step.verb)' is not the app's to do; a reaction has calls and 'discard'",
          at: step.location)
      }
      if step.scripted.expected != nil {
        throw DocumentError(
          "a reaction goes on whatever a call gives, so leave out '->'", at: step.location)
      }
    }
    self.init(
      item: item, isOnlyIfAbsent: isOnlyIfAbsent, steps: written.map(\.scripted.step),
      location: entry.keyLocation)
  }
}

extension ClaimReader {
  fileprivate var itemChoices: String {
    (1...12).contains(items.count) ? ", for \(alternatives(items.map(\.name)))" : ""
  }
}
