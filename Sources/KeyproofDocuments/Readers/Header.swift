import KeyproofCore
import KeyproofLanguage

/// The keys that policies and scenarios share.
enum Header {
  static let keys: [String] = [
    "version", "ios", "assume", "all-assumptions", "entitlements", "groups", "associated-domains",
    "items",
  ]

  /// Comes before all else, since another version may have other keys.
  static func checkVersion(of root: YAMLNode) throws(DocumentError) {
    guard case .mapping(let entries) = root.content,
      let node: YAMLNode = entries.first(where: { $0.key == "version" })?.value
    else { return }
    let version: String = try node.text("the version, 1")
    guard version == "1" || version == "1.0" else {
      throw node.error("unknown version \(version.cited); this keyproof reads version 1")
    }
  }

  /// That the file names a release that is newer than the model, unless the command line overrides it.
  static func warnings(in top: YAMLMapping, overrides: Overrides) throws(DocumentError) -> [Warning]
  {
    guard overrides.releases == nil, let node: YAMLNode = top["ios"],
      let message: String = Release.warning(about: try node.text("a release"))
    else { return [] }
    return [
      Warning(kind: Warning.newerRelease, id: "ios", location: node.location, message: message)
    ]
  }

  static func circumstances(
    in top: YAMLMapping, defaults: Circumstances, overrides: Overrides
  ) throws(DocumentError) -> Circumstances {
    var read: Circumstances = defaults
    read.releases =
      try top["ios"]?.parsed("a release or a range such as 15-26", by: Release.range(parsing:))
      ?? defaults.releases
    read.opensDisputed = try top["all-assumptions"]?.boolean() ?? false
    for entry in try top["assume"]?.entries("'NAME: true' or 'NAME: false' pairs") ?? [] {
      let assumption: Assumption
      do {
        assumption = try Assumption(parsing: entry.key)
      } catch {
        throw DocumentError(error.message, at: entry.keyLocation)
      }
      guard read.pinned.updateValue(try entry.value.boolean(), forKey: assumption) == nil else {
        throw DocumentError("'\(assumption.name)' is given twice", at: entry.keyLocation)
      }
    }
    return overrides.applied(to: read)
  }
}

extension Warning {
  /// The kind of the one warning that every command shows.
  package static let newerRelease: String = "newer-ios"
}

extension ClosedRange<Release> {
  /// Refuses something that the oldest of these releases lacks.
  func require(
    _ milestone: Milestone?, for what: String, at place: @autoclosure () -> SourceLocation
  ) throws(DocumentError) {
    guard let first: Release = milestone?.release, lowerBound < first else { return }
    throw DocumentError(
      "\(what) needs iOS \(first), but iOS \(lowerBound) is checked; raise 'ios'", at: place())
  }
}

/// Refuses a name that is blank or too long to be written in a condition.
func checkName(_ name: String, at place: SourceLocation) throws(DocumentError) {
  guard !name.trimmed.isEmpty else { throw DocumentError("a name cannot be empty", at: place) }
  guard name.unicodeScalars.count <= TextLimits.nameLength else {
    throw DocumentError("a name may have at most \(TextLimits.nameLength) characters", at: place)
  }
}
