import KeyproofTesting
import LocalAuthentication
import Testing

/// Keys that one call takes and another refuses.
@Suite struct ParameterTests {
  private var matches: [(name: String, fields: Fields)] {
    [
      ("kSecMatchLimit", [kSecMatchLimit: kSecMatchLimitOne]),
      ("kSecMatchLimit", [kSecMatchLimit: kSecMatchLimitAll]),
      ("kSecMatchLimit", [kSecMatchLimit: 0]), ("kSecMatchLimit", [kSecMatchLimit: -1]),
      ("kSecMatchCaseInsensitive", [kSecMatchCaseInsensitive: false]),
      ("kSecMatchSubjectContains", [kSecMatchSubjectContains: "a"]),
    ]
  }

  private func reference() throws -> Data {
    add("a", "1")
    return try #require(search("a", [kSecReturnPersistentRef: true]).result as? Data)
  }

  private func query(_ reference: Data, _ fields: Fields = [:]) -> CFDictionary {
    fields.merging([kSecValuePersistentRef: reference]) { $1 } as CFDictionary
  }

  @Test func anUpdateOrADeleteTakesNoMatchKey() {
    withDevice { _ in
      add("a", "1")
      for (name, fields) in matches {
        #expect(update("a", value("2"), where: fields) == errSecParam, "\(name)")
        #expect(update("a", [kSecAttrServer: "x"], where: fields) == errSecParam, "\(name)")
        #expect(update("a", fields) == errSecNoSuchAttr, "\(name)")
        #expect(delete("a", fields) == errSecParam && delete("b", fields) == errSecParam)
      }
      #expect(read("a").text == "1")
    }
  }

  @Test func anAddWithAMatchKeyFailsTheTestAndStoresNothing() {
    for (name, fields) in matches {
      withKnownIssue {
        withDevice { _ in #expect(add("a", "1", fields) != errSecSuccess && accounts().isEmpty) }
      } matching: {
        $0.comments.first?.rawValue.contains("given \(name), iOS seems") == true
      }
    }
    withDevice { _ in #expect(add("a", "1", [kSecMatchLimit: "many"]) == errSecParam) }
  }

  @Test func onlyAnUpdateRefusesReturnKeys() {
    withDevice { _ in
      for key in [kSecReturnData, kSecReturnAttributes, kSecReturnRef, kSecReturnPersistentRef] {
        #expect(add("a", "1", [key: true]) == errSecSuccess)
        #expect(update("a", value("2"), where: [key: true]) == errSecParam)
        #expect(update("a", value("2"), where: [key: false]) == errSecSuccess)
        #expect(SecItemCopyMatching(item("a", [key: true]), nil) == errSecSuccess)
        #expect(delete("a", [key: true]) == errSecSuccess)
      }
    }
  }

  @Test(arguments: [14.0, 15, 26])
  func aSearchByReferenceTakesNoAttribute(ios: Double) throws {
    try withDevice(Device(ios: ios)) { _ in
      let reference = try reference()
      let refused: [Fields] = [
        [kSecAttrAccount: "a"], [kSecAttrSynchronizable: false],
        [kSecAttrAccessible: kSecAttrAccessibleWhenUnlocked],
      ]
      for fields in refused {
        #expect(SecItemCopyMatching(query(reference, fields), nil) == errSecParam)
      }
      let accepted: [Fields] = [
        [kSecClass: kSecClassGenericPassword], [kSecAttrSynchronizable: kSecAttrSynchronizableAny],
        [kSecMatchLimit: kSecMatchLimitOne, kSecReturnData: true], acl([]),
      ]
      for fields in accepted {
        #expect(SecItemCopyMatching(query(reference, fields), nil) == errSecSuccess)
      }
    }
  }

  @Test(arguments: [(14.0, errSecParam, errSecParam), (15.0, errSecItemNotFound, errSecSuccess)])
  func aChangeByReferenceTakesAttributesFromIOS15(ios: Double, other: OSStatus, own: OSStatus)
    throws
  {
    try withDevice(Device(ios: ios)) { _ in
      let reference = try reference()
      for (account, status) in [("b", other), ("a", own)] {
        let query = query(reference, [kSecAttrAccount: account])
        #expect(SecItemUpdate(query, value("2") as CFDictionary) == status)
        #expect(SecItemDelete(query) == status)
      }
    }
  }

  @Test func anAddTakesNoReference() throws {
    let reference = Data("genp".utf8) + Data(count: 16)
    try withDevice(Device(ios: 14)) { _ in
      #expect(add("a", "1", [kSecValuePersistentRef: reference]) == errSecParam)
    }
    withKnownIssue {
      withDevice { _ in _ = add("a", "1", [kSecValuePersistentRef: reference]) }
    } matching: {
      $0.comments.first?.rawValue.contains("kSecValuePersistentRef") == true
    }
  }

  @Test func aReferenceMustBeWellFormedAndOfTheClassNamed() throws {
    try withDevice { _ in
      let reference = try reference()
      let named: Fields = [kSecClass: kSecClassGenericPassword]
      for damaged in [Data(), reference.dropLast(), Data(count: 20)] {
        #expect(SecItemCopyMatching(query(damaged), nil) == errSecParam)
        #expect(SecItemDelete(query(damaged, named)) == errSecParam)
      }
      #expect(SecItemDelete(query(reference, [kSecClass: kSecClassKey])) == errSecNoSuchClass)
    }
  }
}
