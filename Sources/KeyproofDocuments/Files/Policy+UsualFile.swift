import Foundation
import KeyproofLanguage

extension Policy {
  package static let usualFileNames: [String] = ["keyproof.yaml", "keyproof.yml"]

  /// The working folder's policy, for a command that is given none.
  package static func usualFile(warn: (String) -> Void) throws(DocumentError) -> String {
    let present: [String] = usualFileNames.filter(FileManager.default.fileExists)
    guard let name: String = present.first else {
      throw DocumentError(
        "there is no such file here; name a policy, or run 'keyproof init' to start one",
        file: usualFileNames[0])
    }
    for other in present.dropFirst() {
      warn("\(other): warning: this is not read, since \(name) is here too\n")
    }
    return name
  }
}
