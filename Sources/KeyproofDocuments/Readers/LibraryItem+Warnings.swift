import KeyproofCore
import KeyproofLanguage

extension [LibraryItem] {
  /// Where a library does something else than the policy seems to say, or than the model can.
  func addWarnings(to policy: inout Policy) {
    guard !isEmpty else { return }
    let locations: [SourceLocation] = policy.itemLocations
    let items: [Item] = policy.items
    let byAccount: [String: [ItemIndex]] = Dictionary(grouping: items.indices) { items[$0].account }
    let byService: [String?: [ItemIndex]] = Dictionary(grouping: items.indices) {
      items[$0].service
    }
    var found: [Warning] = []
    var doubted: Set<String> = []
    for user in self {
      let (item, library): (Item, Library) = (items[user.index], user.use.library)
      func warn(_ kind: String, at key: String?, _ message: String) {
        let place: SourceLocation? = key.flatMap(user.fields.entry)?.keyLocation
        found.append(
          Warning(
            kind: kind, id: item.name, location: place ?? locations[user.index],
            message: message))
      }
      if let doubt = library.doubt, doubted.insert(doubt).inserted {
        warn("library-version", at: "wrapper", doubt)
      }
      let start: String = "\(item.name.cited): \(library.checkedLabel)"
      for note in user.storage.notes {
        warn("library-differs", at: note.key, "\(start) \(note.text).")
      }

      let near: [ItemIndex]? =
        item.ignores.contains(.account) ? byService[item.service] : byAccount[item.account]
      if item.settings.replacesNamesakes,
        let other = near?.first(where: { item.clashes(with: items[$0]) })
      {
        let part: String = item.account == items[other].account ? "service" : "account"
        warn(
          "library-replaces", at: nil,
          "\(start) reads and deletes whatever the \(part), so storing it deletes "
            + "\(items[other].name.cited). If both are to stay, give each its own "
            + (part == "service" ? "account." : "service."))
      }
      guard let inexact = user.storage.inexact else { continue }
      for twin: ItemIndex in byAccount[item.account] ?? []
      where item.differs(from: items[twin], in: inexact.beside) {
        let reason: String =
          "\(start) is not modelled exactly beside \(items[twin].name.cited): \(inexact.text)."
        warn("library-inexact", at: nil, reason)
        policy.inexactWriters.append(
          InexactWriter(
            item: user.index, affected: twin, reason: reason, failsWrite: inexact.failsWrite))
      }
    }
    policy.warnings += found
  }
}

extension Item {

  fileprivate func differs(from other: Item, in difference: Wrapper.Storage.Difference) -> Bool {
    guard service == other.service, settings.kind == other.settings.kind else { return false }
    let isSyncOther: Bool = settings.isSynchronizable != other.settings.isSynchronizable
    let isClassOther: Bool = settings.protection.accessible != other.settings.protection.accessible
    return switch difference {
    case .synchronizable: isSyncOther
    case .accessible: isClassOther && !isSyncOther
    case .synchronizableOrClass: isSyncOther || isClassOther
    }
  }
}
