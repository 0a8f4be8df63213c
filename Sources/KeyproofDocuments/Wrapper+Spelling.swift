import KeyproofLanguage

extension Wrapper {
  /// A class, flags and synchronizability, as an app asks a library for them.
  struct Wish: Sendable {
    let accessible: Accessibility
    /// Empty for no ACL.
    let flags: [AccessFlag]
    let isSynchronizable: Bool
    let namesGroup: Bool
    /// The library's own keys, where the item has them.
    let options: [String: Bool]
    let version: Version

    /// It is one of the two `Always` classes, which most libraries have dropped.
    var isAlways: Bool { [.always, .alwaysThisDeviceOnly].contains(accessible) }
  }

  /// How a library writes a wish.
  struct Spelling: Sendable {
    /// Its word for the class, which a policy also reads.
    let classWord: String
    /// The same for the flags.
    let flagWords: [String]
    /// As the app's source has it.
    let code: String

    /// `parts` are joined by `separator`, and nil ones left out.
    init(
      _ classWord: String, _ flagWords: [String] = [], code parts: String?...,
      separator: String = ", "
    ) {
      (self.classWord, self.flagWords) = (classWord, flagWords)
      code = parts.compactMap { $0 }.joined(separator: separator)
    }
  }
}

extension [String] {
  /// Such as `[.biometryAny, .or]`; nil if there are none.
  package func optionSet(prefix: String = ".") -> String? {
    isEmpty ? nil : "[\(map { prefix + $0 }.joined(separator: ", "))]"
  }
}

extension String {
  /// `afterFirstUnlock` as `AFTER_FIRST_UNLOCK`.
  var constantCase: String { map { ($0.isUppercase ? "_" : "") + $0.uppercased() }.joined() }

  package var capitalisedFirst: String { prefix(1).uppercased() + dropFirst() }
}
