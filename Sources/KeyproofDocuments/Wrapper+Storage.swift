import KeyproofLanguage

extension Wrapper {
  /// One item on its way through a library.
  package struct Storage: Sendable {
    /// A setting in which two items with one service and account can differ.
    enum Difference: Sendable {
      case synchronizable, accessible, synchronizableOrClass
    }

    /// What the model leaves out. It shows only beside an item that differs in this way.
    struct Inexactness: Sendable {
      var beside: Difference
      var text: String
      var failsWrite: Bool = false
    }

    /// At first what the app asks for, with its class filled in; at last what iOS is given.
    package var item: Item
    let version: Version
    /// The library's own keys, where the item has them.
    let options: [String: Bool]
    /// The app lists a flag, even if it is one that the library drops.
    let listsFlags: Bool
    /// Where the library does not do as it is asked, each with the key that asks for it.
    package private(set) var notes: [(key: String, text: String)] = []
    var inexact: Inexactness?
    /// A key that the library cannot take, with the reason if it needs one.
    private(set) var refusal: (key: String, reason: String?)?

    init(item: Item, version: Version, options: [String: Bool], listsFlags: Bool) {
      (self.item, self.version) = (item, version)
      (self.options, self.listsFlags) = (options, listsFlags)
    }

    /// `text` follows the library's name in a sentence.
    mutating func note(_ key: String, _ text: String) { notes.append((key, text)) }

    mutating func refuse(_ key: String, because reason: String? = nil) { refusal = (key, reason) }

    /// For a library that goes on when `SecAccessControlCreateWithFlags` fails.
    mutating func dropContradictoryFlags() {
      guard let flags: AccessFlags = item.settings.protection.flags else { return }
      let besidePresence: [AccessFlag] = [.userPresence, .applicationPassword, .privateKeyUsage]
      guard
        flags.contains(.or) && flags.contains(.and)
          || flags.contains(.biometryAny) && flags.contains(.biometryCurrentSet)
          || flags.contains(.userPresence) && !flags.members.allSatisfy(besidePresence.contains)
      else { return }
      item.settings.protection.flags = nil
      note(
        "flags",
        "stores it with no ACL and reports success, because these flags contradict each other")
    }
  }
}
