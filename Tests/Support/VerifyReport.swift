import KeyproofArguments

/// What `verify` prints as JSON, less the times.
package struct VerifyReport: Decodable, Equatable {
  package struct Result: Decodable, Equatable {
    package let id: String
    package let verdict: String
    package let trace: [String]
    package let message: String?
  }

  package struct Explorer: Decodable, Equatable {
    package let states: Int
    package let transitions: Int
  }

  package struct Statistics: Decodable, Equatable {
    package let explorer: Explorer
  }

  package let results: [Result]
  package let stats: Statistics

  package var verdicts: [String] { results.map(\.verdict) }
}

extension Folder {
  /// Runs `verify` on the folder's keyproof.yaml.
  package func verify(
    _ options: String..., isInterrupted: @escaping @Sendable () -> Bool = { false }
  ) throws -> (code: ExitCode, report: VerifyReport) {
    let run = CommandRun(
      ["verify", self["keyproof.yaml"], "--format=json"] + options, isInterrupted: isInterrupted)
    return (run.code, try run.decoded(as: VerifyReport.self))
  }
}
