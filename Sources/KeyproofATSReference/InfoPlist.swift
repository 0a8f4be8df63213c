import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage

/// An app's Info.plist, read for App Transport Security.
package struct InfoPlist: Hashable, Sendable {
  package static let topKey: String = "NSAppTransportSecurity"
  package static let mostExceptions: Int = 1_000

  static let domainsKey: String = "NSExceptionDomains"
  static let subdomainsKey: String = "NSIncludesSubdomains"
  static let cleartextKey: String = "ExceptionAllowsInsecureHTTPLoads"
  static let minimumKey: String = "ExceptionMinimumTLSVersion"
  static let secrecyKey: String = "ExceptionRequiresForwardSecrecy"

  private static let oldPrefixes: [String] = [
    "NSThirdParty", "NSTemporary", "NSTemporaryThirdParty",
  ]
  private static let globalKeys: [String] =
    TransportSettings.GlobalKey.allCases.map(\.rawValue) + [domainsKey]
  private static let entryKeys: [String] =
    [subdomainsKey]
    + (["NS"] + oldPrefixes).flatMap { [$0 + cleartextKey, $0 + minimumKey, $0 + secrecyKey] }
  /// They can only refuse more, on grounds that the model does not have.
  private static let unmodelledKeys: [String] = [
    "NSPinnedDomains", "NSRequiresCertificateTransparency", "NSRequiresNIAPTLSPackageVersion",
    "NSExceptionRequiresNIAPTLSPackageVersion",
  ]

  package let file: String
  package var settings: TransportSettings = TransportSettings()
  /// What iOS would ignore, and what is not yet expanded.
  package private(set) var remarks: [String] = []
  /// Why the app may run with other settings than these; nil if it cannot.
  package private(set) var doubt: String?
  /// The same, for some hosts only.
  package private(set) var entryDoubts: [EntryDoubt] = []

  /// The remarks, as lines for standard error.
  package var warnings: [String] { remarks.map { "\(file.printable): warning: \($0)" } }

  package init(path: String) throws(DocumentError) {
    try self.init(PlistReader.infoPlist.dictionary(at: path), file: path)
  }

  package init(_ top: [String: PlistValue], file: String) throws(DocumentError) {
    self.file = file
    for key: String in top.keys.sorted() where key != Self.topKey {
      if key.hasPrefix("\(Self.topKey)~") || key.hasPrefix("\(Self.topKey)-") {
        warn([key], "is for one kind of device, and keyproof does not read it")
        doubt = "\(key.cited) may replace the settings on some devices"
      } else if (Self.globalKeys + Self.entryKeys).contains(key) {
        warn([key], "is ignored outside \(Self.topKey)")
      } else if key.count > 16, nearest(to: key, among: [Self.topKey]) != nil {
        warn([key], "is ignored; did you mean '\(Self.topKey)'?")
      }
    }
    // To have no such key is the safest setting, so it is a fault only in what may be another file.
    let isInfoPlist: Bool =
      top.isEmpty
      ? file.hasSuffix(".plist")
      : top.keys.contains { ["CFBundle", "UI", "NS"].contains(where: $0.hasPrefix) }
    if top[Self.topKey] == nil, !isInfoPlist {
      remarks.append(
        "the file has no \(Self.topKey) key, so iOS's defaults are what is checked; make sure that "
          + "it is the app's Info.plist")
    }
    guard let section: [String: PlistValue] = dictionary(top[Self.topKey], at: [Self.topKey]) else {
      return
    }
    reportStrangers(in: section, at: [], known: Self.globalKeys)
    for key: TransportSettings.GlobalKey in TransportSettings.GlobalKey.allCases {
      settings.globals[key] = boolean(section[key.rawValue], at: [key.rawValue])
    }
    if settings.globals[.arbitraryLoads] == true, settings.globals.count > 1 {
      warn(
        ["NSAllowsArbitraryLoads"], "is ignored from iOS 10, since another global key is present")
    }
    let domains: [String: PlistValue] =
      dictionary(section[Self.domainsKey], at: [Self.domainsKey]) ?? [:]
    guard domains.count <= Self.mostExceptions else {
      throw DocumentError(
        "there are more than \(Self.mostExceptions) exception domains", file: file)
    }
    for key: String in domains.keys.sorted() { try readException(key, domains[key]) }
    doubtRanges(beside: domains)
    doubtFinalDots(under: domains[""])
  }

  private mutating func doubtRanges(beside domains: [String: PlistValue]) {
    let ranges: [HostPattern] = settings.exceptions.compactMap {
      if case .range(let range) = $0.subject { .range(range) } else { nil }
    }
    guard !ranges.isEmpty else { return }
    for key: String in domains.keys.sorted() where ListedRange.lacksLength(key) {
      guard case .dictionary? = domains[key] else { continue }
      warn([Self.domainsKey, key], "has no length, which may make iOS drop the other ranges too")
      entryDoubts.append(
        EntryDoubt(
          hosts: ranges, reason: "\(key.cited) may make iOS drop the other ranges",
          advice: "Give it a length, or remove the slash."))
    }
  }

  /// iOS looks for a parent after each dot, so the parent of `example.` is the empty name.
  private mutating func doubtFinalDots(under emptyName: PlistValue?) {
    guard case .dictionary(let fields)? = emptyName,
      [.boolean(true), .number(1)].contains(fields[Self.subdomainsKey])
    else { return }
    entryDoubts.append(
      EntryDoubt(
        hosts: [.subdomains(of: "")],
        reason: "the entry with no name may cover every name that ends in a dot",
        advice: "Remove that entry."))
  }

  private mutating func readException(_ key: String, _ value: PlistValue?) throws(DocumentError) {
    let place: [String] = [Self.domainsKey, key]
    guard let subject: ExceptionDomain.Subject = subject(named: key, at: place),
      let fields: [String: PlistValue] = dictionary(value, at: place)
    else { return }
    reportStrangers(in: fields, at: place, known: Self.entryKeys)
    var entry: ExceptionDomain = ExceptionDomain(subject, keys: keys("NS", in: fields, at: place))
    let subdomains: Bool? = boolean(fields[Self.subdomainsKey], at: place + [Self.subdomainsKey])
    if case .name = subject {
      entry.includesSubdomains = subdomains ?? false
    } else if subdomains == true {
      warn(place + [Self.subdomainsKey], "is ignored for an address")
    }
    let old: [ExceptionDomain.Keys] = Self.oldPrefixes.map { keys($0, in: fields, at: place) }
    entry.oldKeys = ExceptionDomain.Keys(
      allowsCleartext: try only(old.compactMap(\.allowsCleartext), Self.cleartextKey, at: place),
      minimumTLS: try only(old.compactMap(\.minimumTLS), Self.minimumKey, at: place),
      requiresForwardSecrecy: try only(
        old.compactMap(\.requiresForwardSecrecy), Self.secrecyKey, at: place))
    if entry.oldKeys != ExceptionDomain.Keys() {
      warn(place, "has keys in a spelling that Apple has withdrawn; start them with 'NSException'")
    }
    if case .address(let address) = subject, "\(address)" != key,
      !keeps(entry, for: address, spelledOtherwiseAt: place)
    {
      return
    }
    guard let twin: ExceptionDomain = settings.exceptions.first(where: { $0.subject == subject })
    else { return settings.exceptions.append(entry) }
    guard twin == entry else {
      throw DocumentError(
        "\(Self.path(place)) and another entry both mean \(subject), with different settings; remove one",
        file: file)
    }
  }

  /// iOS compares an address with the URL as text, and keyproof by value. The usual spelling gets
  /// past such an entry, so it protects nothing; but what it allows, some URL may get.
  private mutating func keeps(
    _ entry: ExceptionDomain, for address: IPAddress, spelledOtherwiseAt place: [String]
  ) -> Bool {
    let cause: String = "matches on iOS only a URL that spells it so"
    guard entry.keys.loosenDefaults || entry.oldKeys.loosenDefaults else {
      warn(place, "is left out, since it \(cause); write \(address)")
      return false
    }
    warn(place, "\(cause); keyproof reads it as \(address), so write that")
    entryDoubts.append(
      EntryDoubt(
        hosts: [entry.subject.pattern], reason: "\(Self.path(place)) \(cause)",
        advice: "Write \(address)."))
    return true
  }

  private mutating func subject(named key: String, at place: [String]) -> ExceptionDomain.Subject? {
    if reportsVariable(key, at: place) { return nil }
    if let listed: ListedRange = ListedRange(key) {
      guard listed.fits else {
        warn(place, "is ignored, \(listed.adviceOnLength)")
        return nil
      }
      if listed.isOctal {
        warn(
          place, "means \(listed.range), since a length that starts with 0 is octal; remove the 0")
      }
      return .range(listed.range)
    }
    if let address: IPAddress = IPAddress(key.withoutLeadingZeros) { return .address(address) }
    var advice: String = "write a name without scheme, port or path, an address, or a range"
    if case .name(let name)? = try? WebHost(parsing: key) {
      if name == key { return .name(name) }
      advice = "write it in lower case"
    } else if key.contains("*") {
      advice = "write the name without '*', and set \(Self.subdomainsKey)"
    } else if !key.unicodeScalars.allSatisfy(\.isASCII) {
      advice = "write an international name in its xn-- form"
    }
    warn(place, "is ignored, since it matches no host; \(advice)")
    return nil
  }

  private mutating func keys(_ prefix: String, in fields: [String: PlistValue], at place: [String])
    -> ExceptionDomain.Keys
  {
    let (cleartext, minimum, secrecy): (String, String, String) = (
      prefix + Self.cleartextKey, prefix + Self.minimumKey, prefix + Self.secrecyKey
    )
    return ExceptionDomain.Keys(
      allowsCleartext: boolean(fields[cleartext], at: place + [cleartext]),
      minimumTLS: version(fields[minimum], at: place + [minimum]),
      requiresForwardSecrecy: boolean(fields[secrecy], at: place + [secrecy]))
  }

  private func only<Value: Hashable>(_ values: [Value], _ key: String, at place: [String])
    throws(DocumentError) -> Value?
  {
    guard Set(values).count > 1 else { return values.first }
    throw DocumentError(
      "\(Self.path(place)) has old spellings of NS\(key) that disagree; keep one", file: file)
  }

  /// iOS takes any number for a Boolean, and only 1 for YES.
  private mutating func boolean(_ value: PlistValue?, at place: [String]) -> Bool? {
    switch value {
    case nil: return nil
    case .boolean(let flag): return flag
    case .number(let number):
      if number != 0 && number != 1 { warn(place, "counts as NO; write <true/> or <false/>") }
      return number == 1
    case .text(let text) where Self.hasVariable(text):
      // Expansion leaves it a string, so there is no doubt of what iOS will do.
      warn(
        place,
        "has the unexpanded variable \(text.cited), and is ignored even once expanded, since it is a string"
      )
    default: warn(place, "is ignored, since it is not a Boolean; write <true/> or <false/>")
    }
    return nil
  }

  private mutating func version(_ value: PlistValue?, at place: [String]) -> TLSVersion? {
    guard let value: PlistValue else { return nil }
    if case .text(let text) = value, reportsVariable(text, at: place) { return nil }
    let version: TLSVersion? = TLSVersion.allCases.first { value == .text("TLSv\($0)") }
    if version == nil { warn(place, "is ignored; write TLSv1.0, TLSv1.1, TLSv1.2 or TLSv1.3") }
    return version
  }

  private mutating func dictionary(_ value: PlistValue?, at place: [String]) -> [String:
    PlistValue]?
  {
    if case .dictionary(let entries) = value { return entries }
    if case .text(let text) = value, reportsVariable(text, at: place) { return nil }
    if value != nil { warn(place, "is ignored, since it is not a dictionary") }
    return nil
  }

  private mutating func reportStrangers(
    in fields: [String: PlistValue], at place: [String], known: [String]
  ) {
    for key: String in fields.keys.sorted() where !known.contains(key) {
      if reportsVariable(key, at: place + [key]) { continue }
      let remark: String =
        if Self.unmodelledKeys.contains(key) {
          "is not modelled, and may refuse a connection that keyproof allows"
        } else if Self.entryKeys.contains(key) {
          "is ignored outside an exception domain"
        } else if Self.globalKeys.contains(key) {
          "is ignored inside an exception domain"
        } else {
          "is ignored, since iOS has no such key"
            + (nearest(to: key, among: known).map { "; did you mean '\($0)'?" } ?? "")
        }
      warn(place + [key], remark)
    }
  }

  private static func hasVariable(_ text: String) -> Bool {
    text.utf8.contains(UInt8(ascii: "$"))
  }

  private mutating func reportsVariable(_ text: String, at place: [String]) -> Bool {
    guard Self.hasVariable(text) else { return false }
    warn(
      place,
      "is left out, since \(text.cited) has an unexpanded variable; check the built app's Info.plist"
    )
    doubt = doubt ?? "\(text.cited) has an unexpanded variable"
    return true
  }

  private mutating func warn(_ place: [String], _ remark: String) {
    remarks.append("\(Self.path(place)) \(remark)")
  }

  private static func path(_ place: [String]) -> String {
    place.map { String($0.prefix(WebHost.longestName)).printable }.joined(separator: " > ")
  }
}
