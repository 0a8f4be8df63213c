import KeyproofCore
import KeyproofLanguage

/// Builds the node tree from events, without recursion, within `DocumentLimits`.
struct YAMLComposer {
  /// A node and how large it is with its aliases written out.
  private struct Measured {
    var node: YAMLNode
    var nodes: Int
    var bytes: Int
    var height: Int
  }

  private struct OpenCollection {
    var start: YAMLEvent
    var nodesBefore: Int
    var bytesBefore: Int
    var height: Int = 1
    var members: [YAMLNode] = []
  }

  private static let standardTags: Set<String> = Set(
    ["str", "int", "float", "bool", "null", "seq", "map", "merge"].map { "tag:yaml.org,2002:\($0)" }
  )

  private let source: YAMLSource
  private var open: [OpenCollection] = []
  private var anchors: [String: Measured] = [:]
  private var nodes: Int = 0
  private var bytes: Int = 0
  private var documentStart: SourceLocation?
  private var root: YAMLNode?

  static func document(in source: YAMLSource) throws(DocumentError) -> YAMLNode {
    var composer: YAMLComposer = YAMLComposer(source: source)
    try YAMLEvent.forEach(in: source) { event throws(DocumentError) in try composer.take(event) }
    guard let root: YAMLNode = composer.root, !root.isNull else {
      throw DocumentError("the file is empty", at: source.location(of: 0))
    }
    return root
  }

  private mutating func take(_ event: YAMLEvent) throws(DocumentError) {
    if let tag: String = event.tag, !Self.standardTags.contains(tag) {
      throw DocumentError(
        "YAML reads \(tag.cited) as a tag; write 'not' to negate, or put the text in quotes",
        at: event.location)
    }
    switch event.kind {
    case .documentStart: documentStart = event.location
    case .scalar(let text, let isPlain):
      try count(nodes: 1, bytes: text.utf8.count, height: 0, at: event.location)
      let node: YAMLNode = node(.scalar(text, isPlain: isPlain), at: event)
      try add(Measured(node: node, nodes: 1, bytes: text.utf8.count, height: 0), as: event.anchor)
    case .alias(let name):
      let target: Measured = try anchored(name, at: event.location)
      try count(nodes: target.nodes, bytes: target.bytes, height: target.height, at: event.location)
      try add(target, as: nil)
    case .sequenceStart, .mappingStart:
      if let anchor: String = event.anchor { anchors[anchor] = nil }
      open.append(OpenCollection(start: event, nodesBefore: nodes, bytesBefore: bytes))
      try count(nodes: 1, bytes: 0, height: 0, at: event.location)
    case .collectionEnd:
      let closed: OpenCollection = open.removeLast()
      var content: YAMLNode.Content = .sequence(closed.members)
      if case .mappingStart = closed.start.kind { content = .mapping(try pair(closed.members)) }
      try add(
        Measured(
          node: node(content, at: closed.start), nodes: nodes - closed.nodesBefore,
          bytes: bytes - closed.bytesBefore, height: closed.height), as: closed.start.anchor)
    }
  }

  private func node(_ content: YAMLNode.Content, at event: YAMLEvent) -> YAMLNode {
    YAMLNode(content: content, location: event.location, source: source)
  }

  private func anchored(_ name: String, at place: SourceLocation) throws(DocumentError) -> Measured
  {
    if let target: Measured = anchors[name] { return target }
    throw DocumentError(
      open.contains { $0.start.anchor == name }
        ? "the alias \(name.cited) is inside its own anchor"
        : unknownMessage("anchor", name, among: anchors.keys.sorted()), at: place)
  }

  private mutating func count(
    nodes added: Int, bytes addedBytes: Int, height: Int, at place: SourceLocation
  ) throws(DocumentError) {
    nodes += added
    bytes += addedBytes
    guard open.count + height <= DocumentLimits.nesting else {
      throw DocumentError("the file nests more than \(DocumentLimits.nesting) deep", at: place)
    }
    guard nodes <= DocumentLimits.nodes, bytes <= DocumentLimits.expandedBytes else {
      throw DocumentError(
        "with its aliases written out, the file is over the limit of \(DocumentLimits.nodes) "
          + "values or \(DocumentLimits.expandedBytes >> 20) MB", at: place)
    }
  }

  private mutating func add(_ measured: Measured, as anchor: String?) throws(DocumentError) {
    if let anchor: String = anchor { anchors[anchor] = measured }
    if let last: Int = open.indices.last {
      open[last].members.append(measured.node)
      open[last].height = max(open[last].height, measured.height + 1)
    } else if !measured.node.isBlank {
      // A stray `---` starts a document with nothing in it, which hides nothing.
      guard root == nil else {
        throw DocumentError(
          "a second YAML document starts here; a file holds one",
          at: documentStart ?? measured.node.location)
      }
      root = measured.node
    }
  }

  /// Keys and values, in turn, as entries. Merged entries stand where `<<` does, and lose to the
  /// mapping's own.
  private func pair(_ members: [YAMLNode]) throws(DocumentError) -> [YAMLNode.Entry] {
    var written: [(entry: YAMLNode.Entry, isMerge: Bool)] = []
    var lines: [String: Int] = [:]
    for index in stride(from: 0, to: members.count, by: 2) {
      let key: YAMLNode = members[index]
      guard case .scalar(let name, let isPlain) = key.content else { throw key.mismatch("a key") }
      if isPlain, name.unicodeScalars.first?.isSpace == true {
        throw key.error("this line is indented with a special space; use ordinary spaces")
      }
      if let line: Int = lines.updateValue(key.location.line, forKey: name) {
        throw key.error("duplicate key \(name.cited); it is first on line \(line)")
      }
      let entry: YAMLNode.Entry = YAMLNode.Entry(
        key: name, keyLocation: key.location, value: members[index + 1])
      written.append((entry, isPlain && name == "<<"))
    }
    var entries: [YAMLNode.Entry] = []
    for (entry, isMerge) in written {
      guard isMerge else {
        entries.append(entry)
        continue
      }
      for merged in try entry.value.list(of: "a mapping to merge") {
        for inherited in try merged.entries("a mapping to merge") where lines[inherited.key] == nil
        {
          lines[inherited.key] = inherited.keyLocation.line
          entries.append(inherited)
        }
      }
    }
    return entries
  }
}
