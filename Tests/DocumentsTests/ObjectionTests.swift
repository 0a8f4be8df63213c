import Foundation
import KeyproofDocuments
import KeyproofLanguage
import TestSupport
import Testing

@Suite struct ObjectionTests {
  private static let secret = "hunter2-s3cret"

  private static func entry(_ changes: [String: String] = [:]) -> String {
    let fields = [
      "item_class": "kSecClassGenericPassword",
      "accessible_attribute": "kSecAttrAccessibleAfterFirstUnlock",
      "access_control": "", "account": "token", "service": "app", "entitlement_group": "",
      "data": secret, "dataHex": "68756e746572322d733363726574", "generic": secret,
    ].merging(changes) { $1 }
    return "{"
      + fields.sorted { $0.key < $1.key }.map { "\"\($0)\": \"\($1)\"" }.joined(separator: ",\n")
      + "}"
  }

  /// The items, and all that the user would see.
  private func imported(_ json: String, as encoding: String.Encoding = .utf8) throws -> (
    items: [Item], output: String
  ) {
    let folder = try TemporaryFolder()
    let path = try folder.write(#require(json.data(using: encoding)), to: "dump.json")
    let (yaml, warnings) = try ObjectionDump.policyText(path: path)
    let result = (
      items: try Policy.parse(yaml, file: "imported").items, output: yaml + warnings.joined()
    )
    #expect(!result.output.contains("hunter2") && !result.output.contains("68756e74"))
    return result
  }

  @Test(arguments: [String.Encoding.utf8, .utf16])
  func entriesBecomeItems(encoding: String.Encoding) throws {
    let (items, output) = try imported(
      "[\(Self.entry(["entitlement_group": "ABCDE12345.app"]))]", as: encoding)
    #expect(
      items.map(\.yamlFields) == [
        ["accessible: afterFirstUnlock", "group: ABCDE12345.app", "service: app"]
      ])
    #expect(items.map(\.account) == ["token"])
    #expect(output.contains("which items are synchronizable"))
  }

  @Test(
    arguments: [
      ("None", nil, "printed None"),
      ("And kSecAccessControlBiometryCurrentSet", [.biometryCurrentSet], "older versions"),
      (
        "kSecAccessControlDevicePasscode And kSecAccessControlBiometryAny",
        [.biometryAny, .or, .devicePasscode], "may print And for Or"
      ),
    ] as [(String, AccessFlags?, String)])
  func doubtfulFlagsComeWithAWarning(control: String, flags: AccessFlags?, warning: String) throws {
    let (items, output) = try imported("[\(Self.entry(["access_control": control]))]")
    #expect(items.map(\.settings.protection.flags) == [flags])
    #expect(output.contains(warning))
  }

  @Test func aKeyThatShowsAsAlwaysIsQuestioned() throws {
    let key = Self.entry([
      "item_class": "kSecClassKey", "accessible_attribute": "kSecAttrAccessibleAlways",
      "access_control": "kSecAttrKeyClassPrivate",
    ])
    let (items, output) = try imported("[\(key)]")
    #expect(items.map(\.settings.kind) == [.secureEnclaveKey])
    #expect(output.contains("can show as Always"))
    #expect(output.contains("never prints a signing key's constraints"))
  }

  @Test(arguments: ["accessible_attribute", "access_control", "item_class"])
  func whatCannotBeToldIsLeftOut(field: String) throws {
    let (items, output) = try imported("[\(Self.entry([field: Self.secret]))]")
    #expect(items.isEmpty && output.contains("entry 1: left out"))
  }

  @Test func entriesThatLookAlikeStaySeparateRows() throws {
    let items = try imported("[\(Self.entry()), \(Self.entry()), \(Self.entry())]").items
    #expect(Set(items.map(\.primaryKey)).count == 3)
  }

  @Test func aSecretInANameIsLeftOut() throws {
    let entries = [
      Self.entry(["account": "id:" + Self.secret]),
      Self.entry(["service": Self.secret, "data": "", "dataHex": ""]),
    ]
    #expect(try imported("[\(entries.joined(separator: ","))]").items.count == 2)
  }

  /// Each is an entry's `data` as JSON, and another entry's account that gives it away.
  @Test(arguments: [
    (#""sk9fQ2xLm7Rt""#, "session.sk9fQ2xLm7Rt"), (#""open-sesame""#, "for OPEN_SESAME"),
    (#""Bearer sk9fQ2xLm7Rt""#, "id sk9fQ2xL"), (#"{"a": ["correct horse"]}"#, "my correct horse"),
    (#""{\"pin\": 493817}""#, "pin 493817"), (#""open sesame""#, "b3BlbiBzZXNhbWU="),
    (#""b3BlbiBzZXNhbWU=""#, "open sesame!"), (#""p@ss w/rd""#, "u:p%40ss%20w%2Frd"),
    (#""sesame""#, "0x736573616D65"), (#""!?*&""#, "a!?*&"),
    (#""alice:wombat""#, "wombat"), (#""user=alice&pw=wombat""#, "x-wombat"), (#""123\n""#, "123"),
    (#""E621E1F8-C36C-495A-93FC""#, "C36C-495A"), (#"{"wombat7": true}"#, "wombat7"),
    (#""abcdefghijklmnopqrstuvwx""#, "id-cdefghijkl"),
    (#""<plist><dict><key>a</key><string>Sun!Rain</string></dict></plist>""#, "my Sun!Rain"),
    (
      #""YnBsaXN0MDDRAQJRYVhTdW4hUmFpbggLDQAAAAAAAAEBAAAAAAAAAAMAAAAAAAAAAAAAAAAAAAAW""#,
      "my Sun!Rain"
    ),
  ])
  func noFormOfAnyEntrysSecretIsPrinted(data: String, account: String) throws {
    let holder = Self.entry(["data": "X", "dataHex": ""]).replacing("\"X\"", with: data)
    let named = Self.entry(["account": account, "service": "other"])
    let (items, output) = try imported("[\(named), \(holder)]")
    #expect(items.map(\.account) == ["other", "token"])
    #expect(output.contains("entry 1 (other): its account may repeat a secret"))
  }

  @Test func dataMayBeAnything() throws {
    let smart = Self.entry(["data": "X"]).replacingOccurrences(
      of: "\"X\"", with: "{\"a\": [1, null]}")
    let binary = Self.entry([
      "data": #"\ud800x\\ud800\udc00\ud83d\ude00\u0000"#, "account": "other",
    ])
    #expect(try imported("[\(smart), \(binary)]").items.count == 2)
  }

  @Test(arguments: [
    (String("[\(entry())]".dropLast(30)), "not valid JSON"),
    ("[{\"data\": \(secret)}]", "not valid JSON"),
    (entry(), "not a list of entries"), ("[\"\(secret)\"]", "entry 1 has no 'item_class'"),
    ("", "not valid JSON"),
  ])
  func errorsQuoteNothing(json: String, message: String) {
    let error = fault { try imported(json) }
    #expect(error.contains(message) && !error.contains("hunter2"))
  }
}
