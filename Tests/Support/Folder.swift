import Foundation

/// A folder whose files a test reads.
package protocol Folder {
  var path: String { get }
}

extension Folder {
  /// The path of something inside it.
  package subscript(name: String) -> String { "\(path)/\(name)" }

  package func read(_ name: String) throws -> String {
    try String(contentsOfFile: self[name], encoding: .utf8)
  }

  /// What lies directly in a folder inside it, in order.
  package func names(in folder: String = ".") throws -> [String] {
    try FileManager.default.contentsOfDirectory(atPath: self[folder]).sorted()
  }

  /// The path of every file below a folder inside it, from that folder, in order.
  package func files(below folder: String = ".") throws -> [String] {
    try FileManager.default.subpathsOfDirectory(atPath: self[folder]).sorted().filter { name in
      var isFolder: ObjCBool = false
      let exists = FileManager.default.fileExists(
        atPath: self["\(folder)/\(name)"], isDirectory: &isFolder)
      return exists && !isFolder.boolValue
    }
  }

  /// The text of each of `files(below:)`.
  package func texts(below folder: String = ".") throws -> [String: String] {
    try Dictionary(
      uniqueKeysWithValues: files(below: folder).map { ($0, try read("\(folder)/\($0)")) })
  }
}

/// The checkout that these tests were built from.
package let repository: some Folder & Sendable = Checkout()

private struct Checkout: Folder {
  let path = URL(fileURLWithPath: #filePath).resolvingSymlinksInPath()
    .deletingLastPathComponent().deletingLastPathComponent().deletingLastPathComponent().path
}

/// A new folder, which is removed with its last reference.
package final class TemporaryFolder: Folder, Sendable {
  package let path = FileManager.default.temporaryDirectory.path + "/keyproof-\(UUID())"

  package init(_ files: [String: String] = [:]) throws {
    try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
    for (name, text) in files { try write(text, to: name) }
  }

  package convenience init(policy: String) throws { try self.init(["keyproof.yaml": policy]) }

  deinit { try? FileManager.default.removeItem(atPath: path) }

  /// Returns the file's path.
  @discardableResult
  package func write(_ text: String, to name: String = "keyproof.yaml") throws -> String {
    try write(Data(text.utf8), to: name)
  }

  @discardableResult
  package func write(_ data: Data, to name: String) throws -> String {
    let file = URL(fileURLWithPath: self[name])
    try FileManager.default.createDirectory(
      at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
    try data.write(to: file)
    return self[name]
  }
}
