import Foundation
import KeyproofScanner

let command: ScanCommand = ScanCommand(Array(CommandLine.arguments.dropFirst()))
try? FileHandle.standardError.write(contentsOf: Data(command.diagnostics.utf8))
do {
  try FileHandle.standardOutput.write(contentsOf: Data(command.output.utf8))
} catch {
  try? FileHandle.standardError.write(contentsOf: Data("error: cannot write the output\n".utf8))
  exit(2)
}
exit(command.exitCode)
