import Foundation
import KeyproofDocuments
import KeyproofLanguage
import TestSupport
import Testing

struct SchemaTests {
  @Test func theSchemaAcceptsTheExamples() throws {
    let schema = try Schema()
    for folder in ["specs/examples", "specs/platform"] {
      let names = try repository.names(in: folder).filter {
        $0.hasSuffix(".yaml")
      }
      #expect(!names.isEmpty)
      for name in names {
        #expect(
          try schema.accepts(repository.read("\(folder)/\(name)")), "\(name)")
      }
    }
    let manual = try repository.read("docs/policy.md")
    for block in manual.components(separatedBy: "```yaml\n").dropFirst() {
      #expect(try schema.accepts(block.components(separatedBy: "```")[0]), "\(block.prefix(60))")
    }
    #expect(try schema.accepts("transport: {plist: Info.plist}"))
  }

  @Test func theSchemaAcceptsEveryLibrary() throws {
    for name in Wrapper.all.map(\.name) {
      #expect(try Schema().accepts("items: {x: {wrapper: \(name)@1.0}}"), "\(name)")
    }
  }

  @Test func theSchemaAcceptsTheStarter() throws {
    let folder = try TemporaryFolder()
    CommandRun(["init", folder["keyproof.yaml"]])
    #expect(try Schema().accepts(folder.read("keyproof.yaml")))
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
    "items: {x: {wrapper: flutter_secure_storage@^10.1.0, useSecureEnclave: true}}",
    "items: {x: {wrapper: Valet@5, flags: userPresence, singlePrompt: true}}",
    "items: {x: {ignores: account, other-services: [a, b], replaces-namesakes: true}}",
    "items: {x: {ignores: [class]}}",
    "items: {x: }\ntargets: {t: {read: x}}",
    "items: {x: {kind: file, accessible: NSFileProtectionComplete, place: caches}}",
    "items: {x: {kind: file, accessible: .completeFileProtectionUnlessOpen}}",
    "items: {x: {kind: file, accessible: whenUnlocked}}", "items: {x: {accessible: complete}}",
    "items: {x: {kind: file, flags: []}}", "items: {x: {place: caches}}",
    "items: {x: {kind: userDefaults, group: g}}",
    "items: {x: {kind: userDefaults, accessible: none}}",
    "items: {x: {kind: appAttestKey, group: g}}", "items: {x: }\nexpect: {keeps: reboot}",
    "items: {x: }\ntargets: {t: {type: vpn, if-absent: {x: discard}}}",
    "targets: {t: {type: daemon}}", "targets: {t: {groups: [a, b]}}",
    "items: {x: {source: 'A.swift:3'}}", "items: {x: {kind: appAttestKey, source: ['A:1', 'B:2']}}",
    "items: {x: {source: A.swift}}", "items: {x: {source: 'A.swift:0'}}",
  ])
  func theSchemaAgreesWithTheReader(policy: String) throws {
    #expect(try Schema().accepts(policy) == ((try? Policy.parse(policy, file: "p")) != nil))
  }

  @Test func theSchemaOffersEveryWord() throws {
    let root = try Schema().root
    func offered(_ name: String) -> [String] { root.definitions[name].anyOf[0]["enum"].strings }
    #expect(offered("class") == Accessibility.allCases.map(\.name))
    #expect(offered("fileClass") == FileClass.allCases.map(\.name))
    #expect(
      root.definitions.target.properties["type"].anyOf[0]["enum"].strings
        == TargetType.allCases.map(\.name))
    #expect(offered("flag") == AccessFlag.allCases.map(\.name))
    #expect(offered("kind") == ItemKind.allCases.map(\.name))
    #expect(offered("adversary") == Adversary.allCases.map(\.name))
    #expect(root.definitions.promises.properties.keys == Promise.Kind.allCases.map(\.key).sorted())
    #expect(root.properties.assume.properties.keys == Assumption.allCases.map(\.name).sorted())
  }
}
