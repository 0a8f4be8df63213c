import Foundation
import KeyproofDocuments

/// XcodeGen's YAML as one value: includes and templates are merged in, and paths are absolute.
struct XcodeGenSpec {
  private static let replaceMark: String = ":REPLACE"

  private let files: ProjectFiles
  private var included: Set<String> = []
  private(set) var top: PlistValue = .empty

  init(path: String, files: ProjectFiles) throws(DocumentError) {
    self.files = files
    included = [FilePaths.real(path) ?? path]
    top = resolve(
      try Self.value(of: YAMLNode.load(path: path)), folder: FilePaths.parent(of: path),
      chain: [path])
  }

  /// A target with its templates.
  func target(named name: String) -> PlistValue {
    var used: Set<String> = []
    func filled(_ own: PlistValue) -> PlistValue {
      let templates: [String] = own.list("templates").filter { used.insert($0).inserted }
      let inherited: [PlistValue] = templates.compactMap { top["targetTemplates"]?[$0] }.map(filled)
      return (inherited + [own]).reduce(.empty, Self.merge)
    }
    let target: PlistValue = filled(top["targets"]?[name] ?? .empty)
    var attributes: [String: String] =
      target["templateAttributes"]?.entries.compactMapValues(\.text) ?? [:]
    attributes["target_name"] = name
    return attributes.sorted { $0.key < $1.key }.reduce(target) { target, attribute in
      target.mappingTexts {
        $0.replacingOccurrences(of: "${\(attribute.key)}", with: attribute.value)
      }
    }
  }

  private mutating func resolve(_ spec: PlistValue, folder: String, chain: [String]) -> PlistValue {
    var merged: PlistValue = .empty
    for include in spec["include"]?.members ?? [] where !Self.isOff(include["enable"]) {
      guard let name: String = (include["path"] ?? include).text, let includer = chain.last else {
        continue
      }
      let path: String = FilePaths.join(FilePaths.parent(of: includer), name)
      if chain.contains(path) { files.warn(path, "passed over: it includes itself") }
      guard included.insert(FilePaths.real(path) ?? path).inserted,
        let node: YAMLNode = files.read(path, with: YAMLNode.load)
      else { continue }
      let base: String = Self.isOff(include["relativePaths"]) ? folder : FilePaths.parent(of: path)
      merged = Self.merge(
        merged, resolve(Self.value(of: node), folder: base, chain: chain + [path]))
    }
    return Self.merge(merged, Self.anchoring(spec, at: folder))
  }

  private static func isOff(_ value: PlistValue?) -> Bool {
    ["false", "no"].contains(value?.text?.lowercased())
  }

  /// Makes absolute the paths of a spec, or of a target in it.
  private static func anchoring(_ spec: PlistValue, at folder: String) -> PlistValue {
    // Not `join`, since a template may yet fill in a part.
    func absolute(_ value: PlistValue) -> PlistValue {
      if let text: String = value.text {
        return .text(text.hasPrefix("/") ? text : folder + "/" + text)
      }
      var entries: [String: PlistValue] = value.entries
      entries["path"] = entries["path"].map(absolute)
      return .dictionary(entries)
    }
    var entries: [String: PlistValue] = spec.entries
    for (key, value) in spec.entries {
      switch key.prefix(while: { $0 != ":" }) {
      case "sources": entries[key] = .array(value.members.map(absolute))
      case "info", "entitlements": entries[key] = absolute(value)
      case "configFiles": entries[key] = .dictionary(value.entries.mapValues(absolute))
      case "targets", "targetTemplates":
        entries[key] = .dictionary(value.entries.mapValues { anchoring($0, at: folder) })
      default: break
      }
    }
    return .dictionary(entries)
  }

  private static func merge(_ base: PlistValue, _ over: PlistValue) -> PlistValue {
    switch (base, over) {
    case (.array(let first), .array(let second)): return .array(first + second)
    case (.dictionary(var entries), .dictionary(let added)):
      for (key, value) in added {
        if key.hasSuffix(replaceMark) {
          entries[String(key.dropLast(replaceMark.count))] = value
        } else {
          entries[key] = entries[key].map { merge($0, value) } ?? value
        }
      }
      return .dictionary(entries)
    default: return over
    }
  }

  private static func value(of node: YAMLNode) -> PlistValue {
    switch node.content {
    case .scalar(let text, _): node.isNull ? .other : .text(text)
    case .sequence(let members): .array(members.map(value(of:)))
    case .mapping(let entries):
      .dictionary(Dictionary(entries.map { ($0.key, value(of: $0.value)) }) { $1 })
    }
  }
}
