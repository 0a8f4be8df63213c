import KeyproofCore
import KeyproofLanguage

/// A document's `items`, judged against the app's entitlements.
struct ItemsReader {
  private static let hints: [String: String] = Dictionary(
    uniqueKeysWithValues: ClaimReader.promiseKeys.map {
      ($0, "is a promise; put it under 'expect'")
    }
      + [
        (
          "target",
          "is only for a scenario; in a policy, name the default under that target's 'reads' or 'writes'"
        )
      ]
  )

  private static let sourceForm: String = "FILE:LINE, such as App/Vault.swift:31"

  private(set) var items: [Item] = []
  private(set) var locations: [SourceLocation] = []
  /// Each item's `source`, by its name.
  private(set) var sources: [String: [SourceLocation]] = [:]
  /// Each item's `expect`.
  private(set) var expectations: [YAMLNode.Entry?] = []
  /// The items that name a library, in order.
  private(set) var libraryItems: [LibraryItem] = []
  private(set) var entitlements: Entitlements?
  private let releases: ClosedRange<Release>

  /// A scenario has no targets, so there a default may say whose own it is.
  private let isScenario: Bool

  init(_ top: YAMLMapping, releases: ClosedRange<Release>, isScenario: Bool = false)
    throws(DocumentError)
  {
    self.releases = releases
    self.isScenario = isScenario
    entitlements = try Entitlements.given(in: top)
    for entry in try top["items"]?.entries("items as 'name: settings' pairs") ?? [] {
      try checkName(entry.key, at: entry.keyLocation)
      let fields: YAMLMapping = try YAMLMapping(
        entry.value, "an item's settings", keys: ItemKind.everyKey(inScenario: isScenario),
        hints: Self.hints)
      let item: Item = try item(named: entry.key, fields)
      items.append(item)
      locations.append(entry.keyLocation)
      sources[entry.key] = try fields["source"]?.list(of: Self.sourceForm).map(Self.source)
        .uniqued()
      expectations.append(fields.entry("expect"))
    }
    placeInGroups()
  }

  private mutating func item(named name: String, _ fields: YAMLMapping) throws(DocumentError)
    -> Item
  {
    var kind: ItemKind = .standard
    if let node: YAMLNode = fields["kind"] {
      kind = try node.parsed("a kind", by: ItemKind.init(parsing:))
      try releases.require(kind.since, for: "the kind '\(kind.name)'", at: node.location)
    }
    try kind.checkKeys(of: fields, inScenario: isScenario)
    var item: Item = Item(
      name: name, settings: ItemSettings(kind: kind),
      account: try fields["account"]?.text("an account"))
    switch kind.api {
    case .secItem: break
    case .files, .userDefaults, .appAttest:
      try item.readAppData(fields, entitlements: entitlements)
      return item
    case .sharedWebCredentials:
      let domain: String = try Self.domain(fields.required("domain"))
      item.service = domain
      item.settings.isSynchronizable = true
      item.settings.namesGroup = true
      item.settings.isEntitled =
        try fields["site-names-app"]?.boolean() ?? true
        && entitlements?.sharesWebCredentials(with: domain) ?? true
      return item
    }

    if let node: YAMLNode = fields["group"] {
      guard !node.isNull else {
        throw node.error("'group' has no value; leave it out, or name one")
      }
      item.group = try node.text("an access group")
    }
    item.service = try fields["service"]?.text("a service")
    let library: Library? = try Library.named(in: fields)
    try readSettings(fields, library?.wrapper, into: &item.settings)
    try readQueries(fields, into: &item)
    guard let library: Library = library else { return item }
    let read: LibraryItem = try LibraryItem(
      item, at: items.count, through: library, fields: fields)
    libraryItems.append(read)
    return read.storage.item
  }

  private func readQueries(_ fields: YAMLMapping, into item: inout Item) throws(DocumentError) {
    for node in try fields["ignores"]?.list(of: "parts of the primary key") ?? [] {
      item.ignores.insert(
        try node.choice("part of the primary key", among: Item.KeyPart.allCases, by: \.rawValue))
    }
    for node in try fields["other-services"]?.list(of: "services") ?? [] {
      item.otherServices.append(try node.text("a service"))
    }
    item.otherServices = item.otherServices.uniqued()
    item.settings.replacesNamesakes = try fields["replaces-namesakes"]?.boolean() ?? false
  }

