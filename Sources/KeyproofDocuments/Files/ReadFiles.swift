import Foundation
import Synchronization

/// The files that one command has read, none of which it may replace.
package final class ReadFiles: Sendable {
  @TaskLocal package static var current: ReadFiles?

  private let noted: Mutex<Set<String>> = Mutex([])

  package init() {}

  /// Absolute, so that another process can note them too.
  package var paths: [String] {
    noted.withLock { $0.map { URL(fileURLWithPath: $0).path }.sorted() }
  }

  /// False if it was noted before.
  @discardableResult
  package func note(_ path: String) -> Bool { noted.withLock { $0.insert(path).inserted } }

  /// By any name: through a link, or in another letter case.
  func includes(_ path: String) -> Bool {
    guard let file: FileStatus = FileStatus(path), file.isRegular else { return false }
    return noted.withLock { paths in
      paths.contains { path in
        (path == InputFile.standardInput ? FileStatus(descriptor: STDIN_FILENO) : FileStatus(path))?
          .isSameFile(as: file) == true
      }
    }
  }
}
