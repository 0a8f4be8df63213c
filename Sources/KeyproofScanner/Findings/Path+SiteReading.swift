import KeyproofDocuments
import KeyproofLanguage
import SwiftSyntax

extension Path {
  func sight(_ site: Site) throws -> SiteReading {
    let frame: Frame = frame(around: site.call.node, reachedFrom: nil)
    var store: LibraryStore?
    let attributes: Value? = try attributes(of: site, in: frame, through: &store)
    let wrapper: Wrapper? = store?.type.wrapper
    var sighting: SiteReading = SiteReading(
      verdict: .nothing, wrapper: wrapper, ownKeys: store?.ownKeys ?? [])
    if site.isRead { sighting.query = store?.type.query(for: site.call) }
    if case .overwrite = site.kind, let written: ExprSyntax = site.call[1],
      case .dictionary(let changes) = try evaluate(written, in: frame)
    {
      sighting.changesValue = ["kSecValueData", "kSecValueRef"].contains {
        changes.entries[$0] != nil
      }
    }
    if case .update = site.kind, attributes != nil {
      sighting.migratesClass = try migratesClass(site.call, in: frame)
    }
    if case .dictionary(let table) = attributes {
      sighting.verdict =
        try site.isRead
        ? .reads(
          matchesClass: wrapper == nil
            ? !table.value("kSecAttrAccessible").isNull
            : AnyLibrary.classesOfWrites.contains { site.call[$0.label] != nil },
          returnsSecret: sighting.query.map { $0.effect == .readsSecret }
            ?? ["kSecReturnData", "kSecReturnRef"].contains { table.entries[$0] != nil })
        : verdict(on: table, wrapper: wrapper, at: site, in: frame)
      sighting.explained = chain(from: site, frame).count
      if case .unresolved = sighting.verdict {
      } else {
        try name(&sighting, from: table, at: site, in: frame)
        try describe(&sighting, from: table, at: site, in: frame)
      }
    } else if attributes != nil {
      sighting.verdict = .unresolved("its attributes are not known")
      sighting.explained = chain(from: site, frame).count
    }
    goal = .names
    sighting.wrappedProperty = try chain(from: site, frame).last.flatMap {
      try wrappedProperty(running: $0.frame)
    }
    goal = .conditions
    var checked: Int = 0
    while checked < chain(from: site, frame).count {
      let step: (node: Syntax, frame: Frame) = chain(from: site, frame)[checked]
      guard try canReach(step.node, in: step.frame) else { throw Halt.ruledOut }
      if step.frame.isMisattributable { sighting.account = "*" }
      checked += 1
    }
    if let account: String = sighting.account?.lowercased(),
      doubtedNames.contains(where: { account.contains($0) })
    {
      sighting.account = "*"
    }
    sighting.chain = chain(from: site, frame).map(\.node)
    return sighting
  }

  private func migratesClass(_ update: Call, in frame: Frame) throws -> Bool {
    guard case .dictionary(let query)? = try update[0].map({ try evaluate($0, in: frame) }),
      case .dictionary(let changes)? = try update[1].map({ try evaluate($0, in: frame) }),
      changes.entries["kSecValueData"] == nil
    else { return false }
    return try accessibility(query.value("kSecAttrAccessible"))
      != accessibility(changes.value("kSecAttrAccessible"))
  }

  private func chain(from site: Site, _ frame: Frame) -> [(node: Syntax, frame: Frame)] {
    var seen: Set<Key> = []
    return Array(
      sequence(first: (site.call.node, frame)) { node, frame in
        self.link(to: node, in: frame).map { ($0.call.node, $0.frame) }
      }.prefix { seen.insert(Key(scope: $0.1.id, node: $0.0.id)).inserted })
  }

