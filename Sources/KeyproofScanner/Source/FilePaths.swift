import Foundation

/// Paths as text. `URL` is too slow for the thousands in a project.
enum FilePaths {
  /// How far above a path to look where no repository marks the top of the project.
  private static let levels: Int = 3

  static func parts(of path: String) -> [String] {
    path.utf8.split(separator: UInt8(ascii: "/")).map { String(Substring($0)) }
  }

  static func name(of path: String) -> String {
    path.utf8.lastIndex(of: UInt8(ascii: "/")).map {
      String(Substring(path.utf8[path.utf8.index(after: $0)...]))
    } ?? path
  }

  /// The folder of an absolute path that `join` or `real` gave.
  static func parent(of path: String) -> String {
    path.utf8.lastIndex(of: UInt8(ascii: "/")).map { String(Substring(path.utf8[..<$0])) } ?? ""
  }

  /// Where `path` leads from an absolute folder, with no `.`, `..` or last slash.
  static func join(_ folder: String, _ path: String) -> String {
    var result: String = path.hasPrefix("/") ? "" : folder
    for part in parts(of: path) where part != "." {
      result = part == ".." ? parent(of: result) : result + "/" + part
    }
    return result
  }

  /// Absolute, and with no links. Nil if it leads nowhere.
  static func real(_ path: String) -> String? {
    guard let resolved = realpath(path, nil) else { return nil }
    defer { free(resolved) }
    return String(cString: resolved)
  }

  /// Absolute, with no links but for its last part.
  static func location(of path: String) -> String {
    let folder: String = parent(of: path.hasPrefix("/") ? path : "./" + path)
    return join(real(folder) ?? folder, name(of: path))
  }

  /// Not a pipe, say, which would never end.
  static func isRegularFile(_ path: String) -> Bool {
    var status: stat = stat()
    return stat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFREG
  }

  /// The folder of a path and those above it, as far as they belong to the project. Each ends in a
  /// slash.
  static func projectFolders(from path: String) -> [String] {
    let parts: [String] = Array(parts(of: real(path) ?? path).dropLast(isRegularFile(path) ? 1 : 0))
    let all: [String] = (0...parts.count).map { "/" + parts.dropLast($0).map { $0 + "/" }.joined() }
    let top: Int? = all.firstIndex { FileManager.default.fileExists(atPath: $0 + ".git") }
    return Array(all.prefix((top ?? levels) + 1))
  }
}
