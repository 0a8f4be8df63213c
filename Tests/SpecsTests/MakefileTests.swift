import TestSupport
import Testing

struct MakefileTests {
  private func make(_ argument: String) throws -> String {
    let run = try ProcessRun(["make", "--no-print-directory", argument], in: repository.path)
    try #require(run.status == 0, "\(run.text)")
    return run.output
  }

  @Test func helpDescribesEveryPhonyTargetOnce() throws {
    let parts = try repository.names(in: ".make").filter { $0.hasSuffix(".mk") }
    let phony = try (["Makefile"] + parts.map { ".make/\($0)" })
      .flatMap { try repository.read($0).replacing("\\\n", with: " ").split(separator: "\n") }
      .filter { $0.hasPrefix(".PHONY:") }
      .flatMap { $0.split(whereSeparator: \.isWhitespace).dropFirst() }
    let described = try make("help").split(separator: "\n").map { $0.split(separator: " ") }
      .filter { $0.count > 1 }.map { $0[0] }
    #expect(phony.contains("verify"))
    #expect(described.sorted() == phony.sorted(), "End each target's line with ' ## What it does'.")
  }

  @Test func aBareMakeVerifies() throws {
    #expect(try make("--dry-run").contains("keyproof verify --platform"))
  }
}
