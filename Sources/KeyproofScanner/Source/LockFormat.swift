import Foundation
import KeyproofCore
import KeyproofDocuments

/// A package manager's record of the versions that it installed. The raw value is the file's name.
enum LockFormat: String, CaseIterable {
  case swiftPM = "Package.resolved"
  case cocoaPods = "Podfile.lock"
  case carthage = "Cartfile.resolved"
  case pub = "pubspec.lock"
  case npm = "package-lock.json"
  case yarn = "yarn.lock"

  private typealias Entry = (name: String, version: String)
  private static let largestFile: Int = 64 << 20

  init?(path: String) { self.init(rawValue: FilePaths.name(of: path)) }

  /// The known libraries in a file of this format.
  func libraries(at path: String) throws(DocumentError) -> [Library] {
    let text: String = try TextDecoding.text(
      of: InputFile.bytes(at: path, limit: Self.largestFile), file: path)
    let entries: [Entry] =
      switch self {
      case .swiftPM: try Self.pins(in: Self.json(text, path))
      case .cocoaPods: try Self.pods(in: YAMLNode.parse(text, file: path))
      case .carthage: Self.frameworks(in: text)
      case .pub: try Self.dartPackages(in: YAMLNode.parse(text, file: path))
      case .npm: try Self.nodeModules(in: Self.json(text, path))
      case .yarn: Self.yarnPackages(in: text)
      }
    return Wrapper.all.flatMap { wrapper in
      let names: [String] = (self == .cocoaPods ? wrapper.pods : [wrapper.name]).map {
        $0.lowercased()
      }
      return entries.filter { names.contains($0.name.lowercased()) }.map(\.version).uniqued().map {
        Library(wrapper, version: $0)
      }
    }
  }

  private static func json(_ text: String, _ path: String) throws(DocumentError) -> [String: Any] {
    guard let root = (try? JSONSerialization.jsonObject(with: Data(text.utf8))) as? [String: Any]
    else { throw DocumentError("it is not a JSON object", file: path) }
    return root
  }

  /// The first format has its pins one level down, and other names for their keys.
  private static func pins(in root: [String: Any]) -> [Entry] {
    let pins: Any? = (root["object"] as? [String: Any] ?? root)["pins"]
    return (pins as? [[String: Any]] ?? []).compactMap { pin in
      let state: [String: Any] = pin["state"] as? [String: Any] ?? [:]
      guard
        let version = ["version", "branch", "revision"].compactMap({ state[$0] as? String }).first
      else { return nil }
      if let address = (pin["location"] ?? pin["repositoryURL"]) as? String, !address.isEmpty {
        return (repository(at: address), version)
      }
      // A package from a registry has no address, and is called `scope.name`.
      return (pin["identity"] as? String)?.split(separator: ".").last.map { (String($0), version) }
    }
  }

  private static func pods(in root: YAMLNode) throws(DocumentError) -> [Entry] {
    var found: [Entry] = []
    for pod in try root.value("PODS")?.list(of: "pods") ?? [] {
      // A pod with dependencies is the key of their list.
      let title: String? = (try? pod.text("a pod")) ?? (try? pod.entries("a pod"))?.first?.key
      if let match = title?.trimmed.wholeMatch(of: /([^\/ ]+)\S* +\((.+)\)/) {
        found.append((String(match.1), String(match.2)))
      }
    }
    return found
  }

  private static func frameworks(in text: String) -> [Entry] {
    text.split(whereSeparator: \.isNewline).compactMap { line in
      line.prefixMatch(of: /\s*\w+\s+"([^"]+)"\s+"([^"]+)"/).map {
        (repository(at: String($0.1)), String($0.2))
      }
    }
  }

  private static func dartPackages(in root: YAMLNode) throws(DocumentError) -> [Entry] {
    var found: [Entry] = []
    for package in try root.value("packages")?.entries("packages") ?? [] {
      if let version = try package.value.value("version")?.text("a version") {
        found.append((package.key, version))
      }
    }
    return found
  }

  /// The first format has `dependencies`, by name; later ones have `packages`, by folder.
  private static func nodeModules(in root: [String: Any]) -> [Entry] {
    let modules: [String: Any] = (root["packages"] ?? root["dependencies"]) as? [String: Any] ?? [:]
    return modules.sorted { $0.key < $1.key }.compactMap { folder, fields in
      ((fields as? [String: Any])?["version"] as? String).map {
        (folder.components(separatedBy: "node_modules/").last ?? folder, $0)
      }
    }
  }

  /// Yarn 1 writes no YAML, but both it and later ones put `version` under an unindented name.
  private static func yarnPackages(in text: String) -> [Entry] {
    var found: [Entry] = []
    var name: Substring?
    for line in text.split(whereSeparator: \.isNewline) {
      let words: [Substring] = line.split { $0.isWhitespace || $0 == "\"" }
      guard let first: Substring = words.first else { continue }
      if line.first?.isWhitespace == false {
        name = first.prefix { $0 != "@" }
      } else if let package = name, words.count == 2, first == "version" || first == "version:" {
        found.append((String(package), String(words[1])))
        name = nil
      }
    }
    return found
  }

  /// `Name` of `https://host/owner/Name.git`, and of a binary's `https://host/Name.json`.
  private static func repository(at address: String) -> String {
    String((address.split(separator: "/").last ?? "").replacing(/\.(git|json)$/, with: ""))
  }
}

extension YAMLNode {
  fileprivate func value(_ key: String) throws(DocumentError) -> YAMLNode? {
    try entries("'key: value' pairs").first { $0.key == key }?.value
  }
}
