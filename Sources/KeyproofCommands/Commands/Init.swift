import Foundation
import KeyproofArguments
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage

extension Command {
  static let starter: Command = Command(
    usage: Usage(
      "keyproof init", summary: "Write a commented policy to start from.", operands: "[FILE]",
      count: 0...1, options: [.policy],
      examples: ["keyproof init", "keyproof init ios/keyproof.yaml"])
  ) { arguments, console in
    let named: String? = arguments.operands.first ?? arguments[.policy]
    // A new keyproof.yaml would hide a keyproof.yml.
    let path: String =
      named ?? Policy.usualFileNames.first(where: FileManager.default.fileExists)
      ?? Policy.usualFileNames[0]
    guard !path.isEmpty else { throw UsageError("the file's name is empty") }
    guard !OutputFile.isStandardOutput(path) else {
      console.output(starterPolicy)
      return .success
    }
    guard OutputFile.occupant(of: path) == .nothing else {
      throw DocumentError(
        "this exists already, and is left as it is; name another file", file: path)
    }
    try OutputFile.write(starterPolicy, to: path)
    let operand: String = path == Policy.usualFileNames[0] ? "" : " \(path.printable)"
    console.output(
      """
      Wrote \(path.printable). Put your app's items in it, then:
        keyproof matrix\(operand)   shows what happens to each
        keyproof verify\(operand)   proves or refutes what you expect of them

      """)
    return .success
  }
}

private let starterPolicy: String = """
  # What this app keeps in the Keychain, and what it relies on. Replace the two items with yours.
  #   keyproof verify         proves each promise under `expect`, or shows the steps that break it
  #   keyproof matrix         shows what happens to each item, with no promises needed
  #   keyproof suggest ITEM   finds the class and flags that keep an item's promises
  version: 1
  ios: 15-26

  items:
    refresh-token:
      # kSecAttrAccessible. Left out, it is whenUnlocked: try that, and see what breaks.
      accessible: afterFirstUnlockThisDeviceOnly
      expect:
        # The app reads it, with no prompt, when a push arrives on a locked phone.
        silent: [background and afterFirstUnlock]
        # Steps can be chained, as in `backup encrypted then restore new-device`.
        survives: [change-passcode, reinstall]
        safe-from: [backup-thief, forensic-bfu]

    vault-key:
      accessible: whenPasscodeSetThisDeviceOnly
      # SecAccessControlCreateFlags. Leave the key out if the item has no access control.
      flags: [biometryCurrentSet]
      expect:
        readable: [foreground and biometryReady]
        unreadable: [locked]
        lost-by: [enroll]
        # Others: snatcher, borrower, forensic-afu, mdm-admin, backup-finder, icloud-thief, other-app.
        safe-from: [passcode-thief]

  # To live with a violation for now, give its id and your reason.
  # accept:
  #   vault-key/safe-from/passcode-thief: The server asks for a second factor.

  """
