import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage

/// The policy that the code implies, as it grows. Each method that adds a promise gives its id.
struct PolicyDraft {
  private struct Entry {
    var name: String
    var lines: [String]
    var promises: [String: [String]] = [:]
  }

  private var items: [Entry] = []
  private var targets: [Entry] = []
  private var properties: [Entry] = []
  private var appDataNames: [[String]: String] = [:]
  private(set) var copies: [String] = []
  private let releases: ClosedRange<Release>?

  init(releases: ClosedRange<Release>?) { self.releases = releases }

  /// `lines` are its whole entry under `items`.
  mutating func addItem(named name: String, lines: [String], sources: [SourceLine]) {
    let places: String = sources.map(\.description.yamlFlowScalar).joined(separator: ", ")
    items.append(Entry(name: name, lines: lines + ["    source: [\(places)]"]))
  }

  /// A default or a file. Gives its name, which is the same for the same hint and fields.
  mutating func appData(_ hint: String, fields: [String], source: SourceLine) -> String {
    let lines: [String] =
      fields.map { "    \($0)" } + ["    source: [\(source.description.yamlFlowScalar)]"]
    if let known: String = appDataNames[[hint] + fields] { return known }
    let name: String = Self.unusedName(hint, among: items)
    appDataNames[[hint] + fields] = name
    items.append(Entry(name: name, lines: ["  \(name.yamlScalar):"] + lines))
    return name
  }

  /// An item that stands for another in a group that the code leaves open. Gives its name.
  mutating func copy(of item: String, in group: String, source: SourceLine) -> String {
    let name: String = appData(
      "\(item) in its group",
      fields: ["group: \(group.yamlScalar)", "account: \("copy of \(item)".yamlScalar)"],
      source: source)
    copies = (copies + [name]).uniqued()
    return name
  }

  mutating func promise(_ key: String, _ text: String, of item: String) -> String {
    if let index: Int = items.firstIndex(where: { $0.name == item }) {
      items[index].promises[key] = ((items[index].promises[key] ?? []) + [text]).uniqued()
    }
    return "\(item)/\(key)/\(text)"
  }

  /// Gives the target's name, which is the same for the same fields.
  mutating func target(_ hint: String, fields: [String]) -> String {
    Self.add(hint, fields: fields, to: &targets)
  }

  mutating func property(_ hint: String, fields: [String]) -> String {
    Self.add(hint, fields: fields, to: &properties)
  }

  var text: String {
    var lines: [String] = [
      "# Made by keyproof audit. Each target stands for one way from an entry point to an item.",
      "version: 1",
    ]
    if let releases: ClosedRange<Release> { lines.append("ios: \"\(releases.text)\"") }
    lines.append(items.isEmpty ? "items: {}" : "items:")
    for item in items {
      lines += item.lines + (item.promises.isEmpty ? [] : ["    expect:"])
      lines += item.promises.sorted { $0.key < $1.key }.map {
        "      \($0.key): [\($0.value.joined(separator: ", "))]"
      }
    }
    for (key, entries) in [("targets", targets), ("properties", properties)] where !entries.isEmpty
    {
      lines += ["\(key):"] + entries.flatMap { ["  \($0.name.yamlScalar):"] + $0.lines }
    }
    return lines.joined(separator: "\n") + "\n"
  }

  private static func add(_ hint: String, fields: [String], to entries: inout [Entry]) -> String {
    let lines: [String] = fields.map { "    \($0)" }
    if let known: Entry = entries.first(where: { $0.lines == lines }) { return known.name }
    let name: String = unusedName(hint, among: entries)
    entries.append(Entry(name: name, lines: lines))
    return name
  }

  private static func unusedName(_ hint: String, among entries: [Entry]) -> String {
    let slug: String = String(words(of: hint).suffix(6).joined(separator: "-").prefix(60))
    let stem: String = slug.first?.isLetter == true ? slug : "item-" + slug
    return (1...).lazy.map { $0 == 1 ? stem : "\(stem)-\($0)" }.first { name in
      !entries.contains { $0.name == name }
    } ?? stem
  }
}
