import KeyproofDocuments
import KeyproofLanguage
import SwiftSyntax

extension Survey {
  /// Sightings of the same row under the same protection are one item.
  private struct Identity: Hashable {
    var settings: ItemSettings
    var names: [String?]
    /// The function that stores it, if no name is known.
    var site: SyntaxIdentifier?
  }

  /// An item that has no name yet.
  struct Draft {
    var sighting: SiteReading
    var settings: ItemSettings
    var tie: String?
    /// The positions of the uses that write it.
    var writes: [Int] = []
  }

  func drafts(of uses: [Use]) -> [Draft] {
    var drafts: [Draft] = []
    var positions: [Identity: Int] = [:]
    let isUpdate: (Int) -> Bool = { if case .update = uses[$0].site.kind { true } else { false } }
    for number in uses.indices.filter({ !isUpdate($0) }) + uses.indices.filter(isUpdate) {
      let sighting: SiteReading = uses[number].reading
      guard case .stores(var settings) = sighting.verdict else { continue }
      if isUpdate(number) {
        // An update that sets the class is how those items are overwritten, or else a migration.
        let same: [Int] = drafts.indices.filter {
          drafts[$0].settings.stored == settings.stored && drafts[$0].sighting.overlaps(sighting)
        }
        for index in same
        where drafts[index].settings.write == .updateValue && drafts[index].sighting.wrapper == nil
          && drafts[index].sighting.hasNames(of: sighting)
        {
          drafts[index].settings.write = .updateAll
        }
        let named: [Int] = same.filter { drafts[$0].sighting.hasNames(of: sighting) }
        for index in named.isEmpty ? same : named { drafts[index].writes.append(number) }
        guard same.isEmpty else { continue }
        settings.write = .updateAll
      }
      let tie: String? = tie(of: sighting.chain)
      let identity: Identity = Identity(
        settings: settings.stored,
        names: [sighting.service, sighting.account, sighting.group].map(\.informative)
          + [tie, sighting.wrapper?.name] + sighting.ownKeys,
        site: (sighting.service.informative ?? sighting.account.informative) == nil
          ? (Declaration(around: sighting.chain[0])?.node ?? sighting.chain[0]).id : nil)
      if let known: Int = positions[identity] {
        drafts[known].writes.append(number)
        drafts[known].settings.write = drafts[known].settings.write.merged(
          with: settings.write, atSameCall: drafts[known].sighting.chain[0] == sighting.chain[0])
        if sighting.explained < drafts[known].sighting.explained {
          drafts[known].sighting = sighting
        }
      } else {
        positions[identity] = drafts.count
        drafts.append(Draft(sighting: sighting, settings: settings, tie: tie, writes: [number]))
      }
    }
    return drafts
  }

  func items(of drafts: [Draft], reads: [SiteReading], targets: [Scan.Target]) -> [Scan.FoundItem] {
    let groups: Set<String> = Set(targets.flatMap(\.groups))
    return zip(drafts, names(for: drafts)).map {
      found($0, named: $1, reads: reads, groups: groups)
    }
  }

