import CYAML
import KeyproofCore
import KeyproofLanguage

/// One of libyaml's events, copied out of its memory.
struct YAMLEvent {
  enum Kind {
    case documentStart
    case scalar(String, isPlain: Bool)
    case alias(String)
    case sequenceStart
    case mappingStart
    case collectionEnd
  }

  var kind: Kind
  var location: SourceLocation
  var anchor: String?
  var tag: String?

  /// Hands each event of the source to `visit`, until the first error.
  static func forEach(
    in source: YAMLSource, _ visit: (YAMLEvent) throws(DocumentError) -> Void
  ) throws(DocumentError) {
    let text: String = String(String.UnicodeScalarView(source.scalars))
    // libyaml keeps pointers to both, so neither may move.
    let bytes: UnsafeMutableBufferPointer<UInt8> = .allocate(capacity: text.utf8.count + 1)
    let parser: UnsafeMutablePointer<yaml_parser_t> = .allocate(capacity: 1)
    defer {
      yaml_parser_delete(parser)
      parser.deallocate()
      bytes.deallocate()
    }
    _ = bytes.initialize(fromContentsOf: text.utf8)
    guard yaml_parser_initialize(parser) == 1 else {
      throw DocumentError("out of memory", file: source.file)
    }
    yaml_parser_set_input_string(parser, bytes.baseAddress, text.utf8.count)
    while true {
      var raw: yaml_event_t = yaml_event_t()
      guard yaml_parser_parse(parser, &raw) == 1 else {
        throw failure(of: parser.pointee, source: source, text: text)
      }
      defer { yaml_event_delete(&raw) }
      if raw.type == YAML_STREAM_END_EVENT { return }
      if let event: YAMLEvent = YAMLEvent(raw, file: source.file) { try visit(event) }
    }
  }

  private init?(_ raw: yaml_event_t, file: String) {
    func text(_ pointer: UnsafeMutablePointer<UInt8>?) -> String? {
      pointer.map { String(cString: $0) }
    }
    location = SourceLocation(raw.start_mark, file: file)
    switch raw.type {
    case YAML_DOCUMENT_START_EVENT: kind = .documentStart
    case YAML_SEQUENCE_END_EVENT, YAML_MAPPING_END_EVENT: kind = .collectionEnd
    case YAML_ALIAS_EVENT: kind = .alias(text(raw.data.alias.anchor) ?? "")
    case YAML_SEQUENCE_START_EVENT:
      kind = .sequenceStart
      (anchor, tag) = (text(raw.data.sequence_start.anchor), text(raw.data.sequence_start.tag))
    case YAML_MAPPING_START_EVENT:
      kind = .mappingStart
      (anchor, tag) = (text(raw.data.mapping_start.anchor), text(raw.data.mapping_start.tag))
    case YAML_SCALAR_EVENT:
      (anchor, tag) = (text(raw.data.scalar.anchor), text(raw.data.scalar.tag))
      let value: UnsafeBufferPointer<UInt8> = UnsafeBufferPointer(
        start: raw.data.scalar.value, count: raw.data.scalar.length)
      kind = .scalar(
        String(decoding: value, as: UTF8.self),
        isPlain: raw.data.scalar.style == YAML_PLAIN_SCALAR_STYLE && tag != "tag:yaml.org,2002:str")
    default: return nil
    }
  }

  private static func failure(
    of parser: yaml_parser_t, source: YAMLSource, text: String
  ) -> DocumentError {
    let problem: String = parser.problem.map { String(cString: $0) } ?? "out of memory"
    if parser.error == YAML_READER_ERROR {
      let index: Int = text.utf8.prefix(parser.problem_offset).count { $0 & 0xC0 != 0x80 }
      return DocumentError("invalid YAML: \(problem)", at: source.location(of: index))
    }
    let index: Int = source.index(of: SourceLocation(parser.problem_mark, file: source.file))
    if let stray: DocumentError = pastedDebris(near: index, in: source) { return stray }
    var message: String = "invalid YAML: \(problem)"
    if source.at(index) == "\t" {
      message = "invalid YAML: a tab cannot indent; use spaces"
    } else if let context: UnsafePointer<CChar> = parser.context,
      parser.context_mark.line != parser.problem_mark.line
    {
      message += " \(String(cString: context)) that starts on line \(parser.context_mark.line + 1)"
    } else if index > 0 && source.at(index - 1) == "*" {
      message = "invalid YAML: put quotes around text that starts with '*'"
    } else if problem.hasPrefix("mapping values are not allowed") {
      message += "; check the indentation, and quote any text that holds ': '"
    }
    return DocumentError(message, at: source.location(of: index))
  }

  /// What comes along with text copied from a page, on the line of an error or the one before.
  private static func pastedDebris(near index: Int, in source: YAMLSource) -> DocumentError? {
    var place: SourceLocation = source.location(of: index)
    (place.line, place.column) = (max(place.line - 1, 1), 1)
    var startsLine: Bool = true
    for position in source.index(of: place)..<min(index + 1, source.scalars.count) {
      let scalar: Unicode.Scalar = source.scalars[position]
      let cause: String? =
        switch (scalar, source.at(position + 1)) {
        case ("`", "`") where startsLine: "remove this Markdown fence"
        case ("/", "/") where startsLine: "a comment starts with '#', not '//'"
        case (":", let next?) where next.isSpace && !next.isASCII:
          "a special space follows this colon; use an ordinary one"
        default: nil
        }
      if let cause: String = cause {
        return DocumentError("invalid YAML: \(cause)", at: source.location(of: position))
      }
      startsLine = scalar == "\n" || (startsLine && scalar.isSpace)
    }
    return nil
  }
}

extension SourceLocation {
  fileprivate init(_ mark: yaml_mark_t, file: String) {
    self.init(file: file, line: mark.line + 1, column: mark.column + 1)
  }
}
