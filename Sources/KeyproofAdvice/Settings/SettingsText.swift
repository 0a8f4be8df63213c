import KeyproofDocuments
import KeyproofLanguage

extension ItemSettings {
  /// The keys of an item that advice may change, each with its value; nil for a key left out.
  private var keys: [(key: String, value: String?)] {
    [
      ("accessible", className), ("place", kind.api == .files ? file.place.name : nil),
      ("excluded-from-backup", file.isExcludedFromBackup ? "true" : nil),
      ("flags", protection.flagsText),
      ("synchronizable", isSynchronizable ? "true" : nil),
      ("gate", hasGate ? "evaluatePolicy" : nil), ("match", matchesClass ? "accessible" : nil),
      ("write", kind.isAppData ? nil : write.name), ("context", keepsContext ? "kept" : nil),
      ("password", passwordHolder?.rawValue),
    ]
  }

  /// What `accessible` says of it; nil for a kind that has no class.
  package var className: String? {
    switch kind.api {
    case .secItem, .sharedWebCredentials: protection.accessible.name
    case .files: file.protection.name
    case .userDefaults, .appAttest: nil
    }
  }

  /// The class, and the flags and synchronizability or a file's place and exclusion, as a policy writes them.
  package var protectionLines: [String] {
    (keys.prefix(5) + keys.suffix(1)).compactMap { key, value in value.map { "\(key): \($0)" } }
  }

  /// The edits to a policy that turn `old` into these, such as "set `accessible: always`".
  func edits(from old: ItemSettings, of only: [String]? = nil) -> [String] {
    zip(keys, old.keys).filter { $0.value != $1.value && only?.contains($0.key) != false }
      .map { new, _ in Self.edit(new.key, to: new.value) }
  }

  static func edit(_ key: String, to value: String?) -> String {
    value.map { "set `\(key): \($0)`" } ?? "remove `\(key)`"
  }

  /// What differs from `old` of the class, flags and marks, as Apple's API has it; nil if nothing does.
  func code(comingFrom old: ItemSettings) -> String? {
    let constant: String = "kSecAttrAccessible" + protection.accessible.name.capitalisedFirst
    let acl: String? = protection.flags.map {
      "SecAccessControlCreateWithFlags(nil, \(constant), \($0.members.map(\.name).optionSet() ?? "[]"), nil)"
    }
    let parts: [(differs: Bool, code: String)] = [
      (protection != old.protection, acl ?? "kSecAttrAccessible: \(constant)"),
      (isSynchronizable != old.isSynchronizable, "kSecAttrSynchronizable: \(isSynchronizable)"),
      (file.protection != old.file.protection, "FileProtectionType.\(file.protection.name)"),
      (
        file.isExcludedFromBackup != old.file.isExcludedFromBackup,
        "isExcludedFromBackup = \(file.isExcludedFromBackup)"
      ),
    ]
    return parts.contains(where: \.differs)
      ? parts.filter(\.differs).map(\.code).joined(separator: ", ") : nil
  }

  /// Such as "accessible: always -> whenUnlocked".
  func differences(from old: ItemSettings) -> [String] {
    zip(keys, old.keys).filter { $0.value != $1.value }.map { new, old in
      "\(new.key): \(old.value ?? "(none)") -> \(new.value ?? "(none)")"
    }
  }

  /// What someone should know before they move an item from `old` to these settings.
  func cautions(comingFrom old: ItemSettings) -> [String] {
    var cautions: [String] = []
    if ignoresPasscode {
      cautions.append(
        kind.isAppData
          ? "The passcode does not protect this class."
          : "Apple has deprecated this class, and the passcode does not protect it.")
    }

    if file.place == .caches && old.file.place != .caches {
      cautions.append("The system may then delete it at any time.")
    }
    if file.isExcludedFromBackup && !old.file.isExcludedFromBackup {
      cautions.append("The mark must be set at each save.")
    }
    if passwordHolder == .user && old.passwordHolder != .user {
      cautions.append("Users must then type a password of their own at each use.")
    }
    return cautions
  }
}

extension Protection {
  var flagsText: String? {
    flags.map { "[\($0.members.map(\.name).joined(separator: ", "))]" }
  }

  var text: String { accessible.name + (flagsText.map { " with flags \($0)" } ?? "") }
}
