import KeyproofDocuments
import KeyproofLanguage
import Testing

@Test func anErrorStartsWithItsPlace() {
  let error = DocumentError("unknown key", at: .init(file: "a.yaml", line: 3, column: 5))
  #expect(error.description == "a.yaml:3:5: error: unknown key")
}
