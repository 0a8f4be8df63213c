import KeyproofCore
import KeyproofLanguage

/// An absolute path without `.`, `..` or doubled slashes. No file is looked at.
package struct MacPath: Hashable, Sendable, CustomStringConvertible {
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
    if text.utf8.last == UInt8(ascii: "/") { parts.append(".") }
    components = parts.reduce(into: []) { kept, part in
      guard part == "." || part == ".." else { return kept.append(part) }
      if part == ".." { kept = Self.followingLink(kept).dropLast() }
      kept = Self.followingLink(kept)
    }
  }

  package var description: String { "/" + components.joined(separator: "/") }

  /// Its kind, and the entry of the list that says so.
  package var classification: (place: MacStep.Place, entry: String?) {
    let own: [String] = components.map { $0.lowercased() }
    if own.count == 2, own[0] == "dev", own[1].hasPrefix("disk") || own[1].hasPrefix("rdisk") {
      return (.disk, nil)
    }
    if Self.isLink(own) { return (.listedProtected, "/\(own[0])") }
    if own == Self.key(PathList.systemExtensions) {
      return (.listedOpen, PathList.systemExtensions)
    }
    return Self.holder(of: own)
  }

  /// The same for a mount, which follows a link and hides all that is below it.
  package var classificationAsMountPoint: (place: MacStep.Place, entry: String?) {
    let own: [String] = Self.followingLink(components).map { $0.lowercased() }
    if own == Self.key(PathList.systemExtensions) {
      return (.listedProtected, PathList.systemExtensions)
    }
    let itself: (place: MacStep.Place, entry: String?) =
      Self.isLink(components) ? Self.holder(of: own) : classification
    let hidden: PathList.Entry? = PathList.entries.first {
      [.protected, .listedProtected, .variable, .relisted].contains($0.place)
        && Self.key($0.path).starts(with: own)
    }
    guard let hidden: PathList.Entry, itself.place != .protected else { return itself }
    return (hidden.place, hidden.path)
  }

  private static func holder(of own: [String]) -> (place: MacStep.Place, entry: String?) {
    let holder: PathList.Entry? = PathList.entries
      .filter { own.starts(with: key($0.path)) }
      .max { $0.path.count < $1.path.count }
    return (holder?.place ?? .open, holder?.path)
  }

  private static func isLink(_ components: [String]) -> Bool {
    components.count == 1 && PathList.links.contains(components[0].lowercased())
  }

  private static func followingLink(_ components: [String]) -> [String] {
    isLink(components) ? ["private"] + components : components
  }

  private static func key(_ path: String) -> [String] { split(path.lowercased()) }

  private static func split(_ text: String) -> [String] {
    text.unicodeScalars.split(separator: "/").map { String($0) }
  }
}
