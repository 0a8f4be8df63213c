import KeyproofCore
import KeyproofLanguage

/// An absolute path without `.`, `..` or doubled slashes. No file is looked at.
package struct MacPath: Hashable, Sendable, CustomStringConvertible {
  /// The longest entry that holds a path decides. This stands in for a flag on each file.
  private static let entries: [(path: String, place: MacStep.Place)] =
    (["/System", "/bin", "/sbin", "/usr"] + applications.map { "/Applications/\($0).app" })
    .map { ($0, .protected) }
    + [("/var", .variable), ("/private/var", .variable), ("/Library/Extensions", .extensions)]
    + ["/usr/local", "/Applications", "/Library"].map { ($0, .open) }

  private static let applications: [String] =
    [
      "App Store", "Automator", "Calculator", "Calendar", "Chess", "Contacts", "Dashboard",
      "Dictionary", "DVD Player", "FaceTime", "Font Book", "Game Center", "iBooks", "Image Capture",
      "iTunes", "Launchpad", "Mail", "Maps", "Messages", "Mission Control", "Notes", "Photo Booth",
      "Photos", "Preview", "QuickTime Player", "Reminders", "Safari", "Stickies",
      "System Preferences", "TextEdit", "Time Machine",
    ]
    + [
      "Activity Monitor", "AirPort Utility", "Audio MIDI Setup", "Bluetooth File Exchange",
      "Boot Camp Assistant", "ColorSync Utility", "Console", "Digital Color Meter", "Disk Utility",
      "Grab", "Grapher", "Keychain Access", "Migration Assistant", "Script Editor",
      "System Information", "Terminal", "VoiceOver Utility",
    ].map { "Utilities/\($0)" }

  /// PATH_MAX, which counts a final zero.
  private static let bytesLimit: Int = 1_024

  private let components: [String]

  package init(parsing text: String) throws(ParseError) {
    guard text.utf8.count < Self.bytesLimit else {
      throw ParseError(message: "a path must be shorter than \(Self.bytesLimit) bytes")
    }
    guard !text.utf8.contains(0) else {
      throw ParseError(message: "a path cannot contain a zero byte")
    }
    var parts: [String] = Self.split(text)
    if text.utf8.first == UInt8(ascii: "~") {
      let user: String = String(parts[0].unicodeScalars.dropFirst())
      parts.replaceSubrange(0...0, with: ["Users", user.isEmpty ? "you" : user])
    } else if text.utf8.first != UInt8(ascii: "/") {
      throw ParseError(message: "\(text.cited) is not an absolute path; start it with / or ~")
    }
    components = parts.reduce(into: []) { kept, part in
      if part == ".." { _ = kept.popLast() } else if part != "." { kept.append(part) }
    }
  }

  package var description: String { "/" + components.joined(separator: "/") }

  /// Its kind, and the entry of the list that says so.
  package var classification: (place: MacStep.Place, entry: String?) {
    let own: [String] = components.map { $0.lowercased() }
    if own.count == 2, own[0] == "dev", own[1].hasPrefix("disk") || own[1].hasPrefix("rdisk") {
      return (.disk, nil)
    }
    let holder: (path: String, place: MacStep.Place)? = Self.entries
      .filter { own.starts(with: Self.split($0.path.lowercased())) }
      .max { $0.path.count < $1.path.count }
    return (holder?.place ?? .open, holder?.path)
  }

  /// The same for a mount, which also hides all that is below it.
  package var classificationAsMountPoint: (place: MacStep.Place, entry: String?) {
    let own: [String] = components.map { $0.lowercased() }
    let hidden: (path: String, place: MacStep.Place)? = Self.entries.first {
      [.protected, .variable].contains($0.place)
        && Self.split($0.path.lowercased()).starts(with: own)
    }
    return hidden.map { ($0.place, $0.path) } ?? classification
  }

  private static func split(_ text: String) -> [String] {
    text.unicodeScalars.split(separator: "/").map { String($0) }
  }
}
