import KeyproofCore
import KeyproofLanguage

/// An item of a document that names a library.
struct LibraryItem {
  let index: ItemIndex
  let fields: YAMLMapping
  private(set) var use: LibraryUse
  private(set) var storage: Wrapper.Storage

  /// `item` is what the plain keys say.
  init(_ item: Item, at index: ItemIndex, through library: Library, fields: YAMLMapping)
    throws(DocumentError)
  {
    (self.index, self.fields) = (index, fields)
    let wrapper: Wrapper = library.wrapper
    use = LibraryUse(library, asked: item, options: [:])
    use.listsFlags = try fields["flags"]?.list(of: "flags").isEmpty == false
    for key in wrapper.ownKeys {
      guard let node = fields[key.name] else { continue }
      try fields.forbid([key.replaces].compactMap { $0 }, "cannot stand beside '\(key.name)'")
      use.options[key.name] = try node.boolean()
    }
    if fields["accessible"] == nil {
      guard let usual: Accessibility = wrapper.defaultClass(item.settings.protection.flags != nil)
      else {
        throw DocumentError(
          "\(wrapper.name) has no default class; give 'accessible'", at: fields.location)
      }
      use.asked.settings.protection.accessible = usual
    }
    storage = use.storage(giving: fields.givenKeys)
    if let (key, reason) = storage.refusal {
      throw DocumentError(
        reason ?? "\(key.cited) cannot be set through \(library.label.printable)",
        at: (reason == nil ? fields.entry(key)?.keyLocation : fields[key]?.location)
          ?? fields.location)
    }
  }

  /// What another version of the library stores; nil if that cannot take the item's keys.
  func item(under library: Library) -> Item? {
    var other: LibraryUse = use
    other.library = library
    let storage: Wrapper.Storage = other.storage(giving: fields.givenKeys)
    return storage.refusal == nil ? storage.item : nil
  }

  var request: LibraryRequest {
    LibraryRequest(
      library: use.library.label, asked: use.asked, options: use.options, keys: fields.givenKeys)
  }
}

extension [LibraryItem] {
  /// `items` as each other known range of a library's versions would store them.
  func otherVersions(of items: [Item]) -> [LibraryVersion] {
    var found: [LibraryVersion] = []
    for wrapper in Wrapper.all where wrapper.versions.count > 1 {
      let users: [LibraryItem] = filter { $0.use.library.wrapper.name == wrapper.name }
      guard !users.isEmpty else { continue }
      for range in wrapper.versions.reversed() {
        let library: Library = Library(wrapper, version: "\(range.upperBound)")
        guard let changed: [Item] = users.replacing(items, under: library), changed != items,
          !found.contains(where: { $0.items == changed })
        else { continue }
        found.append(LibraryVersion(label: library.label, items: changed))
      }
    }
    return found
  }

  private func replacing(_ items: [Item], under library: Library) -> [Item]? {
    var changed: [Item] = items
    for user in self {
      guard var item: Item = user.item(under: library) else { return nil }
      // The entitlements have placed it since it was read.
      item.group = items[user.index].group
      item.settings.isEntitled = items[user.index].settings.isEntitled
      changed[user.index] = item
    }
    return changed
  }
}

extension YAMLMapping {
  fileprivate var givenKeys: Set<String> { Set(entries.map(\.key)) }
}
