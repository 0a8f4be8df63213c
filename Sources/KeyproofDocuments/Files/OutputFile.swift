import Foundation
import KeyproofLanguage

/// Names and writes the files that a command makes.
package enum OutputFile {
  /// Writes the file whole or not at all, making its folder if need be. A symbolic link at `path`
  /// is replaced, never followed.
  package static func write(_ text: String, to path: String) throws(DocumentError) {
    let failure: String = "cannot write the file"
    let folder: String = InputFile.folder(of: path)
    var existing: stat = stat()
    let type: mode_t? = lstat(path, &existing) == 0 ? existing.st_mode & S_IFMT : nil
    guard type == nil || type == S_IFREG || type == S_IFLNK else {
      throw DocumentError("\(failure): a folder or device has that name", file: path)
    }
    // If this fails, so does `open`, which gives the reason.
    try? FileManager.default.createDirectory(
      atPath: folder.isEmpty ? "." : folder, withIntermediateDirectories: true)
    let temporary: String = "\(folder).keyproof-\(UUID().uuidString).tmp"
    let descriptor: Int32 = open(temporary, O_WRONLY | O_CREAT | O_EXCL, 0o666)
    guard descriptor >= 0 else { throw .system(failure, path) }
    defer { close(descriptor) }
    if type == S_IFREG { fchmod(descriptor, existing.st_mode & 0o777) }
    guard fill(descriptor, with: text), rename(temporary, path) == 0 else {
      let error: DocumentError = .system(failure, path)
      unlink(temporary)
      throw error
    }
  }

  private static func fill(_ descriptor: Int32, with text: String) -> Bool {
    var rest: ArraySlice<UInt8> = ArraySlice(text.utf8)
    while !rest.isEmpty {
      let count: Int = rest.withUnsafeBytes {
        Foundation.write(descriptor, $0.baseAddress, $0.count)
      }
      guard count >= 0 || errno == EINTR else { return false }
      rest = rest.dropFirst(max(count, 0))
    }
    return fsync(descriptor) == 0
  }

  /// A file name, without extension, for a result's id: lower-case ASCII, at most 100 bytes.
  ///
  /// Slashes become dots. Where that would lose something, `_` and a hash of the id follow.
  package static func safeName(_ id: String) -> String {
    let parts: [String] = id.lowercased().unicodeScalars.split(separator: "/").map { part in
      part.split { !("a"..."z").contains($0) && !("0"..."9").contains($0) }
        .map { String($0) }.joined(separator: "-")
    }
    let kept: [String] = parts.filter { !$0.isEmpty }
    let slug: String = kept.joined(separator: ".")
    if (1...80).contains(slug.count), kept.joined(separator: "/") == id { return slug }
    let hash: UInt64 = id.utf8.reduce(0xCBF2_9CE4_8422_2325) {
      ($0 ^ UInt64($1)) &* 0x100_0000_01B3
    }
    return "\(slug.isEmpty ? "result" : slug.prefix(80))_\(String(hash, radix: 36))"
  }
}
