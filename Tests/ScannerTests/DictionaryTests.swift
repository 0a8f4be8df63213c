import Testing

@Suite struct DictionaryTests {
  @Test(arguments: [
    Sample("a literal", ["a ck"], building("")),
    Sample("a key is replaced", ["a aku"], building("q[ACCESSIBLE] = ^WhenUnlockedThisDeviceOnly")),
    Sample(
      "a simulator's branch", ["a ck"],
      building("if TARGET_OS_SIMULATOR == 1 { q[ACCESSIBLE] = ^Always }")),
    Sample(
      "a mutable dictionary that Security is handed through a variable", ["a ck"],
      """
      struct System { var find = SecItemCopyMatching }
      func store(system: System) {
        let q = NSMutableDictionary(dictionary: [PASSWORD, ACCOUNT: "a", ACCESSIBLE: ^AfterFirstUnlock])
        if system.find(q, nil) != noErr { SecItemAdd(q, nil) }
      }
      """),
    Sample("a key is set to nil", ["a ak"], building("q[ACCESSIBLE] = nil")),
    Sample("a key is removed", ["a ak"], building("q.removeValue(forKey: ACCESSIBLE)")),
    Sample("raw strings", ["a dk"], building(#"q["pdmn"] = "dk""#)),
    Sample(
      "the new side wins", ["a dk"], building("q.merge([ACCESSIBLE: ^Always]) { _, new in new }")),
    Sample(
      "the old side wins", ["a ck"],
      building("q = q.merging([ACCESSIBLE: ^Always], uniquingKeysWith: { $0 })")),
    Sample("a loop copies", ["a dk"], building("for (k, v) in [ACCESSIBLE: ^Always] { q[k] = v }")),
    Sample("forEach copies", ["a dk"], building("[ACCESSIBLE: ^Always].forEach { q[$0] = $1 }")),
    Sample("each branch", ["a ck", "a dk"], building("if flag { q[ACCESSIBLE] = ^Always }")),
    Sample(
      "a branch that leaves", ["a ck"], building("if flag { q[ACCESSIBLE] = ^Always; return }")),
    Sample("a guard", ["a ck"], building("guard flag else { q[ACCESSIBLE] = ^Always; return }")),
    Sample(
      "two tests of one condition agree", ["a ck", "b dk"],
      building("if flag { q[ACCESSIBLE] = ^Always }\nif !flag {} else { q[ACCOUNT] = \"b\" }")),
    Sample(
      "a shadow is another variable", ["a ck"],
      building("do { var q = q; q[ACCESSIBLE] = ^Always }")),
    Sample(
      "an inout helper", ["a dk"],
      building(
        "loosen(&q)", beside: "func loosen(_ d: inout [String: Any]) { d[ACCESSIBLE] = ^Always }")),
    Sample(
      "#if for an iPhone", ["a dk"],
      building(
        "#if os(macOS)\nq[ACCESSIBLE] = nil\n#elseif os(iOS) && !DEBUG\nq[ACCESSIBLE] = ^Always\n#endif"
      )),
    Sample(
      "#available", ["a dk"],
      building(
        "if #available(iOS 11.3, *) { q[ACCESSIBLE] = ^Always } else { q[ACCESSIBLE] = nil }")),
    Sample(
      "synchronizable", ["a ck sync"],
      building("q[kSecAttrSynchronizable as String] = kCFBooleanTrue!")),
    Sample(
      "flags that are built up", ["a akpu [biometryAny devicePasscode or]"],
      building(
        """
        var flags: SecAccessControlCreateFlags = .touchIDAny
        flags.formUnion([.or, SecAccessControlCreateFlags.devicePasscode])
        var error: Unmanaged<CFError>?
        guard let acl = SecAccessControlCreateWithFlags(nil, ^WhenPasscodeSetThisDeviceOnly, flags, &error),
          error == nil else { return }
        q[ACCESSIBLE] = nil
        q[CONTROL] = acl
        """)),
    Sample(
      "a later change does not count", ["a ak"],
      "var q = [PASSWORD, ACCOUNT: \"a\"]\nSecItemAdd(q as CFDictionary, nil)\nq[ACCESSIBLE] = ^Always"
    ),
    Sample(
      "NSMutableDictionary", ["a dk"],
      """
      func f() {
        let q = NSMutableDictionary(objects: [kSecClassGenericPassword, "a"], forKeys: [kSecClass, kSecAttrAccount])
        q.setValue(^Always, forKey: String(kSecAttrAccessible))
        SecItemAdd(q, nil)
      }
      """),
    Sample(
      "a permanent enclave key, and one that is not kept",
      ["tag aku [privateKeyUsage] secureEnclaveKey"],
      """
      func f() {
        let acl = SecAccessControlCreateWithFlags(nil, ^WhenUnlockedThisDeviceOnly, .privateKeyUsage, nil)!
        SecKeyCreateRandomKey([kSecAttrTokenID: kSecAttrTokenIDSecureEnclave, kSecPrivateKeyAttrs: [
          kSecAttrIsPermanent: true, kSecAttrApplicationTag: Data("tag".utf8), kSecAttrAccessControl: acl,
        ]] as CFDictionary, nil)
        SecKeyCreateRandomKey([kSecAttrKeySizeInBits: 256] as CFDictionary, nil)
      }
      """),
    Sample(
      "an update that migrates the class", ["a ck", "a dk"],
      building("SecItemUpdate(q as CFDictionary, [ACCESSIBLE: ^Always] as CFDictionary)")),
  ])
  func isFollowed(sample: Sample) throws { try sample.check() }

  @Test(arguments: [
    Sample("an unknown class", ["?"], building("q[ACCESSIBLE] = Settings.level")),
    Sample("an unknown key", ["?"], building("q[Settings.key] = 1")),
    Sample("an unknown dictionary", ["?"], building("q.merge(extra) { $1 }")),
    Sample(
      "an unknown winner", ["?"], building("q.merge([ACCESSIBLE: ^Always], uniquingKeysWith: pick)")
    ),
    Sample("an unknown borrower", ["?"], building("adjust(&q)")),
    Sample("a closure", ["?"], building("later { q[ACCESSIBLE] = ^Always }")),
    Sample("a loop", ["?"], building("while more() { q[ACCESSIBLE] = ^Always }")),
    Sample(
      "a caught error", ["?"], building("do { try risky(); q[ACCESSIBLE] = ^Always } catch {}")),
    Sample("the app's own flag", ["?"], building("#if BETA\nq[ACCESSIBLE] = ^Always\n#endif")),
    Sample("a filter", ["?"], building("q = q.filter { keeps($0.key) }")),
    Sample(
      "a mutating extension", ["?"],
      building(
        "q.loosen()", beside: "extension Dictionary { mutating func loosen() { self = [:] } }")),
    Sample(
      "unknown flags", ["?"],
      building(
        "q[ACCESSIBLE] = nil\nq[CONTROL] = SecAccessControlCreateWithFlags(nil, ^Always, Settings.flags, nil)"
      )),
    Sample(
      "a class beside an access control", ["?"],
      building("q[CONTROL] = SecAccessControlCreateWithFlags(nil, ^Always, [], nil)")),
    Sample(
      "an earlier turn of a loop", ["?"],
      """
      func f() {
        var q = [PASSWORD, ACCOUNT: "a"]
        while SecItemAdd(q as CFDictionary, nil) != 0 { q[ACCESSIBLE] = ^Always }
      }
      """),
    Sample(
      "a reference that is handed on", ["?"],
      "func f() { let q: NSMutableDictionary = [PASSWORD]; adjust(q); SecItemAdd(q, nil) }"),
    Sample("SecItemAdd as a value", ["?"], "struct Calls { var add = SecItemAdd }"),
  ])
  func isNotGuessed(sample: Sample) throws { try sample.check() }
}
