import TestSupport
import Testing

struct FixTests {
  /// Of an app that stores a token in this class, which its notification extension reads.
  private func fixes(storingAs accessibility: String) throws -> [String: String] {
    let folder = try AuditedProgram.folder(
      with: """
        import KeychainAccess
        let store = Keychain(service: "s").accessibility(.\(accessibility))
        func signIn(_ token: String) { try? store.set(token, key: "token") }
        \(Self.extensionReads)
        """)
    let findings = CommandRun("audit", folder["."], "--format", "json").json.findings.all
    return Dictionary(findings.map { ($0.rule.string ?? "", $0.fix.string ?? "") }) { $1 }
  }

  private static let extensionReads = """
    final class Service: UNNotificationServiceExtension {
      override func didReceive(_ request: Request, withContentHandler show: @escaping (Content) -> Void) {
        show(decrypt(request, with: try? store.get("token")))
      }
    }
    """

  @Test func aFixHasTheLibrarysSpellingItsCostAndItsMigration() throws {
    let fix = try #require(fixes(storingAs: "whenUnlockedThisDeviceOnly")["locked-read"])
    #expect(fix.hasPrefix("Store it with `.accessibility(.afterFirstUnlockThisDeviceOnly)`"))
    #expect(fix.contains("read by forensic-afu") && fix.contains("Migrate once"))
  }

  @Test func aFixKeepsWhatTheCodeNeeds() throws {
    let fix = try #require(fixes(storingAs: "always")["deprecated-class"])
    #expect(fix.hasPrefix("Store it with `.accessibility(.afterFirstUnlock)`"))
  }
}
