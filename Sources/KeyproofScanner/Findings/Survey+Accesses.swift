import KeyproofDocuments
import KeyproofLanguage
import SwiftSyntax

extension Survey {
  private struct AccessIdentity: Hashable {
    var chain: [SyntaxIdentifier]
    var property: SyntaxIdentifier?
    var names: [String?]
    var kind: ItemKind?
    var verdict: SiteReading.Verdict
  }

  /// The scan, with an item too for each row that is only read or deleted, and every call that
  /// touches a row. What iOS refuses is among the accesses, and not among the unresolved sites.
  func scanWithAccesses() -> (scan: Scan, accesses: [Access]) {
    let uses: [Use] = distinct(uses(of: program.sites + program.querySites))
    var drafts: [Draft] = drafts(of: uses)
    let lostWrites: [SiteReading] = uses.filter { !$0.site.isRead && $0.reading.isUnresolved }.map(
      \.reading)
    // The narrowest queries come first, so that a broader one matches the rows that they name.
    for use in uses.sorted(by: { $0.reading.vagueness < $1.reading.vagueness })
    where use.site.isRead && match(use.reading, in: drafts, of: uses).items.isEmpty
      && !lostWrites.contains(where: { $0.isNear(use.reading) })
    {
      if let draft: Draft = unwrittenDraft(for: use.reading) { drafts.append(draft) }
    }
    var unresolved: [Use] = []
    let accesses: [Access] = uses.enumerated().map { number, use in
      let written: [Int] = drafts.indices.filter { drafts[$0].writes.contains(number) }
      let isLostWrite: Bool = !use.site.isRead && use.reading.isUnresolved
      let found: Match =
        isLostWrite
        ? ([], false) : written.isEmpty ? match(use.reading, in: drafts, of: uses) : (written, true)
      if found.items.isEmpty, !found.isExact, !use.reading.filter.isRefused {
        var lost: Use = use
        if case .reads = use.reading.verdict {
          lost.reading.verdict = .unresolved(
            use.reading.filter.isOfOtherClass
              ? "its kSecClass is not modelled" : "the item that it is for is not known")
        }
        if lost.reading.isUnresolved { unresolved.append(lost) }
      }
      return access(use, matching: found)
    }
    return (scan(of: uses, drafts: drafts, unresolved: unresolved), accesses)
  }

  /// Drops what touches no row, and what another use says too.
  private func distinct(_ uses: [Use]) -> [Use] {
    let classChanges: [SiteReading] = uses.filter {
      if case (.update, .stores) = ($0.site.kind, $0.reading.verdict) { true } else { false }
    }.map(\.reading)
    var seen: Set<AccessIdentity> = []
    return uses.filter { site, reading in
      if case (.overwrite, .reads) = (site.kind, reading.verdict),
        classChanges.contains(where: { $0.chain == reading.chain && $0.hasNames(of: reading) })
      {
        return false
      }
      let identity: AccessIdentity = AccessIdentity(
        chain: reading.chain.map(\.id), property: reading.wrappedProperty?.node.id,
        names: [reading.service, reading.account, reading.group, reading.wrapper?.name] + [
          reading.filter.isSynchronizable.map(String.init), reading.filter.accessible?.name,
        ], kind: reading.kind, verdict: reading.verdict)
      return reading.verdict != .nothing && seen.insert(identity).inserted
    }
  }

  private func unwrittenDraft(for query: SiteReading) -> Draft? {
    guard case .reads = query.verdict, let settings: ItemSettings = query.presumed,
      !query.filter.isByReference, !query.filter.isRefused,
      query.account != nil || query.service.informative != nil
    else { return nil }
    return Draft(sighting: query, settings: settings, tie: tie(of: query.chain))
  }

  private func access(_ use: Use, matching found: Match) -> Access {
    var reading: SiteReading = use.reading
    var result: Access.Result = .status
    switch use.site.kind {
    case .library(isWrite: true, _):
      let isTried: Bool = use.site.call.node.parent?.kind == .tryExpr
      result = isTried ? .throwing : .flag
    case .library:
      // Of the libraries that have this call, one that the file imports is the likeliest.
      let imports: [String: Syntax] = program.index(of: use.site.call.node).imports
      let all: [LibraryType] = program.importedLibraries
      reading.query =
        reading.query
        ?? (all.filter { imports[$0.api.module] != nil } + all).lazy.compactMap {
          $0.query(for: use.site.call)
        }.first
      result = reading.query.map { Access.Result($0.report) } ?? .optional
    case .generateKey where use.site.call.name != "SecKeyGeneratePair": result = .optional
    case .add, .update, .read, .delete, .overwrite, .generateKey, .webCredential: break
    }
    var access: Access = Access(
      site: use.site, operation: use.site.operation(in: reading), result: result, reading: reading,
      wrappedProperty: reading.wrappedProperty, items: found.items, isExact: found.isExact)
    if access.operation == .read, case .reads(_, let returnsSecret) = reading.verdict {
      access.wantsSecret = returnsSecret
    } else if reading.query?.effect == .looks {
      access.wantsSecret = false
    }
    return access
  }
}

extension Site {
  func operation(in reading: SiteReading) -> Access.Operation {
    switch kind {
    case .read: .read
    case .delete: .delete
    case .add, .update, .overwrite, .generateKey, .webCredential, .library(isWrite: true, _): .write
    case .library: reading.query?.effect == .deletes || call.assignedValue != nil ? .delete : .read
    }
  }
}

extension Access.Result {
  fileprivate init(_ report: Wrapper.SwiftAPI.Report) {
    self =
      switch report {
      case .optional: .optional
      case .flag: .flag
      case .optionalOrThrows: .optionalOrThrows
      case .flagOrThrows: .flagOrThrows
      case .throwing: .throwing
      }
  }
}

extension SiteReading {
  /// Lower for a query that says more about its row.
  fileprivate var vagueness: Int {
    account == nil ? 3 : account == "*" ? 2 : account?.contains("*") == true ? 1 : 0
  }
}
