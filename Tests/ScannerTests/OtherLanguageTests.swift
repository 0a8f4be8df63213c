import Foundation
import KeyproofScanner
import Testing

@Suite struct OtherLanguageTests {
  @Test(
    arguments: [
      ("A.m", "/* SecItemAdd\n*/ NSLog(@\"SecItemAdd \\\" SecItemDelete\");", []),
      ("A.mm", "char c = '\"'; SecItemAdd(q, 0);\r\nSecItemCopyMatching(q, 0);", [1, 2]),
      ("A.h", "@property SAMKeychain *k;\nstatic void f() { SecItemDelete(q); }", [2]),
      ("A.c", "#error don't\nSecItemUpdate(q, a);", [2]),
      ("A.m", "#import <U/GULKeychainStorage.h>\nid s = [GULKeychainStorage new];", [2]),
      ("A.m", "\nvoid f(VALValet *v) { [v removeAllObjects]; }", [2]),
      ("A.m", "FXKeychain.defaultKeychain[k] = v;", [1]),
      ("A.m", "#import \"Strongbox-Swift.h\"\nid v = [KeychainViewController new];", []),
      ("A.m", "@implementation Lockbox\n@end\nid b = [Lockbox new];", []),
      (
        "a.ts", "import * as K from 'react-native-keychain'\n// K.a()\nK.setGenericPassword(u, p)",
        [3]
      ),
      (
        "a.tsx",
        "import {\n getItem as get } from \"expo-secure-store\"\n<p>It's</p>;\n`${get(k)}`", [4]
      ),
      ("a.js", "const r = /[`/*]/\nconst S = require('react-native-encrypted-storage')\n`*/`", [2]),
      ("a.mjs", "export { default } from\u{A0}'react-native-sensitive-info'", [1]),
      ("a.vue", "<script>\nimport { S } from '@aparajita/capacitor-secure-storage'\nS.get(k)", [3]),
      ("a.js", "\nnew cordova.plugins.SecureStorage(ok, fail, 'app')", [2]),
      ("a.ts", "import type { Options } from 'react-native-keychain'", []),
      (
        "a.js",
        "import k from './keychain'\nimport s from '@utils/keychain'\nlog('expo-secure-store')", []
      ),
      ("a.js", "const help = `\nimport K from 'react-native-keychain'`", []),
      ("dist/a.js", "require('expo-secure-store')", []),
      ("a.test.ts", "require('expo-secure-store')", []),
      ("a.js", "require('expo-secure-store');" + String(repeating: "f();", count: 500), []),
      (
        "a.dart",
        "import 'package:flutter_secure_storage/a.dart';\nm.containsKey(k);\ns.write(key: k);", [3]
      ),
      ("a.dart", "const a = r'\\';\nimport 'package:biometric_storage/a.dart';", [2]),
      (
        "a.dart",
        "import 'package:my_keychain/a.dart';\n'''\nimport 'package:flutter_keychain/a.dart''''", []
      ),
      ("A.swift", "\n@preconcurrency import struct TinyKeychain.Box", [2]),
      ("A.swift", "import KeychainCore\n// import OldKeychain", []),
      ("A.swift", "func f() {\n SAMKeychain.setPassword(p, forService: s, account: a) }", [2]),
    ] as [(String, String, [Int])])
  func aUseIsListedAtItsLine(path: String, source: String, lines: [Int]) throws {
    let result = try scan([
      path: source, "pubspec.yaml": "name: my_keychain", "KeychainCore/B.swift": "let b = 1",
    ])
    #expect(result.unresolved.map(\.place.line) == lines && result.warnings == [])
  }
}
