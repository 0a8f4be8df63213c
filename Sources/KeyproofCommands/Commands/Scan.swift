import Foundation
import KeyproofArguments
import KeyproofCore

extension Command {
  /// The scanner needs a toolchain's Swift parser, so it is a program of its own.
  static let scan: Command = {
    var command: Command = Command(
      usage: Usage(
        "keyproof scan",
        summary: "Draft a policy from an app's Swift source, or check one against it.",
        operands: "PATH...", count: 0...Int.max)
    ) { arguments, console in
      let program: URL? = Bundle.main.executableURL?.resolvingSymlinksInPath()
      let path: String = (program?.deletingLastPathComponent().path ?? "") + "/keyproof-scan"
      console.error("error: \(become(path, arguments.operands))\n")
      return .badInput
    }
    command.passesWordsOn = true
    return command
  }()
}

/// Replaces this process with the scanner. Returns only if it cannot, with the reason.
private func become(_ path: String, _ words: [String]) -> String {
  let remedy: String =
    "Install a Swift toolchain, and run 'make install' in keyproof's source with it."
  guard FileManager.default.isExecutableFile(atPath: path) else {
    return "'keyproof scan' needs the program \(path.printable), which is not there.\n  \(remedy)"
  }
  guard canStart(path) else {
    return "\(path.printable) cannot start: it needs the SwiftSyntax libraries of the Swift "
      + "toolchain that built it.\n  \(remedy)"
  }
  execv(path, ([path] + words).map { strdup($0) } + [nil])
  return "cannot run \(path.printable): \(String(cString: strerror(errno)))"
}

/// Once this process is replaced, nobody is left to explain a missing library.
private func canStart(_ path: String) -> Bool {
  let probe: Process = Process()
  probe.executableURL = URL(fileURLWithPath: path)
  probe.arguments = ["--help"]
  probe.standardInput = FileHandle.nullDevice
  probe.standardOutput = FileHandle.nullDevice
  probe.standardError = FileHandle.nullDevice
  guard (try? probe.run()) != nil else { return false }
  probe.waitUntilExit()
  return probe.terminationReason == .exit && probe.terminationStatus == 0
}
