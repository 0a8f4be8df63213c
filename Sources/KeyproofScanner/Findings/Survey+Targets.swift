import Foundation
import KeyproofDocuments

extension Survey {
  func targets(warnings: inout [String]) -> [Scan.Target] {
    tree.entitlements.compactMap { path in
      let list: [String: PlistValue]
      do throws(DocumentError) {
        list = try PlistReader.entitlements.dictionary(at: path)
      } catch {
        let line: String = error.location.line > 0 ? ":\(error.location.line)" : ""
        warnings.append("\(path)\(line): passed over: \(error.message)")
        return nil
      }
      let groups: [String] = ["keychain-access-groups", "com.apple.security.application-groups"]
        .flatMap { list[$0]?.texts ?? [] }
      let stem: String = URL(fileURLWithPath: path).deletingPathExtension().lastPathComponent
      return Scan.Target(
        name: words(of: stem).joined(separator: "-"), entitlements: path, groups: groups)
    }
  }
}