  private func found(_ draft: Draft, named name: String, reads: [SiteReading], groups: Set<String>)
    -> Scan.FoundItem
  {
    let sighting: SiteReading = draft.sighting
    var settings: ItemSettings = draft.settings
    let related: [SiteReading] = reads.filter(sighting.overlaps)
    let secret: [SiteReading] = related.filter {
      if case .reads(_, returnsSecret: false) = $0.verdict { false } else { true }
    }
    settings.hasGate =
      secret.contains(where: sighting.hasNames) && secret.allSatisfy { program.isGated($0.chain) }
    let own: [SiteReading] = (secret.contains(where: sighting.hasNames) ? secret : related).filter(
      sighting.hasNames)
    if sighting.wrapper == nil || sighting.wrapper?.swiftAPI?.classOfWrite != nil, !own.isEmpty {
      settings.matchesClass = own.allSatisfy {
        if case .reads(matchesClass: true, _) = $0.verdict { true } else { false }
      }
    }
    let group: String? = sighting.group.informative.map { pattern in
      let entitled: Set<String> = groups.filter { pattern.contains("*") && mayBeEqual(pattern, $0) }
      return entitled.count == 1 ? entitled.first ?? pattern : pattern
    }
    settings.namesGroup = group != nil || settings.kind.api != .secItem
    let depth: Int = min(sighting.explained, sighting.chain.count) - 1
    let place: SourceLine = program.place(of: sighting.chain[0])
    let asked: Item = Item(
      name: name, settings: settings, group: group,
      service: (sighting.identifier ?? sighting.service).informative,
      account: sighting.account.informative)
    let use: LibraryUse? = sighting.wrapper.map {
      LibraryUse(
        locks.library($0, near: place.file), asked: asked,
        options: Dictionary(uniqueKeysWithValues: sighting.ownKeys.map { ($0, true) }))
    }
    return Scan.FoundItem(
      item: use?.storage.item ?? asked, place: place,
      caller: depth > 0 ? program.place(of: sighting.chain[depth]) : nil, use: use, tie: draft.tie,
      isWriteSeen: !draft.writes.isEmpty)
  }

  /// A name comes from what identifies an item, so that it stays when the item's settings change.
  /// Settings and numbers are added only to tell items apart.
  private func names(for drafts: [Draft]) -> [String] {
    let slug: (String?, Int) -> String? = { text, count in
      let parts: [String] = words(of: text ?? "")
      return parts.isEmpty ? nil : String(parts.suffix(count).joined(separator: "-").prefix(60))
    }
    var names: [String] = drafts.map { draft in
      let context: String? = Declaration(around: draft.sighting.chain[0])?.title
      return draft.tie ?? slug(draft.sighting.account, 5) ?? slug(draft.sighting.service, 3)
        ?? slug(context, 5) ?? "item"
    }
    let distinctions: [(Draft) -> String?] = [
      { $0.sighting.account.informative == nil ? nil : slug($0.sighting.service, 2) },
      { $0.settings.protection.flags?.members.first.flatMap { slug($0.name, 3) } },
      { $0.settings.isSynchronizable ? "synced" : nil },
      { slug($0.settings.protection.accessible.name, 6) },
    ]
    for distinction in distinctions {
      for rivals in Dictionary(grouping: names.indices, by: { names[$0] }).values
      where Set(rivals.map { distinction(drafts[$0]) }).count > 1 {
        for index in rivals { names[index] += distinction(drafts[index]).map { "-" + $0 } ?? "" }
      }
    }
    var taken: Set<String> = []
    return names.map { name in
      let stem: String = name.first?.isNumber == true ? "item-" + name : name
      var (candidate, number): (String, Int) = (stem, 1)
      while !taken.insert(candidate).inserted {
        number += 1
        candidate = "\(stem)-\(number)"
      }
      return candidate
    }
  }
}

extension ItemSettings {
  /// What is stored with the row, without the app's habits.
  var stored: ItemSettings {
    ItemSettings(
      kind: kind, accessible: protection.accessible, flags: protection.flags,
      isSynchronizable: isSynchronizable)
  }
}

extension WriteStrategy {
  /// For a row that is written in two ways.
  fileprivate func merged(with other: WriteStrategy, atSameCall: Bool) -> WriteStrategy {
    guard self != other else { return self }
    guard self == .addOnly || other == .addOnly else { return .updateValue }
    // A second add may be the one that overwrites. A delete on only some ways to one add is not.
    return atSameCall ? .addOnly : self == .addOnly ? other : self
  }
}

extension SiteReading {
  func hasNames(of other: SiteReading) -> Bool {
    (service, account) == (other.service, other.account)
  }

  /// Whether the two can be about the same row.
  fileprivate func overlaps(_ other: SiteReading) -> Bool {
    mayBeEqual(service ?? "*", other.service ?? "*")
      && mayBeEqual(account ?? "*", other.account ?? "*")
  }
}

extension String? {
  /// Nil for a pattern that says nothing.
  var informative: String? { self == "*" || self == "" ? nil : self }
}
