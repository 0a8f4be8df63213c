import Foundation
import PackagePlugin

/// `swift package keyproof COMMAND ...`. With no command it audits the package.
@main
struct KeyproofPlugin: CommandPlugin {
  func performCommand(context: PluginContext, arguments: [String]) throws {
    try run(arguments, in: context.package.directoryURL, tool: context.tool(named:))
  }

  fileprivate func run(
    _ arguments: [String], in folder: URL, tool: (String) throws -> PluginContext.Tool
  ) throws {
    let namesCommand: Bool =
      arguments.first.map { !$0.hasPrefix("-") || $0 == "--version" } ?? false
    let process: Process = Process()
    process.executableURL = try tool("keyproof").url
    process.arguments = (namesCommand ? [] : ["audit"]) + arguments
    process.currentDirectoryURL = folder
    // SwiftPM gives the two programs names of its own.
    var environment: [String: String] = ProcessInfo.processInfo.environment
    environment["KEYPROOF_SCANNER"] = try? tool("keyproof-scan").url.path
    process.environment = environment
    // A plugin's own input carries SwiftPM's messages.
    process.standardInput = FileHandle.nullDevice
    try process.run()
    process.waitUntilExit()
    if process.terminationStatus != 0 {
      Diagnostics.error("keyproof ended with exit code \(process.terminationStatus)")
    }
  }
}

#if canImport(XcodeProjectPlugin)
  import XcodeProjectPlugin

  extension KeyproofPlugin: XcodeCommandPlugin {
    func performCommand(context: XcodePluginContext, arguments: [String]) throws {
      // Xcode names the targets that were ticked. An audit needs them all.
      var extractor: ArgumentExtractor = ArgumentExtractor(arguments)
      _ = extractor.extractOption(named: "target")
      try run(
        extractor.remainingArguments, in: context.xcodeProject.directoryURL,
        tool: context.tool(named:))
    }
  }
#endif
