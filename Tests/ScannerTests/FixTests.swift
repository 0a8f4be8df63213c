import TestSupport
import Testing

struct FixTests {
  private func fixes(_ source: String) throws -> [String: String] {
    let folder = try AuditedProgram.folder(with: source)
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
    let fix = try #require(
      fixes(
        """
        import KeychainAccess
        let store = Keychain(service: "s").accessibility(.whenUnlockedThisDeviceOnly)
        func signIn(_ token: String) { try? store.set(token, key: "token") }
        \(Self.extensionReads)
        """)["locked-read"])
    #expect(fix.hasPrefix("Store it with `.accessibility(.afterFirstUnlockThisDeviceOnly)`"))
    #expect(fix.contains("read by forensic-afu") && fix.contains("Migrate once"))
  }

  @Test func aFixKeepsWhatTheCodeNeeds() throws {
    let fix = try #require(
      fixes(
        """
        import KeychainAccess
        let store = Keychain(service: "s").accessibility(.always)
        func signIn(_ token: String) { try? store.set(token, key: "token") }
        \(Self.extensionReads)
        """)["deprecated-class"])
    #expect(fix.hasPrefix("Store it with `.accessibility(.afterFirstUnlock)`"))
  }
}
