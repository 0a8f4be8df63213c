import KeyproofCore
import KeyproofLanguage

/// A value in a YAML or JSON file, with its place. Aliases and merge keys are already resolved.
///
/// Scalars stay text: only the reader that asks for a Boolean or a null gives a word that meaning.
package struct YAMLNode: Sendable {
  package enum Content: Sendable {
    case scalar(String, isPlain: Bool)
    case sequence([YAMLNode])
    case mapping([Entry])
  }

  package struct Entry: Sendable {
    package let key: String
    package let keyLocation: SourceLocation
    package let value: YAMLNode
  }

  package let content: Content
  package let location: SourceLocation
  let source: YAMLSource

  package static func load(path: String) throws(DocumentError) -> YAMLNode {
    try parse(TextDecoding.text(of: InputFile.bytes(at: path), file: path), file: path)
  }

  package static func parse(_ text: String, file: String) throws(DocumentError) -> YAMLNode {
    guard text.utf8.count <= DocumentLimits.fileBytes else {
      throw .tooLarge(file, limit: DocumentLimits.fileBytes)
    }
    var source: YAMLSource = YAMLSource(text, file: file)
    if source.scalars.first(where: { !$0.isSpace }) == "{", source.scalars.contains("\\") {
      source = YAMLSource(source.withSurrogatesJoined, file: file)
    }
    return try YAMLComposer.document(in: source)
  }

  /// Nothing at all is written.
  package var isBlank: Bool {
    if case .scalar("", isPlain: true) = content { true } else { false }
  }

  package var isNull: Bool {
    guard case .scalar(let text, isPlain: true) = content else { return false }
    return ["", "~", "null", "Null", "NULL"].contains(text)
  }

  package func error(_ message: String) -> DocumentError { DocumentError(message, at: location) }

  /// "expected `wanted`, found" whatever is here.
  package func mismatch(_ wanted: String) -> DocumentError {
    let found: String =
      switch content {
      case .scalar(let text, _): text.isEmpty ? "nothing" : text.cited
      case .sequence: "a list"
      case .mapping: "a mapping"
      }
    return error("expected \(wanted), found \(found)")
  }

  /// The scalar as written, which may be `no`, `null` or `11.30`, but not nothing.
  package func text(_ wanted: String) throws(DocumentError) -> String {
    guard case .scalar(let text, _) = content, !isBlank else { throw mismatch(wanted) }
    return text
  }

  package func boolean() throws(DocumentError) -> Bool {
    switch try text("true or false").lowercased() {
    case "true", "yes", "on": return true
    case "false", "no", "off": return false
    default: throw mismatch("true or false")
    }
  }

  /// The one of `options` whose name is written here, in any letter case.
  package func choice<Value>(
    _ noun: String, among options: [Value], by name: (Value) -> String
  ) throws(DocumentError) -> Value {
    let names: [String] = options.map(name)
    let word: String = try text(alternatives(names))
    guard let index: Int = names.firstIndex(where: { $0.lowercased() == word.lowercased() }) else {
      throw error(unknownMessage(noun, word, among: names))
    }
    return options[index]
  }

  /// The members of a list. A single value stands for a list of one.
  package func list(of wanted: String) throws(DocumentError) -> [YAMLNode] {
    if case .sequence(let members) = content { return members }
    guard !isBlank else { throw mismatch(wanted) }
    return [self]
  }

  /// The entries of a mapping whose keys are the user's own names. A null is an empty mapping.
  package func entries(_ wanted: String) throws(DocumentError) -> [Entry] {
    if case .mapping(let entries) = content { return entries }
    guard isNull else { throw mismatch(wanted) }
    return []
  }

  /// The scalar read by a parser, whose error is moved to its place in the file.
  package func parsed<Value>(
    _ wanted: String, by parse: (String) throws(ParseError) -> Value
  ) throws(DocumentError) -> Value {
    let text: String = try text(wanted)
    do {
      return try parse(text)
    } catch {
      let start: Int = text.prefix(error.offset).unicodeScalars.count
      throw DocumentError(error.message, at: location(afterScalars: start))
    }
  }

  /// The place in the file of a position in this scalar's text.
  package func location(afterScalars count: Int) -> SourceLocation {
    guard case .scalar(let text, _) = content else { return location }
    return source.location(
      inScalarAt: location, visible: text.unicodeScalars.prefix(count).count { !$0.isSpace },
      isEnd: text.unicodeScalars.dropFirst(count).allSatisfy(\.isSpace))
  }
}
