import KeyproofTesting
import LocalAuthentication
import Testing

@Suite struct SecItemTests {
  @Test func constantsHaveTheirRealValues() {
    let constants = [kSecClassGenericPassword, kSecAttrAccount, kSecValueData, kSecAttrProtocolSSH]
    #expect(constants.map { $0 as String } == ["genp", "acct", "v_Data", "ssh "])
    #expect([errSecItemNotFound, errSecMissingEntitlement] == [-25300, -34018])
    #expect(SecAccessControlCreateFlags.applicationPassword.rawValue == 0x8000_0000)
    #expect(SecCopyErrorMessageString(errSecItemNotFound, nil) == "No item matches the query.")
    #expect(SecCopyErrorMessageString(7, nil) == "OSStatus 7")
  }

  @Test func anItemIsAddedReadUpdatedAndDeleted() {
    withDevice { _ in
      #expect(read("a") == (errSecItemNotFound, nil))
      #expect(add("a", "1") == errSecSuccess)
      #expect(add("a", "2", [kSecAttrLabel: "not in the key"]) == errSecDuplicateItem)
      #expect(read("a") == (errSecSuccess, "1"))
      #expect(update("a", value("3")) == errSecSuccess)
      #expect(read("a").text == "3")
      #expect([delete("a"), delete("a"), update("a", value("4"))] == [0, -25300, -25300])
    }
  }

  @Test func resultsHaveTheTypeThatWasAskedFor() throws {
    try withDevice { _ in
      add("a", "1", [kSecAttrLabel: "label", kSecAttrIsInvisible: true])
      #expect(search("a").status == errSecSuccess && search("a").result == nil)
      #expect(search("a", [kSecReturnData: false]).result == nil)
      let fields = try #require(search("a", [kSecReturnAttributes: true]).result as? [String: Any])
      #expect(fields["labl"] as? String == "label" && fields["pdmn"] as? String == "ak")
      #expect(fields["invi"] as? Bool == true && fields["sync"] as? Int == 0)
      #expect(fields["cdat"] is Date && fields["accc"] is SecAccessControl)
      #expect(fields["v_Data"] == nil && fields["class"] == nil)
      let both = search("a", [kSecReturnData: true, kSecReturnPersistentRef: true]).result
      #expect((both as? [String: Any])?.keys.sorted() == ["v_Data", "v_PersistentRef"])
      let all = search("a", [kSecReturnData: true, kSecMatchLimit: kSecMatchLimitAll]).result
      #expect(all as? [Data] == [Data("1".utf8)])
    }
  }

  @Test func anItemWithNoACLShowsNoAccessControlBefore11Point3() throws {
    try withDevice(Device(ios: 11.2)) { _ in
      add("a")
      let fields = search("a", [kSecReturnAttributes: true]).result as? [String: Any]
      #expect(fields?["acct"] as? String == "a" && fields?["accc"] == nil)
    }
  }

  @Test func limitsAndFiltersChooseTheMatches() {
    withDevice { _ in
      for account in ["c", "a", "b"] {
        add(account, "x", [kSecAttrGeneric: account == "b" ? 1 : 2])
      }
      #expect(accounts() == ["c", "a", "b"])
      #expect(accounts([kSecMatchLimit: 2]) == ["c", "a"])
      #expect(accounts([kSecAttrGeneric: 2]) == ["c", "a"])
      #expect(search(nil, [kSecMatchLimit: 1, kSecReturnData: true]).result is Data)
      #expect(update(nil, value("y")) == errSecSuccess)
      #expect(["a", "b", "c"].map { read($0).text } == ["y", "y", "y"])
      #expect(accounts() == ["c", "a", "b"])
      #expect(delete(nil) == errSecSuccess && accounts().isEmpty)
    }
  }

  @Test func namesAreComparedAsBytes() {
    withDevice { _ in
      add("caf\u{E9}", "composed")
      #expect(add("cafe\u{301}", "decomposed") == errSecSuccess)
      #expect(read("", [kSecAttrAccount: Data("caf\u{E9}".utf8)]).text == "composed")
    }
  }

