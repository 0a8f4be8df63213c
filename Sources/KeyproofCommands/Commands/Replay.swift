import Foundation
import KeyproofArguments
import KeyproofChecking
import KeyproofDocuments
import KeyproofReports
import KeyproofVocabulary

extension Command {
  static let replay: Command = Command(
    usage: Usage(
      "keyproof replay",
      summary: "Run scenarios and counterexamples on the reference implementation.",
      operands: "SCENARIO_OR_DIR...", count: 1...Int.max, options: [.format] + Option.circumstances,
      examples: ["keyproof replay lock.yaml --ios 14", "keyproof replay found"])
  ) { arguments, console in
    let overrides: Overrides = try arguments.overrides()
    var codes: [ExitCode] = []
    var replays: [Replay] = []
    for path: String in try Scenario.files(at: arguments.operands) {
      do {
        let replay: Replay = Replay(try Scenario.load(path: path, overrides: overrides))
        if !arguments.wantsJSON { console.output((replays.isEmpty ? "" : "\n") + replay.text) }
        if replay.exitCode == .badInput { console.error(replay.conclusion.printable + "\n") }
        replays.append(replay)
      } catch {
        console.error("\(error)\n")
        codes.append(.badInput)
      }
    }
    if arguments.wantsJSON && !replays.isEmpty { console.output(ReplayJSON(replays).jsonText) }
    return .worst(of: codes + replays.map(\.exitCode))
  }
}

extension Replay {
  fileprivate var exitCode: ExitCode {
    switch ending {
    case .passed, .reproduced: .success
    case .notReproduced, .unexpectedOutcome: .failure
    case .impossibleStep: .badInput
    }
  }
}

extension Scenario {
  /// The paths, with each folder replaced by the scenario files directly in it, in name order.
  static func files(at paths: [String]) throws(DocumentError) -> [String] {
    var files: [String] = []
    for path: String in paths {
      guard let names: [String] = try? FileManager.default.contentsOfDirectory(atPath: path) else {
        files.append(path)
        continue
      }
      let scenarios: [String] = names.sorted().filter { name in
        !name.hasPrefix(".")
          && [".yaml", ".yml", ".json"].contains { name.lowercased().hasSuffix($0) }
      }
      if scenarios.isEmpty { throw DocumentError("this folder holds no scenario", file: path) }
      files += scenarios.map { path + (path.hasSuffix("/") ? "" : "/") + $0 }
    }
    return files
  }
}
