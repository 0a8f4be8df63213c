import Foundation
import KeyproofArguments
import KeyproofCore

extension Command {
  /// This process is replaced with the scanner.
  static let scan: Command = {
    var command: Command = Command(
      usage: Usage(
        "keyproof scan",
        summary: "Draft a policy from an app's Swift source, or check one against it.",
        operands: "PATH...", count: 0...Int.max)
    ) { arguments, _ in
      let scanner: ScannerProgram = try ScannerProgram(for: "scan")
      // Once this process is replaced, nobody is left to explain a missing library.
      try scanner.requireItsLibraries()
      execv(scanner.path, ([scanner.path] + arguments.operands).map { strdup($0) } + [nil])
      throw CommandFailure(
        code: .badInput,
        message: "cannot run \(scanner.path.printable): \(String(cString: strerror(errno)))")
    }
    command.passesWordsOn = true
    return command
  }()
}
