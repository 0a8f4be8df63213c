import Foundation

extension String {
  /// The absolute path, with no links in it.
  package var resolvedPath: URL {
    let real: UnsafeMutablePointer<CChar>? = realpath(self, nil)
    defer { free(real) }
    return URL(fileURLWithPath: real.map { String(cString: $0) } ?? self).absoluteURL
  }
}

extension URL {
  package func lies(in folder: URL) -> Bool { pathComponents.starts(with: folder.pathComponents) }

  /// "." for the folder itself, and the whole path for what lies outside it.
  package func path(from folder: URL) -> String {
    guard lies(in: folder) else { return path }
    let rest: ArraySlice<String> = pathComponents.dropFirst(folder.pathComponents.count)
    return rest.isEmpty ? "." : rest.joined(separator: "/")
  }
}
