import Foundation
import KeyproofDocuments

/// A language in which uses of the Keychain are listed, but not followed. The raw value is its name.
enum ForeignLanguage: String {
  case objectiveC = "Objective-C"
  case c = "C"
  case javaScript = "JavaScript"
  case typeScript = "TypeScript"
  case dart = "Dart"

  private static let suffixes: [String: ForeignLanguage] = [
    "m": .objectiveC, "mm": .objectiveC, "h": .objectiveC, "c": .c, "cc": .c, "cpp": .c,
    "js": .javaScript, "jsx": .javaScript, "mjs": .javaScript, "cjs": .javaScript,
    "vue": .javaScript, "svelte": .javaScript, "ts": .typeScript, "tsx": .typeScript,
    "mts": .typeScript, "cts": .typeScript, "dart": .dart,
  ]
  private static let outputFolders: Set<String> = [
    "dist", "build", "web-build", "coverage", "bower_components",
  ]
  /// What stands before the suffix in the name of a bundle, a test or a file of types.
  private static let skippedEndings: [String] = [
    ".min", ".bundle", ".d", ".test", ".spec", ".e2e", "_test",
  ]
  /// A file whose lines are longer than this, on average, is minified.
  private static let longestLine: Int = 1_000

  init?(path: String) {
    let name: String = FilePaths.name(of: path)
    guard let dot = name.lastIndex(of: "."),
      let known = Self.suffixes[name[dot...].dropFirst().lowercased()]
    else { return nil }
    self = known
  }

  /// It reaches the Keychain only through a package.
  var isScript: Bool { self != .objectiveC && self != .c }

  /// Whether a script is made by a build, or is a test. `path` starts under the scanned folder.
  static func skips(script path: String) -> Bool {
    let parts: [String] = FilePaths.parts(of: path)
    let stem: String = NSString(string: parts.last ?? "").deletingPathExtension
    return parts.contains(where: outputFolders.contains)
      || skippedEndings.contains(where: stem.hasSuffix)
  }

  /// A quick look that spares most files from being decoded. Zeros may be UTF-16, and hide a name.
  func mayUseKeychain(_ data: Data) -> Bool {
    let words: [String] = isScript ? ScriptUses.clues : NativeUses.clues
    guard (words + ["\0"]).contains(where: data.holds) else {
      return false
    }
    return !isScript || data.count <= Self.longestLine * (data.count { $0 == 10 || $0 == 13 } + 1)
  }
}