  private func name(
    _ sighting: inout SiteReading, from table: KnownDictionary, at site: Site, in frame: Frame
  )
    throws
  {
    goal = .names
    let first: ([String]) throws -> String? = { keys in
      for entry in keys.compactMap({ table.entries[$0] }) {
        (self.spellings, self.isNameTooVaried) = (1, false)
        let value: Value = try self.attempt { try entry.value } ?? .opaque
        if self.isNameTooVaried { return "*" }
        if value.isNull { continue }
        if case .constant(let name) = value { return name }
        return value.pattern.split(separator: Value.hole, omittingEmptySubsequences: false).joined(
          separator: "*"
        )
        .reduce(into: "") { text, letter in
          if letter != "*" || text.last != "*" { text.append(letter) }
        }
      }
      return nil
    }
    sighting.account = try first([
      "kSecAttrAccount", "kSecAttrApplicationTag", "kSecAttrApplicationLabel", "kSecAttrLabel",
    ])
    let callers: Int = chain(from: site, frame).count
    sighting.explained = max(
      sighting.explained, sighting.account?.contains("*") == false ? callers : min(callers, 2))
    // A password in an address is a secret, and names are printed.
    sighting.service = try first(["kSecAttrService", "kSecAttrServer"]).map {
      $0.contains("@") ? $0.replacing(#/:\/\/[^\/@]*:[^\/@]*@/#, with: "://*@") : $0
    }
    sighting.identifier = try first([LibraryStore.identifierKey])
    sighting.group = try first(["kSecAttrAccessGroup"])
    sighting.namesAccount = table.entries["kSecAttrAccount"] != nil
    sighting.kind = try attempt { try table.value("kSecClass") }.flatMap(kind)
  }

  /// The property whose wrapper this frame is an accessor of.
  private func wrappedProperty(running frame: Frame) throws -> Declaration? {
    guard ["wrappedValue", "projectedValue"].contains(frame.routine?.name),
      case .object(let wrapper) = try attempt({ try receiver(of: frame) }),
      let attribute: Syntax = wrapper.construction?.call.node, attribute.kind == .attribute
    else { return nil }
    return program.routine(around: attribute)
  }

  /// What the call stores, as one dictionary; nil if it stores nothing new.
  private func attributes(of site: Site, in frame: Frame, through used: inout LibraryStore?) throws
    -> Value?
  {
    let argument: (Int) throws -> Value = { index in
      try site.call[index].map {
        try self.evaluate(
          $0, in: frame, as: Call($0)?.isImplicitMember == true ? "CFDictionary" : nil)
      } ?? .opaque
    }
    switch site.kind {
    case .add, .read, .delete, .overwrite: return try argument(0)
    case .webCredential:
      // A nil password deletes the credential.
      guard site.call[2]?.kind != .nilLiteralExpr else { return nil }
      return .dictionary(
        KnownDictionary(entries: [
          "kSecAttrServer": Thunk { try argument(0) }, "kSecAttrAccount": Thunk { try argument(1) },
        ]))
    case .update:
      guard case .dictionary(let changes) = try argument(1) else { return .opaque }
      let protection: [String] = ["kSecAttrAccessible", "kSecAttrAccessControl"]
      if try protection.allSatisfy({ try changes.value($0).isNull }) { return nil }
      guard case .dictionary(var query) = try argument(0) else { return .opaque }
      for key in protection { query.entries[key] = nil }
      return try merge(.dictionary(query), .dictionary(changes), keepsNew: true)
    case .generateKey(let isPublic):
      guard case .dictionary(var common) = try argument(0) else { return isPublic ? nil : .opaque }
      common.entries["kSecClass"] = Thunk(known: .constant("kSecClassKey"))
      let own: Value = try common.value(isPublic ? "kSecPublicKeyAttrs" : "kSecPrivateKeyAttrs")
      if isPublic {
        guard !own.isNull else { return nil }
        common.entries["kSecAttrTokenID"] = nil  // Only the private half is in the Secure Enclave.
      }
      let whole: Value = try merge(.dictionary(common), own, keepsNew: true)
      guard case .dictionary(let table) = whole else { return .opaque }
      return try isTrue(table.value("kSecAttrIsPermanent"), at: site.call.node, in: frame)
        ? whole : nil
    case .library(_, let isCertain):
      let receiver: Value =
        try site.call.base.map { try evaluate($0, in: frame) } ?? self.receiver(of: frame)
      switch receiver {
      case .store(let store):
        guard
          site.isRead
            ? store.type.query(for: site.call) != nil : store.type.writers.contains(site.call.name)
        else { return nil }
        used = store
        guard site.isRead || site.call.hasLabelsOfLibraryWrite else { return .opaque }
        if store.type.api.isChangedInPlace, program.setsSynchronizableThroughAlias {
          return .opaque
        }
        return try attributes(of: store, for: site.call, in: frame)
      case .type(let name)
      where program.libraryType(named: name)?.query(for: site.call)?.takesKey == false:
        return .dictionary(
          KnownDictionary(entries: [
            "kSecClass": Thunk(known: .constant("kSecClassGenericPassword"))
          ]))
      case .null: return nil
      default:
        let isLikely: Bool = !receiver.isKnown && site.looksLikeLibrary
        return isCertain || isLikely && program.targets(of: site.call)?.isEmpty != false
          ? .opaque : nil
      }
    }
  }

  func verdict(on table: KnownDictionary, wrapper: Wrapper?, at site: Site, in frame: Frame)
    throws
    -> SiteReading.Verdict
  {
    if case .webCredential = site.kind {
      guard case .text(let domain) = try table.value("kSecAttrServer"), domain.contains("."),
        domain.allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber) || ".-".contains($0) })
      else { return .unresolved("its domain is not known") }
      return .stores(ItemSettings(kind: .sharedWebCredential, isSynchronizable: true))
    }
    guard var kind: ItemKind = try kind(table.value("kSecClass")) else {
      return .unresolved("its kSecClass is not known, or not modelled")
    }
    switch try table.value("kSecAttrTokenID") {
    case .null: break
    case .constant("kSecAttrTokenIDSecureEnclave") where kind.isCryptographicKey:
      kind = .secureEnclaveKey
    default: return .unresolved("its kSecAttrTokenID is not known")
    }
    var settings: ItemSettings = ItemSettings(kind: kind)
    var accessible: Value = try table.value("kSecAttrAccessible")
    switch try table.value("kSecAttrAccessControl") {
    case .null: break
    case .accessControl(let protection, let written):
      guard accessible.isNull else {
        return .refused("it sets both kSecAttrAccessible and kSecAttrAccessControl")
      }
      accessible = try protection.value
      guard let flags: AccessFlags = try flags(written.value, wrapper: wrapper) else {
        return .unresolved("its flags are not known")
      }
      settings.protection.flags = flags
    default: return .unresolved("its access control is not known")
    }
    if !accessible.isNull || settings.protection.flags != nil {
      guard let found: Accessibility = accessibility(accessible) else {
        return .unresolved("its class is not known")
      }
      settings.protection.accessible = found
    }
    let synchronizable: Value = try table.value("kSecAttrSynchronizable")
    // iOS passes over kSecAttrSynchronizableAny, in an add too.
    if case .constant = synchronizable { return .stores(settings) }
    settings.isSynchronizable = try isTrue(synchronizable, at: site.call.node, in: frame)
    return .stores(settings)
  }

  private func kind(_ value: Value) -> ItemKind? {
    guard case .constant(let name) = value else { return nil }
    return try? ItemKind(parsing: name)
  }

  func accessibility(_ value: Value) -> Accessibility? {
    switch value {
    case .constant(let name): try? Accessibility(parsing: name)
    case .text(let code): Accessibility.allCases.first { $0.code == code }
    default: nil
    }
  }

  private func flags(_ value: Value, wrapper: Wrapper?) throws -> AccessFlags? {
    guard let members: [Value] = try leaves(of: value) else { return nil }
    var flags: [AccessFlag] = []
    for member in members {
      switch member {
      case .option(let name, nil, let payload) where payload.isEmpty:
        guard
          let named: [AccessFlag] = try? wrapper?.flags(parsing: name) ?? [
            AccessFlag(parsing: name)
          ]
        else { return nil }
        flags += named
      case .number(let bits):
        guard let raw: UInt32 = UInt32(exactly: bits) else { return nil }
        flags += AccessFlags(rawValue: raw).members
      default: return nil
      }
    }
    return AccessFlags(flags)
  }
}
