import Foundation

/// What the system knows of a file that exists.
struct FileStatus {
  private var status: stat = stat()

  init?(_ path: String, followingLink: Bool = true) {
    guard (followingLink ? stat(path, &status) : lstat(path, &status)) == 0 else { return nil }
  }

  init?(descriptor: Int32) { guard fstat(descriptor, &status) == 0 else { return nil } }

  var isRegular: Bool { status.st_mode & S_IFMT == S_IFREG }
  var permissions: mode_t { status.st_mode & 0o777 }

  func isSameFile(as other: FileStatus) -> Bool {
    (status.st_dev, status.st_ino) == (other.status.st_dev, other.status.st_ino)
  }
}
