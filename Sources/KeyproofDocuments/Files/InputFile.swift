import Foundation
import KeyproofCore

/// Reads a user's files, within a limit on their size.
package enum InputFile {
  /// The name that stands for standard input.
  package static let standardInput: String = "-"

  /// A file's bytes. It stops reading as soon as there are more than `limit`.
  package static func bytes(
    at path: String, limit: Int = DocumentLimits.fileBytes
  ) throws(DocumentError) -> [UInt8] {
    if ReadFiles.current?.note(path) == false, path == standardInput {
      throw DocumentError("standard input can be read only once", file: path)
    }
    return try unnotedBytes(at: path, limit: limit)
  }

  /// For a look at a file that is no input, such as one that is about to be replaced.
  static func unnotedBytes(at path: String, limit: Int) throws(DocumentError) -> [UInt8] {
    let descriptor: Int32 = path == standardInput ? dup(STDIN_FILENO) : open(path, O_RDONLY)
    guard descriptor >= 0 else { throw .system("cannot read the file", path) }
    defer { close(descriptor) }
    var bytes: [UInt8] = []
    var buffer: [UInt8] = Array(repeating: 0, count: 1 << 16)
    while bytes.count <= limit {
      let count: Int = read(descriptor, &buffer, buffer.count)
      if count == 0 { return bytes }
      // A signal too ends the wait, since all that keyproof catches ask it to stop.
      guard count > 0 else { throw .system("cannot read the file", path) }
      bytes += buffer[..<count]
    }
    throw .tooLarge(path, limit: limit)
  }

  package static func missingSourceMessage(for path: String) -> String {
    path == standardInput
      ? "source cannot come from standard input; name its folder"
      : "\(path.printable): no such file or folder"
  }

  /// Where `path` is, when the file `document` names it.
  package static func path(_ path: String, relativeTo document: String) -> String {
    guard path.utf8.first != UInt8(ascii: "/") else { return path }
    let joined: String = folder(of: document) + path
    return joined == standardInput ? "./" + joined : joined
  }

  /// All of a path up to and with its last slash.
  static func folder(of path: String) -> String {
    path.unicodeScalars.lastIndex(of: "/").map { String(path.unicodeScalars[...$0]) } ?? ""
  }
}

extension DocumentError {
  /// The failure of the system call just made.
  static func system(_ what: String, _ path: String) -> DocumentError {
    DocumentError("\(what): \(String(cString: strerror(errno)))", file: path)
  }

  static func tooLarge(_ path: String, limit: Int) -> DocumentError {
    DocumentError("the file is larger than the limit of \(limit >> 20) MB", file: path)
  }
}
