import Foundation
import KeyproofArguments
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofReference
import KeyproofReports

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
    var reports: [ReplayJSON.Scenario] = []
    func show(_ report: ReplayJSON.Scenario, _ text: String, _ code: ExitCode) {
      if !arguments.wantsJSON { console.output((reports.isEmpty ? "" : "\n") + text) }
      reports.append(report)
      codes.append(code)
    }
    for path: String in try Scenario.files(at: arguments.operands) {
      do {
        let document: YAMLNode = try YAMLNode.load(path: path)
        if let file: any CounterexampleFile = try Domain.counterexample(in: document) {
          let (reproduces, text): (Bool, String) = file.replay()
          let verdict: String =
            reproduces ? "reproduced: it violates" : "FAILED: it does not violate"
          let lines: [String] = [path, "  \(text)", "  \(verdict) \(file.id)."]
          show(
            ReplayJSON.Scenario(file: path, reproduces: reproduces, message: text),
            lines.map { $0.printable + "\n" }.joined(), reproduces ? .success : .failure)
          continue
        }
        let scenario: Scenario = try Scenario.read(document, overrides: overrides)
        console.show(scenario.warnings)
        let replay: Replay = Replay(scenario)
        show(ReplayJSON.Scenario(replay), replay.text, replay.exitCode)
        if replay.exitCode == .badInput { console.error(replay.conclusion.printable + "\n") }
      } catch {
        console.error("\(error)\n")
        codes.append(.badInput)
      }
    }
    if arguments.wantsJSON && !reports.isEmpty { console.output(ReplayJSON(reports).jsonText) }
    return .worst(of: codes)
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
