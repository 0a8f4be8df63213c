import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage

extension OutputFolder {
  /// Writes each test to a file of its own, whatever their order, and returns the paths.
  /// A file is replaced only if it holds an earlier version of the same test.
  package func write(_ tests: [GeneratedTest], for framework: GeneratedTest.Framework)
    throws(DocumentError) -> [String]
  {
    // Names are compared in lower case, as a Mac's disk compares them.
    let present: [String: [String]] = Dictionary(grouping: names) { $0.lowercased() }
    var taken: Set<String> = []
    var written: [String] = []
    for test: GeneratedTest in tests.uniqued().sorted(by: Self.precedes) {
      func isFree(_ name: String) -> Bool {
        !taken.contains(name.lowercased())
          && present[name.lowercased(), default: []].allSatisfy {
            $0 == name && file(name, startsWith: test.marker)
          }
      }
      let stem: String = SwiftText.typeName(test.subject) + "Tests"
      var name: String = stem
      var attempt: Int = 0
      while !isFree("\(name).swift") {
        attempt += 1
        name = "\(stem)_\(test.fingerprint)" + (attempt == 1 ? "" : "_\(attempt)")
      }
      taken.insert("\(name).swift".lowercased())
      written.append("\(path)\(name).swift")
      try OutputFile.write(test.source(typeName: name, for: framework), to: "\(path)\(name).swift")
    }
    return written
  }

  private static func precedes(_ left: GeneratedTest, _ right: GeneratedTest) -> Bool {
    ([left.subject, left.variant] + left.body + left.comments)
      .lexicographicallyPrecedes([right.subject, right.variant] + right.body + right.comments)
  }
}
