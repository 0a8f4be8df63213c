import Foundation
import TestSupport
import Testing

struct ImportCommandTests {
  @Test func importPrintsAPolicyWithoutTheSecrets() throws {
    let folder = try TemporaryFolder()
    let dump = try folder.write(
      """
      [{"item_class": "kSecClassGenericPassword", "account": "token", "data": "hunter2",
        "accessible_attribute": "kSecAttrAccessibleAfterFirstUnlock", "access_control": ""}]
      """, to: "dump.json")
    let run = CommandRun(["import", dump])
    #expect(run.code == .success && run.output.contains("accessible: afterFirstUnlock"))
    #expect(run.errors.hasPrefix("warning: ") && !(run.output + run.errors).contains("hunter2"))
    #expect(CommandRun(["import", folder["none"]]).code == .badInput)
  }
}
