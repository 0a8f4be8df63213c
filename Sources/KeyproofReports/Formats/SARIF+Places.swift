import Foundation
import KeyproofCore

extension SARIF {
  /// Makes the locations and fingerprints of one log, and reads each file once for them.
  final class Places {
    private var files: [String: (uri: String, lines: SourceLines?)] = [:]
    private var fingerprints: Set<[String]> = []

    /// The region runs to the end of its line. GitHub wants one even for a whole file.
    func location(of place: SourceLocation, message: Message? = nil) -> Location {
      let (line, column): (Int, Int) = (max(place.line, 1), max(place.column, 1))
      let (uri, lines): (String, SourceLines?) = file(at: place.file)
      let length: Int = lines?.lengths.dropFirst(line - 1).first ?? 0
      let region: [String: Int] = [
        "startLine": line, "startColumn": column, "endLine": line,
        "endColumn": max(length, column) + 1,
      ]
      return Location(
        physicalLocation: Location.Physical(artifactLocation: ["uri": uri], region: region),
        message: message)
    }

    /// GitHub makes one alert of the results that agree in rule, file and this. So where a line has
    /// several of one rule, all but the first are told apart by their ids.
    func lineHash(of entry: Report.Entry) -> String {
      let (uri, lines): (String, SourceLines?) = file(at: entry.location.file)
      func claim(_ hash: String) -> Bool { fingerprints.insert([entry.kind, uri, hash]).inserted }
      let own: String? = lines?.hashes.dropFirst(max(entry.location.line - 1, 0)).first
      if let own: String, claim(own) { return own }
      let ofID: String = String(entry.id.stableHash, radix: 16)
      var count: Int = 1
      while !claim("\(ofID):\(count)") { count += 1 }
      return "\(ofID):\(count)"
    }

    private func file(at path: String) -> (uri: String, lines: SourceLines?) {
      if let known = files[path] { return known }
      let name: String = path.fromRepositoryRoot
      let plain: CharacterSet = CharacterSet.urlPathAllowed.subtracting(
        CharacterSet(charactersIn: "!$&'()*+,:;=@"))
      let uri: String = name.addingPercentEncoding(withAllowedCharacters: plain) ?? name
      files[path] = ((name.hasPrefix("/") ? "file://" : "") + uri, SourceLines(path: path))
      return file(at: path)
    }
  }
}