  @Test func aPersistentReferenceFollowsItsItemUntilItIsDeleted() throws {
    try withDevice { _ in
      var result: AnyObject?
      SecItemAdd(item("a", [kSecReturnPersistentRef: true, kSecAttrSynchronizable: true]), &result)
      let query = [kSecValuePersistentRef: try #require(result as? Data)] as CFDictionary
      #expect(SecItemUpdate(query, [kSecAttrAccount: "b"] as CFDictionary) == errSecSuccess)
      #expect(accounts([kSecAttrSynchronizable: true]) == ["b"])
      #expect(SecItemDelete(query) == errSecSuccess)
      add("b", "x", [kSecAttrSynchronizable: true])
      #expect(SecItemCopyMatching(query, nil) == errSecItemNotFound)
    }
  }

  @Test func aSynchronizableItemIsAnotherRow() {
    withDevice { _ in
      add("a", "cloud", [kSecAttrSynchronizable: true])
      #expect(read("a").status == errSecItemNotFound)
      #expect(add("a", "local") == errSecSuccess)
      #expect(accounts([kSecAttrSynchronizable: kSecAttrSynchronizableAny]) == ["a", "a"])
      #expect(update("a", [kSecAttrSynchronizable: true]) == errSecDuplicateItem)
    }
  }

  @Test func anUpdateOfSeveralRowsIsAllOrNothing() throws {
    try withDevice { device in
      add("a", "1", [kSecAttrAccessible: kSecAttrAccessibleAfterFirstUnlock])
      add("b", "2")
      #expect(update(nil, [kSecAttrAccount: "same"]) == errSecDuplicateItem)
      try device.lock()
      #expect(update(nil, value("3")) == errSecInteractionNotAllowed)
      #expect(accounts().isEmpty)
      try device.unlock()
      #expect([read("a").text, read("b").text] == ["1", "2"])
    }
  }

  @Test func badDictionariesGetTheStatusThatIOSGives() {
    withDevice { _ in
      let plain: Fields = [kSecAttrAccessible: kSecAttrAccessibleWhenUnlocked]
      add("a")
      let refused = [
        SecItemAdd([kSecAttrAccount: "a"] as CFDictionary, nil),
        SecItemAdd(item("b", [kSecValueData: "text, not data"]), nil),
        add("b", "x", [kSecAttrAccessible: "sometimes"]),
        add("b", "x", [kSecAttrLabel: String?.none as Any]),
        add("b", "x", ["unknown key": 1]),
        add("b", "x", acl(.userPresence).merging(plain) { $1 }),
        add("b", "x", acl(.userPresence).merging([kSecAttrSynchronizable: true]) { $1 }),
        add("b", "x", [kSecUseAuthenticationUI: kSecUseAuthenticationUISkip]),
        search("a", [kSecReturnData: "yes"]).status,
        update("a", value("x"), where: [kSecReturnData: true]),
        delete("a", [kSecMatchLimit: kSecMatchLimitOne]),
        delete("a", [kSecMatchLimit: kSecMatchLimitAll]),
      ]
      #expect(refused == refused.map { _ in errSecParam })
      #expect(add("b", "x", [kSecAttrServer: "example.com"]) == errSecNoSuchAttr)
      #expect(add("b", "x", [kSecClass: "nope"]) == errSecNoSuchClass)
      #expect(accounts() == ["a"])
    }
  }

  @Test func internetPasswordsAndRawKeysHaveTheirOwnPrimaryKeys() {
    withDevice { device in
      func web(_ port: Any) -> CFDictionary {
        [kSecClass: kSecClassInternetPassword, kSecAttrServer: "example.com", kSecAttrPort: port]
          as CFDictionary
      }
      let key = [kSecClass: kSecClassKey, kSecAttrApplicationTag: Data("tag".utf8)] as CFDictionary
      let statuses = [web(443), web(80), web("443"), key, key].map { SecItemAdd($0, nil) }
      #expect(statuses == [0, 0, errSecDuplicateItem, 0, errSecDuplicateItem])
      #expect(device.items.map(\.account) == ["", "", "tag"])
      #expect(SecItemDelete([kSecClass: kSecClassIdentity] as CFDictionary) == errSecItemNotFound)
    }
  }

  @Test func accessGroupsFollowTheEntitlements() throws {
    try withDevice(Device(accessGroups: ["T.app", "T.shared"])) { device in
      add("a", "own")
      add("a", "shared", [kSecAttrAccessGroup: "T.shared"])
      #expect(device.items.map(\.accessGroup) == ["T.app", "T.shared"])
      #expect(add("a", "x", [kSecAttrAccessGroup: "shared"]) == errSecMissingEntitlement)
      #expect(read("a", [kSecAttrAccessGroup: "shared"]).status == errSecMissingEntitlement)
      #expect(update("a", [kSecAttrAccessGroup: "shared"]) == errSecMissingEntitlement)
      try device.upgrade(accessGroups: ["T.shared"])
      #expect(accounts() == ["a"] && read("a").text == "shared")
    }
    try withDevice(Device(ios: 12)) { _ in
      #expect(read("a", [kSecAttrAccessGroup: "shared"]).status == errSecItemNotFound)
    }
  }

  @Test func contradictoryFlagsMakeNoAccessControl() {
    var error: Unmanaged<CFError>?
    let flags: SecAccessControlCreateFlags = [.userPresence, .biometryAny]
    #expect(SecAccessControlCreateWithFlags(nil, kSecAttrAccessibleAlways, flags, &error) == nil)
    #expect(error.map { CFErrorGetCode($0.takeRetainedValue()) } == Int(errSecParam))
    #expect(SecAccessControlCreateWithFlags(nil, kSecAttrAccount, [], nil) == nil)
  }

  @Test func whatIsNotSupportedFailsTheTest() {
    let calls: [(feature: String, call: () -> OSStatus)] = [
      ("certificates", { SecItemAdd([kSecClass: kSecClassCertificate] as CFDictionary, nil) }),
      ("kSecAttrTokenID", { add("a", "x", [kSecAttrTokenID: kSecAttrTokenIDSecureEnclave]) }),
      ("kSecMatchCaseInsensitive", { read("a", [kSecMatchCaseInsensitive: true]).status }),
      (
        "SecKey",
        { SecItemAdd([kSecClass: kSecClassKey, kSecReturnRef: true] as CFDictionary, nil) }
      ),
    ]
    for (feature, call) in calls {
      withKnownIssue {
        withDevice { _ in #expect(call() == errSecUnimplemented) }
      } matching: {
        $0.comments.first?.rawValue.contains(feature) == true
      }
    }
  }

  @Test func oldValuesOutliveManyWritesWhileABackupHoldsThem() throws {
    try withDevice { device in
      add("a", "backed up")
      try device.backup(.encrypted)
      for round in 0..<600 { update("a", value("\(round)")) }
      #expect(read("a").text == "599")
      try device.restore(to: .newDevice)
      #expect(read("a").text == "backed up")
    }
  }
}
