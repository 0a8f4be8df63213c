import Foundation
import KeyproofCore

/// Names and writes the files that a command makes.
package enum OutputFile {
  /// What has the name that a command wants for a file of its own.
  package enum Occupant: Equatable {
    case nothing
    /// A regular file, as text. A caller replaces it only if that shows keyproof wrote it.
    case file(String)
    /// A link, a folder, a device, a file that cannot be read, or one of the command's inputs.
    case other
  }

  private static let failure: String = "cannot write the file"

  package static func occupant(of path: String) -> Occupant {
    guard let status: FileStatus = FileStatus(path, followingLink: false) else { return .nothing }
    guard status.isRegular, ReadFiles.current?.includes(path) != true,
      let bytes: [UInt8] = try? InputFile.unnotedBytes(at: path, limit: 1 << 28)
    else { return .other }
    return .file(String(decoding: bytes, as: UTF8.self))
  }

  /// Whether a path that the user gave stands for standard output.
  package static func isStandardOutput(_ path: String) -> Bool {
    guard path != "-" else { return true }
    guard path != "/dev/null", let output: FileStatus = FileStatus(descriptor: STDOUT_FILENO)
    else { return false }
    return FileStatus(path)?.isSameFile(as: output) == true
  }

  package static func requireUnread(_ path: String) throws(DocumentError) {
    guard ReadFiles.current?.includes(path) == true else { return }
    throw DocumentError("this run reads the file, so it is not replaced; name another", file: path)
  }

  /// Writes to a path that the user gave, as a shell would: through a link, or into a pipe or device.
  package static func write(_ text: String, through path: String) throws(DocumentError) {
    guard FileStatus(path, followingLink: false)?.isRegular == false else {
      return try write(text, to: path)
    }
    try requireUnread(path)
    if FileStatus(path)?.isRegular == true, !path.hasPrefix("/dev/") {
      return try write(text, to: path.resolvedPath.path)
    }
    let descriptor: Int32 = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0o666)
    guard descriptor >= 0 else { throw .system(failure, path) }
    defer { close(descriptor) }
    guard fill(descriptor, with: text) else { throw .system(failure, path) }
  }

  /// Writes a regular file whole or not at all, making its folder if need be.
  package static func write(_ text: String, to path: String) throws(DocumentError) {
    let existing: FileStatus? = FileStatus(path, followingLink: false)
    guard existing?.isRegular != false else {
      throw DocumentError("\(failure): a link, folder or device has that name", file: path)
    }
    try requireUnread(path)
    let folder: String = InputFile.folder(of: path)
    // If this fails, so does `open`, which gives the reason.
    try? FileManager.default.createDirectory(
      atPath: folder.isEmpty ? "." : folder, withIntermediateDirectories: true)
    let temporary: String = "\(folder).keyproof-\(UUID().uuidString).tmp"
    let descriptor: Int32 = open(temporary, O_WRONLY | O_CREAT | O_EXCL, 0o666)
    guard descriptor >= 0 else { throw .system(failure, path) }
    defer { close(descriptor) }
    if let existing: FileStatus { fchmod(descriptor, existing.permissions) }
    guard fill(descriptor, with: text), fsync(descriptor) == 0, rename(temporary, path) == 0 else {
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
    return true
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
    return "\(slug.isEmpty ? "result" : slug.prefix(80))_\(String(id.stableHash, radix: 36))"
  }
}
