import Foundation

/// A program, run to its end in a process of its own.
package struct ProcessRun: Sendable {
  /// The `keyproof` that was built with these tests.
  package static let keyproof: String = {
    let bundle = Bundle(for: TemporaryFolder.self).bundleURL
    let folder = bundle.pathExtension == "xctest" ? bundle.deletingLastPathComponent() : bundle
    return folder.appendingPathComponent("keyproof").path
  }()

  package let status: Int32
  package let output: String
  package let errors: String

  package init(_ words: [String], in folder: String? = nil) throws {
    // Files, since a program stalls on a pipe that is full.
    let streams = try TemporaryFolder(["output": "", "errors": ""])
    let process = Process()
    process.executableURL = URL(fileURLWithPath: "/usr/bin/env")
    process.arguments = words
    process.currentDirectoryURL = folder.map { URL(fileURLWithPath: $0) }
    process.standardOutput = FileHandle(forWritingAtPath: streams["output"])
    process.standardError = FileHandle(forWritingAtPath: streams["errors"])
    try process.run()
    process.waitUntilExit()
    status = process.terminationStatus
    (output, errors) = (try streams.read("output"), try streams.read("errors"))
  }

  package init(shell command: String, in folder: String? = nil) throws {
    try self.init(["sh", "-c", command], in: folder)
  }

  package var text: String { output + errors }
}
