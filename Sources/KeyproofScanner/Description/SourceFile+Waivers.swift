import Foundation
import KeyproofDocuments

extension SourceFile {
  /// Its `// keyproof:accept RULE reason` comments.
  var waivers: [AppDescription.Waiver] {
    guard mentions("keyproof") else { return [] }
    return lines.indices.compactMap { index in
      guard
        let comment = lines[index].firstMatch(
          of: #//[/*]+\s*keyproof:\s*accept\b\s*([^\s*]*)(.*?)(?:\*/|$)/#)
      else {
        return nil
      }
      let isAlone: Bool = lines[index][..<comment.range.lowerBound].allSatisfy(\.isWhitespace)
      // Other comments and attributes may stand between it and its code.
      let code: Int? = lines[index...].firstIndex { line in
        let text: Substring = line.drop(while: \.isWhitespace)
        return !text.hasPrefix("//") && !text.hasPrefix("/*")
          && !(text.hasPrefix("@") && !text.contains(" "))
      }
      return AppDescription.Waiver(
        rule: String(comment.1), reason: comment.2.trimmingCharacters(in: .whitespaces), file: path,
        line: index + 1, covers: (index + 1)...((isAlone ? code ?? index : index) + 1))
    }
  }
}
