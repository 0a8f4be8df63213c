import KeyproofLanguage

/// What an app asks a library to store.
package struct LibraryUse: Sendable {
  package var library: Library
  /// As the app's calls of the library give it, with the library's default class if they give none.
  package var asked: Item
  /// The library's own keys.
  package var options: [String: Bool]
  /// The app lists a flag, even if it is one that the library drops.
  var listsFlags: Bool

  package init(_ library: Library, asked: Item, options: [String: Bool]) {
    (self.library, self.asked, self.options) = (library, asked, options)
    listsFlags = asked.settings.protection.flags?.members.isEmpty == false
  }

  package var storage: Wrapper.Storage {
    var storage: Wrapper.Storage = Wrapper.Storage(
      item: asked, version: library.version, options: options, listsFlags: listsFlags)
    library.wrapper.store(&storage)
    return storage
  }

  /// What an item with these keys says of the calls wins over what the library does.
  func storage(giving keys: Set<String>) -> Wrapper.Storage {
    var storage: Wrapper.Storage = storage
    func keep<Value>(_ key: String, _ path: WritableKeyPath<Item, Value>) {
      if keys.contains(key) { storage.item[keyPath: path] = asked[keyPath: path] }
    }
    keep("match", \.settings.matchesClass)
    keep("write", \.settings.write)
    keep("ignores", \.ignores)
    keep("other-services", \.otherServices)
    keep("replaces-namesakes", \.settings.replacesNamesakes)
    keep("context", \.settings.keepsContext)
    return storage
  }

  /// The entry under `items` that reads back as `storage.item`.
  package var yamlLines: [String] {
    let own: [String] = options.sorted { $0.key < $1.key }.map { "\($0.key): \($0.value)" }
    return asked.yamlLines(with: ["wrapper: \(library.label.yamlScalar)"] + own + asked.yamlFields)
  }
}
