import Foundation
import KeyproofArguments
import KeyproofAudit
import KeyproofCore
import KeyproofDocuments
import KeyproofReports

/// The app and its base, as the scanner describes them.
struct AuditScans {
  struct Request: Sendable {
    let paths: [String]
    let base: String?
    /// As `--ios` gives them.
    let releases: String?
    let overrides: Overrides
    let policyFile: String
  }

  let app: AppVersion
  private(set) var base: AppVersion?
  let baseName: String?
  /// About the base.
  private(set) var warnings: [String] = []

  init(_ request: Request, shouldStop: @escaping @Sendable () -> Bool, progress: ProgressMeter?)
    throws(CommandFailure)
  {
    let scanner: ScannerProgram = try ScannerProgram(for: "audit")
    for path in request.paths where !FileManager.default.fileExists(atPath: path) {
      throw CommandFailure(code: .badInput, message: InputFile.missingSourceMessage(for: path))
    }
    let scratch: URL = FileManager.default.temporaryDirectory.appending(path: "keyproof-\(UUID())")
    defer { try? FileManager.default.removeItem(at: scratch) }
    var tree: BaseTree?
    if let name: String = request.base {
      tree = try BaseTree(name, for: request.paths, scratch: scratch, shouldStop: shouldStop)
    }

    var jobs: [(paths: [String], folder: String?)] = [(request.paths, nil)]
    if let tree: BaseTree, !tree.paths.isEmpty { jobs.append((tree.paths, tree.folder.path)) }
    let options: [String] = (request.releases.map { ["--ios", $0] } ?? []) + ["--"]
    let found: [Result<AppDescription, CommandFailure>] = WorkPool.map(count: jobs.count) {
      [jobs] in
      { index in
        Result { () throws(CommandFailure) in
          try scanner.describe(
            options + jobs[index].paths, in: jobs[index].folder, shouldStop: shouldStop,
            progress: index == 0 ? progress : nil)
        }
      }
    }
    app = try request.version(found[0].get(), policyFile: request.policyFile) { file in
      tree.map { file.resolvedPath.path(from: $0.counterpart) } ?? file
    }
    baseName = tree?.name
    guard let tree: BaseTree else { return }
    warnings = tree.warnings
    var description: AppDescription = AppDescription()
    do { description = try found.dropFirst().first?.get() ?? description } catch {
      // Its paths exist, so it has no source there.
      guard error.code == .badInput else { throw error }
    }
    if description.swiftFiles == 0 {
      warnings.append("The base has no Swift source at these paths, so every finding is new.")
    } else if !description.unresolved.isEmpty {
      warnings.append(
        "The base has \(description.unresolved.count.counting("unresolved site")). What it stores "
          + "there is not checked for the upgrade, and a finding about that counts as new.")
    }
    base = try request.version(description, policyFile: "the base's policy") {
      URL(fileURLWithPath: $0, relativeTo: tree.folder).path.resolvedPath.path(from: tree.folder)
    }
  }
}

extension AuditScans.Request {
  func version(
    _ description: AppDescription, policyFile: String, commonName: (String) -> String
  ) throws(CommandFailure) -> AppVersion {
    // The scanner has written the releases, less those that lack a flag that the app uses.
    var assumed: Overrides = overrides
    assumed.releases = nil
    do {
      return try AppVersion(
        description, policyFile: policyFile, overrides: assumed, commonName: commonName)
    } catch {
      let lines: [Substring] = description.policy.split(
        separator: "\n", omittingEmptySubsequences: false)
      let line: Substring = lines.dropFirst(max(error.location.line - 1, 0)).first ?? ""
      throw CommandFailure(
        code: .enginesDisagree,
        message: "the policy that the scanner wrote does not parse, which is a bug in keyproof\n"
          + "  \(error.message), at \(String(line).trimmed.cited)")
    }
  }
}
