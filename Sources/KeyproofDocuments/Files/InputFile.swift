import Foundation
import KeyproofLanguage

/// Reads a user's files, within a limit on their size.
package enum InputFile {
  /// A file's bytes. It stops reading as soon as there are more than `limit`.
  package static func bytes(
    at path: String, limit: Int = DocumentLimits.fileBytes
  ) throws(DocumentError) -> [UInt8] {
    let descriptor: Int32 = open(path, O_RDONLY)
    guard descriptor >= 0 else { throw .system("cannot read the file", path) }
    defer { close(descriptor) }
    var bytes: [UInt8] = []
    var buffer: [UInt8] = Array(repeating: 0, count: 1 << 16)
    while bytes.count <= limit {
      let count: Int = read(descriptor, &buffer, buffer.count)
      if count == 0 { return bytes }
      if count > 0 {
        bytes += buffer[..<count]
      } else if errno != EINTR {
        throw .system("cannot read the file", path)
      }
    }
    throw .tooLarge(path, limit: limit)
  }

  /// Where `path` is, when the file `document` names it.
  package static func path(_ path: String, relativeTo document: String) -> String {
    guard path.utf8.first != UInt8(ascii: "/") else { return path }
    return folder(of: document) + path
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
