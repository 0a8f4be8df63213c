import Foundation
import KeyproofLanguage
import TestSupport
import Testing

struct ManualTests {
  @Test(arguments: [
    ("scenarios", Step.Kind.allCases.flatMap(\.definition.verbs)),
    (
      "policy",
      Promise.Kind.allCases.map(\.key) + ItemKind.allCases.map(\.name)
        + Adversary.allCases.map(\.name)
    ),
  ])
  func aPageNamesEveryWordOfTheLanguage(page: String, words: [String]) throws {
    let text = try repository.read("docs/\(page).md")
    #expect(words.filter { !text.contains("`\($0)") } == [])
  }

  @Test func everyLinkLands() throws {
    let pages = try ["README.md"] + repository.files(below: "docs").map { "docs/\($0)" }
    for page in pages {
      let folder = page.dropLast(page.split(separator: "/").last?.count ?? 0)
      for link in try repository.read(page).matches(of: /\]\(([^):#\s]*)(?:#([\w-]+))?\)/) {
        let path = link.1.isEmpty ? page : String(folder + link.1)
        #expect(FileManager.default.fileExists(atPath: repository[path]), "\(page): \(link.0)")
        guard let anchor = link.2, let text = try? repository.read(path) else { continue }
        let anchors = text.split(separator: "\n").filter { $0.hasPrefix("#") }.map { heading in
          heading.drop { $0 == "#" }.dropFirst().lowercased().replacing(" ", with: "-")
            .filter { $0.isLetter || $0.isNumber || $0 == "-" }
        }
        #expect(anchors.contains(String(anchor)), "\(page): \(link.0)")
      }
    }
  }
}
