/// What an Info.plist says under `NSAppTransportSecurity`, less all that iOS ignores.
package struct TransportSettings: Hashable, Sendable {
  package enum GlobalKey: String, CaseIterable, Hashable, Sendable {
    case arbitraryLoads = "NSAllowsArbitraryLoads"
    case webContent = "NSAllowsArbitraryLoadsInWebContent"
    case media = "NSAllowsArbitraryLoadsForMedia"
    case localNetworking = "NSAllowsLocalNetworking"
  }

  /// A key that is NO is not the same as one that is absent.
  package var globals: [GlobalKey: Bool]
  /// No two have the same subject.
  package var exceptions: [ExceptionDomain]

  package init(globals: [GlobalKey: Bool] = [:], exceptions: [ExceptionDomain] = []) {
    self.globals = globals
    self.exceptions = exceptions
  }
}

/// One entry of `NSExceptionDomains`.
package struct ExceptionDomain: Hashable, Sendable {
  package enum Subject: Hashable, Sendable, CustomStringConvertible {
    case name(String)
    case address(IPAddress)
    case range(AddressRange)

    package var description: String {
      switch self {
      case .name(let name): name
      case .address(let address): "\(address)"
      case .range(let range): "\(range)"
      }
    }

    package var pattern: HostPattern {
      switch self {
      case .name(let name): .name(name)
      case .address(let address): HostPattern(.address(address))
      case .range(let range): .range(range)
      }
    }
  }

  /// Nil where the key is absent.
  package struct Keys: Hashable, Sendable {
    package var allowsCleartext: Bool?
    package var minimumTLS: TLSVersion?
    package var requiresForwardSecrecy: Bool?

    package init(
      allowsCleartext: Bool? = nil, minimumTLS: TLSVersion? = nil,
      requiresForwardSecrecy: Bool? = nil
    ) {
      self.allowsCleartext = allowsCleartext
      self.minimumTLS = minimumTLS
      self.requiresForwardSecrecy = requiresForwardSecrecy
    }

    var loosenDefaults: Bool {
      allowsCleartext == true || minimumTLS ?? .tls12 < .tls12 || requiresForwardSecrecy == false
    }
  }

  /// What Apple's code can register for its own services. Who asks it to is not published.
  package static let builtIn: [ExceptionDomain] = [
    ("apple.com", TLSVersion.tls12), ("setup.icloud.com", .tls12), ("apple-mapkit.com", .tls10),
    ("geo.apple.com", .tls10), ("gs.apple.com", .tls10), ("ls.apple.com", .tls10),
    ("is.autonavi.com", .tls10),
  ].map { name, minimum in
    ExceptionDomain(
      .name(name), includesSubdomains: true,
      keys: Keys(allowsCleartext: true, minimumTLS: minimum, requiresForwardSecrecy: false))
  }

  package var subject: Subject
  package var includesSubdomains: Bool
  /// Spelled `NSException...`.
  package var keys: Keys
  /// Spelled `NSThirdPartyException...` or `NSTemporaryException...`.
  package var oldKeys: Keys

  package init(
    _ subject: Subject, includesSubdomains: Bool = false, keys: Keys = Keys(),
    oldKeys: Keys = Keys()
  ) {
    self.subject = subject
    self.includesSubdomains = includesSubdomains
    self.keys = keys
    self.oldKeys = oldKeys
  }
}
