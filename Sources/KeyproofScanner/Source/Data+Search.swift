import Foundation

extension Data {
  /// Foundation's own search is far slower on Linux.
  func holds(_ word: String) -> Bool {
    let wanted: [UInt8] = Array(word.utf8)
    return withUnsafeBytes { (bytes: UnsafeRawBufferPointer) in
      guard var next: UnsafeRawPointer = bytes.baseAddress else { return false }
      let end: UnsafeRawPointer = next + bytes.count - wanted.count + 1
      while next < end, let found = memchr(next, Int32(wanted[0]), end - next) {
        if memcmp(found, wanted, wanted.count) == 0 { return true }
        next = UnsafeRawPointer(found) + 1
      }
      return false
    }
  }
}
