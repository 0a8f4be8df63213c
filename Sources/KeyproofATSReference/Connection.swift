import KeyproofCore
import KeyproofLanguage

package enum TLSVersion: Int, CaseIterable, Comparable, Hashable, Sendable, CustomStringConvertible
{
  case tls10
  case tls11
  case tls12
  case tls13

  /// Reads `1.2`, `TLS 1.2` or `TLSv1.2`.
  package init(parsing text: String) throws(ParseError) {
    let number: Substring = text.trimmed.lowercased().drop { "tlsv ".contains($0) }
    guard let version: TLSVersion = Self.allCases.first(where: { "\($0)" == number }) else {
      throw ParseError(message: "\(text.cited) is not a TLS version; write 1.0, 1.1, 1.2 or 1.3")
    }
    self = version
  }

  package var description: String { "1.\(rawValue)" }

  package static func < (left: TLSVersion, right: TLSVersion) -> Bool {
    left.rawValue < right.rawValue
  }
}

/// How a URL is loaded, and the best that its server offers.
package struct Connection: Hashable, Sendable {
  package enum Load: String, CaseIterable, Hashable, Sendable {
    /// URLSession, and whatever else is neither of the other two.
    case app
    case web
    case media
  }

  /// All that a real server can offer, the weakest first. TLS 1.3 always has forward secrecy.
  package static let all: [Connection] =
    Load.allCases.map { Connection(load: $0, tls: nil) }
    + [true, false].flatMap { secrecy in
      TLSVersion.allCases.filter { secrecy || $0 != .tls13 }.flatMap { version in
        Load.allCases.map { Connection(load: $0, tls: version, hasForwardSecrecy: secrecy) }
      }
    }

  package let load: Load
  /// Nil for cleartext.
  package let tls: TLSVersion?
  package let hasForwardSecrecy: Bool

  package init(load: Load = .app, tls: TLSVersion?, hasForwardSecrecy: Bool = true) {
    self.load = load
    self.tls = tls
    self.hasForwardSecrecy = hasForwardSecrecy && tls != nil
  }
}

/// One attempt to load from a host.
package struct LoadRequest: Hashable, Sendable, CustomStringConvertible {
  /// Longer than any real name, since a counterexample may add labels to one.
  private static let longestHost: Int = 2_000

  package var host: WebHost
  package var connection: Connection

  package init(host: WebHost, connection: Connection) {
    self.host = host
    self.connection = connection
  }

  /// Without `tls`, the server offers the newest version that it can. Cleartext has neither.
  package init(
    url: String, tls: TLSVersion? = nil, hasForwardSecrecy: Bool = true,
    load: Connection.Load = .app
  ) throws(ParseError) {
    let text: String = url.trimmed
    let scheme: Substring = text.prefix { $0 != ":" }
    let rest: Substring = text.dropFirst(scheme.count)
    guard rest.hasPrefix("://") else {
      throw ParseError(message: "\(url.cited) is not a URL; write one like https://example.com/")
    }
    guard ["http", "https", "ws", "wss"].contains(scheme.lowercased()) else {
      throw ParseError(
        message: "the scheme of \(url.cited) must be http, https, ws or wss; no other is modelled")
    }
    let authority: String = String(
      rest.unicodeScalars.dropFirst(3).prefix { !"/?#".unicodeScalars.contains($0) })
    host = try Self.host(in: authority, of: url)
    let isEncrypted: Bool = ["https", "wss"].contains(scheme.lowercased())
    connection = Connection(
      load: load, tls: isEncrypted ? tls ?? (hasForwardSecrecy ? .tls13 : .tls12) : nil,
      hasForwardSecrecy: hasForwardSecrecy)
  }

  private static func host(in authority: String, of url: String) throws(ParseError) -> WebHost {
    // Parsers differ on where the host starts after either of these.
    let parts: [String] = authority.unicodeScalars.split(
      separator: "@", omittingEmptySubsequences: false
    ).map { String($0) }
    guard !authority.unicodeScalars.contains("\\"), parts.count <= 2, var host: String = parts.last
    else {
      throw ParseError(message: "\(url.cited) has a backslash or a second '@' before its path")
    }
    guard host.hasPrefix("[") || host.count(where: { $0 == ":" }) < 2 else {
      throw ParseError(message: "\(url.cited) has two colons in its host; put IPv6 in brackets")
    }
    guard host.hasPrefix("[") == host.contains("]") else {
      throw ParseError(message: "\(url.cited) has an unmatched bracket in its host")
    }
    if !host.hasSuffix("]"), let colon: String.Index = host.lastIndex(of: ":") {
      let port: Substring = host[colon...].dropFirst()
      guard port.isEmpty || (port.isDecimal && UInt16(port) != nil) else {
        throw ParseError(message: "the port of \(url.cited) is not a number from 0 to 65535")
      }
      host = String(host[..<colon])
    }
    guard !host.isEmpty else { throw ParseError(message: "\(url.cited) has no host") }
    return try WebHost(parsing: host, longest: longestHost)
  }

  package var url: String { "\(connection.tls == nil ? "http" : "https")://\(host)/" }

  package var description: String {
    let security: String =
      connection.tls.map {
        " over TLS \($0)" + (connection.hasForwardSecrecy ? "" : " without forward secrecy")
      } ?? ""
    switch connection.load {
    case .app: return url + security
    case .web: return url + security + " in a web view"
    case .media: return url + security + " as media"
    }
  }
}
