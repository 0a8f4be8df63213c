import KeyproofTesting
import Security
import Testing

/// A new release moves the token to a class that a push can read. With the class in its queries
/// it finds nothing to update, and then cannot add.
@Suite struct ClassChange {
  func oldReleaseSaves() { add("token", "old") }

  func newReleaseSaves(isMended: Bool) -> [OSStatus] {
    let newClass: Fields = [kSecAttrAccessible: kSecAttrAccessibleAfterFirstUnlock]
    let updated =
      isMended
      ? update("token", value("new").merging(newClass) { $1 })
      : update("token", value("new"), where: newClass)
    return updated == errSecItemNotFound ? [updated, add("token", "new", newClass)] : [updated]
  }

  @Test(arguments: [false, true]) func aFreshInstallHidesTheFault(isMended: Bool) {
    withDevice { _ in
      #expect(newReleaseSaves(isMended: isMended) == [errSecItemNotFound, errSecSuccess])
    }
  }

  @Test func faulty() throws {
    try withDevice { device in
      oldReleaseSaves()
      try device.upgrade()
      #expect(newReleaseSaves(isMended: false) == [errSecItemNotFound, errSecDuplicateItem])
      #expect(read("token").text == "old")
    }
  }

  @Test func mended() throws {
    try withDevice { device in
      oldReleaseSaves()
      try device.upgrade()
      #expect(newReleaseSaves(isMended: true) == [errSecSuccess])
      try device.lock()
      #expect(read("token").text == "new")
    }
  }
}
