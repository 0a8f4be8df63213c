import Foundation
import KeyproofDocuments
import KeyproofLanguage

/// The folder that `--output` names.
package struct OutputFolder {
  /// It ends in a slash.
  package let path: String

  /// Makes the folder if need be.
  package init(_ path: String, option: String = "--output") throws(DocumentError) {
    guard !path.isEmpty else { throw DocumentError("the folder's name is empty", file: option) }
    guard path != "-" else {
      throw DocumentError("several files cannot go to standard output; name a folder", file: option)
    }
    do {
      try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
    } catch {
      throw DocumentError("cannot make this folder: \(error.localizedDescription)", file: path)
    }
    self.path = path.hasSuffix("/") ? path : path + "/"
  }

  package var names: [String] { (try? FileManager.default.contentsOfDirectory(atPath: path)) ?? [] }

  package func file(_ name: String, startsWith text: String) -> Bool {
    guard case .file(let content) = occupant(named: name) else { return false }
    return content.utf8.starts(with: text.utf8)
  }

  package func occupant(named name: String) -> OutputFile.Occupant {
    OutputFile.occupant(of: path + name)
  }

  /// Throws if one of the names is taken, unless by a file that `isOwn` knows by its text.
  package func requireFree(_ names: [String], orOwn isOwn: (String) -> Bool) throws(DocumentError) {
    for name in names {
      switch occupant(named: name) {
      case .nothing: continue
      case .file(let text) where isOwn(text): continue
      case .file, .other:
        throw DocumentError(
          "this is not what the command wrote before, so it is not replaced; move it, or choose "
            + "another --output", file: path + name)
      }
    }
  }

  /// How to find a file from this folder, wherever the two are moved together.
  package func relativePath(to file: String) -> String {
    let name: String = URL(fileURLWithPath: file).lastPathComponent
    let from: [String] = Self.components(ofFolder: path)
    let to: [String] = Self.components(ofFolder: InputFile.path(".", relativeTo: file))
    let shared: Int = zip(from, to).prefix { $0 == $1 }.count
    return (Array(repeating: "..", count: from.count - shared) + to.dropFirst(shared) + [name])
      .joined(separator: "/")
  }

  /// With links resolved, since that is how the system will follow `..`.
  private static func components(ofFolder folder: String) -> [String] {
    folder.resolvedPath.path.unicodeScalars.split(separator: "/").map(String.init)
  }
}
