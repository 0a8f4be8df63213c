import Foundation
import KeyproofDocuments
import KeyproofLanguage
import Testing

/// The policy's JSON Schema, with a checker for the few keywords that it uses.
struct Schema {
  let root: JSON

  init() throws {
    root = JSON(
      try String(contentsOfFile: projectRoot + "/specs/keyproof.schema.json", encoding: .utf8))
  }

  func accepts(_ yaml: String) throws -> Bool { fits(try YAMLNode.parse(yaml, file: "p"), root) }

  private func fits(_ node: YAMLNode, _ schema: JSON) -> Bool {
    var (text, members, entries): (String?, [YAMLNode], [YAMLNode.Entry]) = (nil, [], [])
    let type: String
    switch node.content {
    case .sequence(let nodes): (type, members) = ("array", nodes)
    case .mapping(let pairs): (type, entries) = ("object", pairs)
    case .scalar(let scalar, let isPlain):
      text = scalar
      let plain = Bool(scalar) != nil ? "boolean" : Double(scalar) != nil ? "number" : "string"
      type = node.isNull ? "null" : isPlain ? plain : "string"
    }
    return schema.keys.allSatisfy { keyword in
      let rule = schema[keyword]
      switch keyword {
      case "$ref": return fits(node, root.definitions[String((rule.string ?? "").dropFirst(14))])
      case "type": return rule.string == type || rule.strings.contains(type)
      case "enum": return rule.strings.contains { $0 == text }
      case "pattern":
        return type != "string"
          || text?.range(of: rule.string ?? "", options: .regularExpression) != nil
      case "allOf": return rule.all.allSatisfy { fits(node, $0) }
      case "anyOf": return rule.all.contains { fits(node, $0) }
      case "items": return members.allSatisfy { fits($0, rule) }
      case "required": return Set(rule.strings).isSubset(of: entries.map(\.key))
      case "else": return fits(node, schema["if"]) || fits(node, rule)
      case "properties": return entries.allSatisfy { fits($0.value, rule[$0.key]) }
      case "additionalProperties":
        return entries.allSatisfy {
          schema.properties[$0.key].exists || (rule.flag != false && fits($0.value, rule))
        }
      default:
        return ["$schema", "title", "description", "examples", "definitions", "if"].contains(
          keyword)
      }
    }
  }
}

@Test func theSchemaAcceptsTheExamples() throws {
  let schema = try Schema()
  for folder in ["examples", "platform"].map({ "\(projectRoot)/specs/\($0)" }) {
    let names = try FileManager.default.contentsOfDirectory(atPath: folder).filter {
      $0.hasSuffix(".yaml")
    }
    #expect(!names.isEmpty)
    for name in names {
      #expect(
        try schema.accepts(String(contentsOfFile: "\(folder)/\(name)", encoding: .utf8)), "\(name)")
    }
  }
  let manual = try String(contentsOfFile: projectRoot + "/docs/policy.md", encoding: .utf8)
  for block in manual.components(separatedBy: "```yaml\n").dropFirst() {
    #expect(try schema.accepts(block.components(separatedBy: "```")[0]), "\(block.prefix(60))")
  }
  #expect(try schema.accepts("transport: {plist: Info.plist}"))
}

@Test(arguments: [
  "items: {x: }", "itmes: {}", "version: 2", "ios: 11.3-26", "ios: soon", "assume: {luck: true}",
  "items: {x: {accessible: kSecAttrAccessibleWhenUnlocked}}", "items: {x: {accessible: akpu}}",
  "items: {x: {accessible: WhenPasscodeSet}}", "items: {x: {accessible: whenLocked}}",
  "items: {x: {flags: [TouchIDAny, .or, kSecAccessControlDevicePasscode]}}",
  "items: {x: {flags: faceID}}", "items: {x: {flags: }}", "items: {x: {kind: kSecClassKey}}",
  "items: {x: {readable: locked}}", "items: {x: {expect: {safe-from: burglar}}}",
  "items: {x: {write: upsert}}", "items: {x: {synchronizable: maybe}}",
  "items: {x: {accessible: first_unlock}}", "items: {x: {wrapper: Locksmith}}",
  "items: {x: {wrapper: flutter_secure_storage, accessible: first_unlock}}",
  "items: {x: {wrapper: expo-secure-store, requireAuthentication: true}}",
  "items: {x: }\ntargets: {t: {read: x}}",
])
func theSchemaAgreesWithTheReader(policy: String) throws {
  #expect(try Schema().accepts(policy) == ((try? Policy.parse(policy, file: "p")) != nil))
}

@Test func theSchemaOffersEveryWord() throws {
  let root = try Schema().root
  func offered(_ name: String) -> [String] { root.definitions[name].anyOf[0]["enum"].strings }
  #expect(offered("class") == Accessibility.allCases.map(\.name))
  #expect(offered("flag") == AccessFlag.allCases.map(\.name))
  #expect(offered("kind") == ItemKind.allCases.map(\.name))
  #expect(offered("adversary") == Adversary.allCases.map(\.name))
  #expect(root.properties.assume.properties.keys == Assumption.allCases.map(\.name).sorted())
}
