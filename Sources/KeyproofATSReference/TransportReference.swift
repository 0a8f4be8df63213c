/// App Transport Security as a program: find the demands on a host, then shake hands.
package struct TransportReference: Sendable {
  /// Where the demands on a connection come from.
  package enum Origin: Hashable, Sendable, CustomStringConvertible {
    case releaseWithoutATS
    case exception(ExceptionDomain.Subject)
    case builtIn(String)
    case directConnection
    case global(TransportSettings.GlobalKey)
    case defaults

    package var description: String {
      switch self {
      case .releaseWithoutATS: "the release, which has no App Transport Security"
      case .exception(let subject): "NSExceptionDomains > \(subject)"
      case .builtIn(let name): "the built-in exception for \(name)"
      case .directConnection: "the exemption for direct connections"
      case .global(let key): key.rawValue
      case .defaults: "the defaults"
      }
    }
  }

  package struct Decision: Hashable, Sendable {
    package let isAllowed: Bool
    package let origin: Origin
  }

  private struct Demands {
    static let nothing: Demands = Demands(encryption: false, oldest: .tls10, forwardSecrecy: false)

    var encryption: Bool = true
    var oldest: TLSVersion = .tls12
    var forwardSecrecy: Bool = true

    mutating func override(with keys: ExceptionDomain.Keys) {
      if let allows: Bool = keys.allowsCleartext { encryption = !allows }
      if let minimum: TLSVersion = keys.minimumTLS { oldest = minimum }
      if let requires: Bool = keys.requiresForwardSecrecy { forwardSecrecy = requires }
    }

    func areMet(by connection: Connection) -> Bool {
      guard let version: TLSVersion = connection.tls else { return !encryption }
      if version < oldest { return false }
      return connection.hasForwardSecrecy || !forwardSecrecy
    }
  }

  private typealias Table = [ExceptionDomain.Subject: ExceptionDomain]

  private static let builtIn: Table = table(of: ExceptionDomain.builtIn)

  private let globals: [TransportSettings.GlobalKey: Bool]
  private let exceptions: Table
  /// The lengths of the listed ranges, longest first.
  private let prefixes: [Int]

  package init(_ settings: TransportSettings) {
    globals = settings.globals
    exceptions = Self.table(of: settings.exceptions)
    prefixes = Set(
      settings.exceptions.compactMap {
        if case .range(let range) = $0.subject { range.prefix } else { nil }
      }
    ).sorted(by: >)
  }

  private static func table(of entries: [ExceptionDomain]) -> Table {
    Dictionary(entries.map { ($0.subject, $0) }) { _, last in last }
  }

  package func decide(_ request: LoadRequest, on platform: some TransportPlatform) -> Decision {
    let (demands, origin): (Demands, Origin) = demands(for: request, on: platform)
    return Decision(isAllowed: demands.areMet(by: request.connection), origin: origin)
  }

  private func demands(for request: LoadRequest, on platform: some TransportPlatform)
    -> (Demands, Origin)
  {
    guard platform.isAtLeast(9) else { return (.nothing, .releaseWithoutATS) }
    if let (entry, origin): (ExceptionDomain, Origin) = exception(for: request.host, on: platform) {
      return (demands(of: entry, on: platform), origin)
    }
    var known: [TransportSettings.GlobalKey: Bool] = globals
    if !platform.isAtLeast(10) {
      known = known.filter { $0.key == .arbitraryLoads }
    } else if isDirect(request.host, on: platform) {
      return (
        .nothing, known[.localNetworking] == true ? .global(.localNetworking) : .directConnection
      )
    }
    let own: TransportSettings.GlobalKey? =
      switch request.connection.load {
      case .app: nil
      case .web: .webContent
      case .media: .media
      }
    if let own: TransportSettings.GlobalKey, known[own] == true { return (.nothing, .global(own)) }
    if known == [.arbitraryLoads: true] { return (.nothing, .global(.arbitraryLoads)) }
    return (Demands(), .defaults)
  }

  private func demands(of entry: ExceptionDomain, on platform: some TransportPlatform) -> Demands {
    var layers: [ExceptionDomain.Keys] = [entry.keys]
    if entry.oldKeys != ExceptionDomain.Keys(), !platform.assumes(.oldSpellingsAreIgnored) {
      layers.insert(entry.oldKeys, at: platform.assumes(.oldSpellingWins) ? 1 : 0)
    }
    return layers.reduce(into: Demands()) { $0.override(with: $1) }
  }

  private func exception(for host: WebHost, on platform: some TransportPlatform)
    -> (ExceptionDomain, Origin)?
  {
    switch host {
    case .name(let name):
      var ancestor: String = name
      while true {
        let own: ExceptionDomain? = exceptions[.name(ancestor)]
        if let own: ExceptionDomain, own.includesSubdomains || ancestor == name {
          return (own, .exception(own.subject))
        }
        if own == nil, let entry: ExceptionDomain = Self.builtIn[.name(ancestor)],
          platform.assumes(.builtInExceptionsApply)
        {
          return (entry, .builtIn(ancestor))
        }
        guard let dot: String.Index = ancestor.utf8.firstIndex(of: UInt8(ascii: ".")) else {
          return nil
        }
        ancestor = String(ancestor[ancestor.utf8.index(after: dot)...])
      }
    case .address(let address):
      guard platform.isAtLeast(17) else { return nil }
      var entry: ExceptionDomain? = exceptions[.address(address)]
      for prefix: Int in prefixes where entry == nil && prefix <= address.width {
        entry = exceptions[.range(AddressRange(around: address, prefix: prefix))]
      }
      return entry.map { ($0, .exception($0.subject)) }
    }
  }

  private func isDirect(_ host: WebHost, on platform: some TransportPlatform) -> Bool {
    if case .name = host, !HostPattern.localNames.covers(host) { return false }
    let declared: Bool? = globals[.localNetworking]
    guard platform.isAtLeast(17) else {
      return declared != false || !platform.assumes(.localNetworkingNoBindsBefore17)
    }
    if declared == false { return false }
    if case .name = host { return true }
    guard HostPattern.localAddresses.covers(host) else {
      return platform.assumes(.publicAddressesAreDirect)
    }
    return declared == true || platform.assumes(.localAddressesAreDirect)
  }
}
