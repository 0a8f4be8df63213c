import KeyproofLanguage

/// Other settings for an item, as its library would have to be asked for them.
package struct LibraryChoice: Sendable {
  /// What the library then stores.
  package let item: Item
  /// The item's keys that change. Nil is a key that goes.
  package let keys: [(key: String, new: String?)]
  /// As the app's source has it.
  package let code: String
}

/// The settings that one item's library can give it.
package struct LibraryOffer: Sendable {
  private let use: LibraryUse
  private let givenKeys: Set<String>
  private let stored: ItemSettings

  package init?(_ request: LibraryRequest) {
    guard let library: Library = try? Library(parsing: request.library) else { return nil }
    use = LibraryUse(library, asked: request.asked, options: request.options)
    givenKeys = request.keys
    stored = use.storage(giving: givenKeys).item.settings
  }

  package var libraryName: String { use.library.wrapper.name }

  /// Nil if the library cannot be asked for these settings, or would store others.
  package func choice(of wanted: ItemSettings) -> LibraryChoice? {
    let flags: [AccessFlag] = wanted.protection.flags?.members ?? []
    guard let spelling: Wrapper.Spelling = spelling(of: wanted) else { return nil }
    var asked: Item = use.asked
    asked.settings.protection = Protection(
      accessible: wanted.protection.accessible, flags: flags.isEmpty ? nil : AccessFlags(flags))
    (asked.settings.isSynchronizable, asked.settings.hasGate) = (
      wanted.isSynchronizable, wanted.hasGate
    )
    asked.settings.passwordHolder = wanted.passwordHolder
    let standIns: [Wrapper.OwnKey] = use.library.wrapper.ownKeys.filter { $0.replaces != nil }
    let options: [String: Bool] = use.options.filter { !standIns.map(\.name).contains($0.key) }
    let storage: Wrapper.Storage = LibraryUse(use.library, asked: asked, options: options)
      .storage(giving: givenKeys)
    let given: ItemSettings = storage.item.settings
    guard storage.refusal == nil, given.isSynchronizable == wanted.isSynchronizable,
      given.protection.accessible == wanted.protection.accessible,
      given.protection.flags?.members ?? [] == flags
    else { return nil }

    var keys: [(key: String, new: String?)] = []
    /// The library's own key takes the place of the plain one.
    func set(_ plain: String, to value: String?) {
      guard let own: String = standIns.first(where: { $0.replaces == plain })?.name else {
        return keys.append((plain, value))
      }
      if givenKeys.contains(plain) { keys.append((plain, nil)) }
      if value != nil || givenKeys.contains(own) { keys.append((own, value.map { _ in "true" })) }
    }
    if given.protection.accessible != stored.protection.accessible
      || asked.settings.protection.accessible != use.asked.settings.protection.accessible
      || !givenKeys.contains("accessible")
        && use.library.wrapper.defaultClass(!flags.isEmpty) != given.protection.accessible
    {
      set("accessible", to: spelling.classWord)
    }
    if flags != stored.protection.flags?.members ?? [] || flags.isEmpty && use.listsFlags {
      set("flags", to: spelling.flagWords.optionSet(prefix: ""))
    }
    if given.isSynchronizable != stored.isSynchronizable
      || !given.isSynchronizable && use.asked.settings.isSynchronizable
    {
      set("synchronizable", to: given.isSynchronizable ? "true" : nil)
    }
    return LibraryChoice(item: storage.item, keys: keys, code: spelling.code)
  }

  private func spelling(of settings: ItemSettings) -> Wrapper.Spelling? {
    use.library.wrapper.spell(
      Wrapper.Wish(
        accessible: settings.protection.accessible, flags: settings.protection.flags?.members ?? [],
        isSynchronizable: settings.isSynchronizable, namesGroup: settings.namesGroup,
        options: use.options, version: use.library.version))
  }
}
