import Foundation
import TestSupport
import Testing

struct IndependenceTests {
  @Test(arguments: [
    ("KeyproofRules", "KeyproofReference"), ("KeyproofReference", "KeyproofRules"),
  ])
  func neitherSideImportsTheOther(module: String, other: String) throws {
    let sources = try repository.texts(below: "Sources/\(module)").filter {
      $0.key.hasSuffix(".swift")
    }
    #expect(sources.count > 10)
    for (file, text) in sources { #expect(!text.contains("import \(other)"), "\(file)") }
  }
}
