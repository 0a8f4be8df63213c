import Foundation
import KeyproofArguments
import KeyproofCore
import KeyproofDocuments

/// `keyproof-scan`. It needs SwiftSyntax, so it is a program of its own.
struct ScannerProgram: Sendable {
  private final class BundleMember {}

  private static let remedy: String =
    "Install a Swift toolchain, and run 'make install' in keyproof's source with it."

  let path: String

  /// The one that `KEYPROOF_SCANNER` names, or else the one beside this program.
  init(for command: String) throws(CommandFailure) {
    // On a Mac, tests are a bundle that another program loads.
    let hosts: [URL?] = [Bundle.main.executableURL, Bundle(for: BundleMember.self).bundleURL]
    let paths: [String] = hosts.compactMap {
      $0?.resolvingSymlinksInPath().deletingLastPathComponent().appending(path: "keyproof-scan")
        .path
    }
    let beside: [String] = hosts[1]?.pathExtension == "xctest" ? paths : Array(paths.prefix(1))
    let candidates: [String] =
      ProcessInfo.processInfo.environment["KEYPROOF_SCANNER"].map { [$0.resolvedPath.path] }
      ?? beside
    guard let found: String = candidates.first(where: FileManager.default.isExecutableFile) else {
      throw CommandFailure(
        code: .badInput,
        message:
          "'keyproof \(command)' needs the program \((candidates.first ?? "").printable), which "
          + "is not there.\n  \(Self.remedy)")
    }
    path = found
  }

  func requireItsLibraries() throws(CommandFailure) {
    guard (try? ChildProcess(path, ["--help"], shouldStop: { false }))?.status != 0 else { return }
    throw CommandFailure(
      code: .badInput,
      message: "\(path.printable) cannot start: it needs the SwiftSyntax libraries of the Swift "
        + "toolchain that built it.\n  \(Self.remedy)")
  }

  /// `words` are its options and paths. Where it refuses them, the failure has exit code 2.
  func describe(
    _ words: [String], in folder: String?, shouldStop: () -> Bool, progress: ProgressMeter?
  ) throws(CommandFailure) -> AppDescription {
    let run: ChildProcess = try ChildProcess(
      path, ["--describe"] + (progress == nil ? [] : ["--progress"]) + words, in: folder,
      shouldStop: shouldStop, onErrorLine: { progress?.show(stage: $0) })
    let lines: [String] = run.errors.split(separator: "\n").map { String($0).printable }
    if run.status == ExitCode.badInput.rawValue {
      let reason: String = lines.first { $0.contains("error: ") } ?? lines.last ?? ""
      throw CommandFailure(code: .badInput, message: reason.droppingPrefix("error: "))
    }
    if run.status == 0, let found = try? JSONDecoder().decode(AppDescription.self, from: run.output)
    {
      return found
    }
    try requireItsLibraries()
    let cause: ArraySlice<String> = lines[(lines.firstIndex { $0.contains("error: ") } ?? 0)...]
    throw CommandFailure(
      code: .enginesDisagree,
      message: (["the scanner failed, which is a bug in keyproof"] + cause.prefix(3))
        .joined(separator: "\n  "))
  }
}