  private func readSettings(
    _ fields: YAMLMapping, _ wrapper: Wrapper?, into settings: inout ItemSettings
  ) throws(DocumentError) {
    if let node: YAMLNode = fields["accessible"] {
      settings.protection.accessible = try node.parsed("a class") { text throws(ParseError) in
        guard let wrapper: Wrapper = wrapper else { return try Accessibility(parsing: text) }
        return try wrapper.accessibility(parsing: text)
      }
    }
    if let node: YAMLNode = fields["flags"] { settings.protection.flags = try flags(node, wrapper) }
    settings.isSynchronizable = try fields["synchronizable"]?.boolean() ?? false
    settings.hasGate = try fields["gate"]?.choice("gate", among: ["evaluatePolicy"]) { $0 } != nil
    settings.matchesClass =
      try fields["match"]?.choice("match", among: ["accessible"]) { $0 } != nil
    settings.write =
      try fields["write"]?.choice("way to write", among: WriteStrategy.allCases, by: \.name)
      ?? .updateValue
    settings.keepsContext =
      try fields["context"]?.choice("context", among: ["fresh", "kept"]) { $0 } == "kept"
    settings.passwordHolder = try fields["password"]?.choice(
      "holder of the password", among: PasswordHolder.allCases, by: \.rawValue)
    settings.namesGroup = fields["group"] != nil
  }

  private func flags(_ node: YAMLNode, _ wrapper: Wrapper?) throws(DocumentError) -> AccessFlags {
    guard !node.isNull else {
      throw node.error(
        "'flags' has no value; leave it out for no ACL, or write [] for an empty one")
    }
    var flags: [AccessFlag] = []
    for member in try node.list(of: "flags") {
      if try member.text("a flag").contains(where: { $0 == "," || $0 == "|" }) {
        throw member.error("write several flags as a list: [biometryAny, or, devicePasscode]")
      }
      let named: [AccessFlag] = try member.parsed("a flag") { text throws(ParseError) in
        guard let wrapper: Wrapper = wrapper else { return [try AccessFlag(parsing: text)] }
        return try wrapper.flags(parsing: text)
      }
      for flag in named {
        try releases.require(flag.since, for: "the flag '\(flag.name)'", at: member.location)
      }
      flags += named
    }
    return AccessFlags(flags)
  }

  private static func source(_ node: YAMLNode) throws(DocumentError) -> SourceLocation {
    let text: String = try node.text(sourceForm)
    guard let colon: String.Index = text.lastIndex(of: ":"), colon > text.startIndex,
      let line: Int = Int(text[colon...].dropFirst()), line > 0
    else { throw node.mismatch(sourceForm) }
    return SourceLocation(file: String(text[..<colon]), line: line, column: 1)
  }

  private static func domain(_ node: YAMLNode) throws(DocumentError) -> String {
    let wanted: String = "a domain such as example.com"
    let domain: String = try node.text(wanted)
    guard !node.isNull, !domain.isEmpty, !domain.contains("/") else { throw node.mismatch(wanted) }
    return domain.lowercased()
  }

  /// Gives each group one spelling, so that items in the same group can be the same row.
  private mutating func placeInGroups() {
    let named: [AccessGroup] = items.filter { !$0.settings.kind.isAppData }.compactMap(\.group).map(
      AccessGroup.init)
    entitlements?.learnTeam(from: named)
    guard let app: Entitlements = entitlements else {
      let byRest: [String: [AccessGroup]] = Dictionary(grouping: named, by: \.rest)
      for index in items.indices {
        guard let group: AccessGroup = items[index].group.map(AccessGroup.init),
          group.prefix == .variable, let alike: [AccessGroup] = byRest[group.rest]
        else { continue }
        items[index].group =
          (alike.first { $0.team != nil } ?? alike.first(where: group.matches))?.text
      }
      return
    }
    let home: AccessGroup = app.defaultGroup
    let isHomeKnown: Bool = !home.isPerTarget || named.contains(where: home.matches)
    // Beside a namesake, an item with no group at all would be taken to lie in either.
    let namesakes: Set<Item.PrimaryKey> = Set(items.filter { $0.group != nil }.map(\.keyInAnyGroup))
    for index in items.indices where items[index].settings.kind.api == .secItem {
      guard let group: AccessGroup = items[index].group.map(AccessGroup.init) else {
        items[index].group =
          isHomeKnown || namesakes.contains(items[index].keyInAnyGroup) ? home.text : nil
        continue
      }
      let entry: AccessGroup? = app.entry(for: group)
      items[index].group = (entry ?? group.resolved(team: app.team)).text
      items[index].settings.isEntitled = entry != nil
    }
  }
}
