import Foundation
import KeyproofDocuments
import TestSupport
import Testing

@Test func writingFollowsOnlyALinkThatTheUserNamed() throws {
  let folder = try TemporaryFolder(["outside": "kept"])
  try OutputFile.write("first", to: folder["out/a"])
  try FileManager.default.createSymbolicLink(
    atPath: folder["out/b"], withDestinationPath: "../outside")
  try OutputFile.write("second", to: folder["out/a"])
  #expect(throws: DocumentError.self) { try OutputFile.write("new", to: folder["out/b"]) }
  #expect(try ["outside", "out/a"].map(folder.read) == ["kept", "second"])
  try OutputFile.write("new", through: folder["out/b"])
  #expect(try folder.read("outside") == "new")
  #expect(throws: DocumentError.self) { try OutputFile.write("", to: folder["out"]) }
  let tooLong = folder["out/" + String(repeating: "x", count: 300)]
  #expect(throws: DocumentError.self) { try OutputFile.write("", to: tooLong) }
  #expect(try folder.names(in: "out") == ["a", "b"])
}

@Test func safeNamesAreShortPlainAndDistinct() {
  let long = String(repeating: "a", count: 500)
  let ids = Set(
    awkwardNames + ["", "..", "../a", "/a", "a/b", "a.b", "a//b", "A/b", long, long + "b"])
  let names = ids.map(OutputFile.safeName)
  #expect(Set(names).count == ids.count)
  #expect(names.allSatisfy { $0.wholeMatch(of: /[a-z0-9][a-z0-9._-]{0,99}/) != nil })
  #expect(OutputFile.safeName("seed/safe-from/snatcher") == "seed.safe-from.snatcher")
}
