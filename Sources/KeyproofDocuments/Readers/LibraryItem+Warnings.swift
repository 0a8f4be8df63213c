import KeyproofCore
import KeyproofLanguage

extension [LibraryItem] {
  /// Where a library does something else than the policy seems to say, or than the model can.
  func warnings(in policy: Policy) -> [Warning] {
    guard !isEmpty else { return [] }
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
            kind: kind, id: item.name, location: place ?? policy.itemLocations[user.index],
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
      if let (difference, text) = user.storage.inexact,
        let twin = byAccount[item.account]?.first(where: {
          item.differs(from: items[$0], in: difference)
        })
      {
        warn(
          "library-inexact", at: nil,
          "\(start) is not modelled exactly beside \(items[twin].name.cited): \(text).")
      }
    }
    return found
  }
}

extension Item {
  /// Whether it covers a row whose names make it look like another item's.
  fileprivate func clashes(with other: Item) -> Bool {
    (account != other.account || ignores.contains(.service) && service != other.service)
      && covers(other)
  }

  fileprivate func differs(from other: Item, in difference: Wrapper.Storage.Difference) -> Bool {
    guard service == other.service, settings.kind == other.settings.kind else { return false }
    let isSyncOther: Bool = settings.isSynchronizable != other.settings.isSynchronizable
    return switch difference {
    case .synchronizable: isSyncOther
    case .synchronizableOrClass:
      isSyncOther || settings.protection.accessible != other.settings.protection.accessible
    }
  }
}
