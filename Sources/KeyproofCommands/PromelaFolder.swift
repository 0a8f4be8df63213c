import Foundation
import KeyproofArguments
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofReports

/// Where `export --format promela` writes: the explorer's searches, as models for Spin.
struct PromelaFolder {
  private let folder: OutputFolder

  init(_ path: String) throws(DocumentError) { folder = try OutputFolder(path) }

  func export(_ policy: Policy, _ options: VerifierOptions, to console: Console)
    throws(DocumentError) -> ExitCode
  {
    var texts: [String] = []
    let models: PromelaExport
    do {
      models = try PromelaExport(policy, reduces: options.reduces)
      for model: Int in 0..<models.modelCount {
        guard !options.shouldStop() else {
          console.error("The export was stopped, and no file was written.\n")
          return .undecided
        }
        texts.append(models.text(of: model))
      }
    } catch {
      throw DocumentError(error.description, file: policy.file)
    }

    let marker: String = PromelaExport.marker(for: folder.relativePath(to: policy.file))
    let earlier: Set<String> = Set(
      folder.names.filter { $0.hasSuffix(".pml") && folder.file($0, startsWith: marker) })
    let stem: String = OutputFile.safeName(
      URL(fileURLWithPath: policy.file).deletingPathExtension().lastPathComponent)
    let names: [String] = texts.indices.map {
      stem + (options.reduces ? "-\($0 + 1)" : "") + ".pml"
    }
    try folder.requireFree(names) { $0.utf8.starts(with: marker.utf8) }
    for (model, name) in names.enumerated() {
      try OutputFile.write(marker + texts[model], to: folder.path + name)
      let results: [String] = models.results(of: model)
      let rest: String = results.count > 1 ? " and \(results.count - 1) more" : ""
      console.output("\(folder.path)\(name): \(results[0])\(rest)".printable + "\n")
    }
    for path: String in earlier.subtracting(names).sorted().map({ folder.path + $0 }) {
      guard unlink(path) == 0 else {
        throw DocumentError("cannot remove this outdated model", file: path)
      }
      console.output("removed \(path.printable), which is out of date\n")
    }
    return .success
  }
}
