import KeyproofCore
import KeyproofLanguage

/// The host of a URL, as it is written. What a name resolves to plays no part.
package enum WebHost: Hashable, Sendable, CustomStringConvertible {
  /// In lower case. A final dot makes another name.
  case name(String)
  case address(IPAddress)

  package static let longestName: Int = 253

  package init(parsing text: String, longest: Int = longestName) throws(ParseError) {
    let isBracketed: Bool = text.hasPrefix("[") && text.hasSuffix("]")
    if let address: IPAddress = IPAddress(isBracketed ? String(text.dropFirst().dropLast()) : text),
      address.isVersion6 || !isBracketed
    {
      self = .address(address)
      return
    }
    if let fault: String = Self.fault(ofName: text, longest: longest) {
      throw ParseError(message: "\(text.cited) is not a host: \(fault)")
    }
    self = .name(text.lowercased())
  }

  private static func fault(ofName text: String, longest: Int) -> String? {
    guard text.utf8.count <= longest else { return "it has more than \(longest) characters" }
    guard text.unicodeScalars.allSatisfy(\.isASCII) else {
      return "write an international name in its xn-- form"
    }
    if let stray: Character = text.first(where: {
      !$0.isLetter && !$0.isNumber && !"-_.".contains($0)
    }) {
      return "a name cannot contain \(String(stray).cited)"
    }
    let labels: [Substring] = text.split(separator: ".", omittingEmptySubsequences: false)
    guard !labels[0].isEmpty, !labels.dropLast().contains("") else { return "a label is empty" }
    guard let last: Substring = labels.last, last.isDecimal || last.lowercased().hasPrefix("0x")
    else { return nil }
    return "write an IPv4 address as four decimal numbers from 0 to 255"
  }

  package var description: String {
    switch self {
    case .name(let name): name
    case .address(let address): address.isVersion6 ? "[\(address)]" : "\(address)"
    }
  }
}

/// Some hosts, as a promise names them.
package enum HostPattern: Hashable, Sendable, CustomStringConvertible {
  case everything
  /// Names without a dot, and those that end in `.local`.
  case localNames
  case localAddresses
  case allAddresses
  case name(String)
  /// At any depth, but not the name itself.
  case subdomains(of: String)
  case range(AddressRange)

  private static let groups: [HostPattern] = [
    .everything, .localNames, .localAddresses, .allAddresses,
  ]

  package init(_ host: WebHost) {
    switch host {
    case .name(let name): self = .name(name)
    case .address(let address): self = .range(AddressRange(only: address))
    }
  }

  package init(parsing written: String) throws(ParseError) {
    let text: String = written.trimmed
    if let group: HostPattern = Self.groups.first(where: { "\($0)" == text.lowercased() }) {
      self = group
    } else if text.contains(" ") {
      throw ParseError(
        message: unknownMessage("group of hosts", text, among: Self.groups.map(\.description)))
    } else if text.contains("/") {
      guard let range: AddressRange = AddressRange(text) else {
        throw ParseError(
          message:
            "\(text.cited) is not a host or a range; write one like example.com or 10.0.0.0/8")
      }
      self = .range(range)
    } else if text.hasPrefix("*.") {
      guard case .name(let name) = try WebHost(parsing: String(text.dropFirst(2))) else {
        throw ParseError(message: "an address has no subdomains; write a range like 10.0.0.0/8")
      }
      self = .subdomains(of: name)
    } else {
      self.init(try WebHost(parsing: text))
    }
  }

  package var description: String {
    switch self {
    case .everything: "*"
    case .localNames: "local names"
    case .localAddresses: "local addresses"
    case .allAddresses: "all addresses"
    case .name(let name): name
    case .subdomains(let name): "*.\(name)"
    case .range(let range): range.prefix == range.first.width ? "\(range.first)" : "\(range)"
    }
  }

  package func covers(_ host: WebHost) -> Bool {
    switch (self, host) {
    case (.everything, _), (.allAddresses, .address): true
    case (.localNames, .name(let name)):
      !name.utf8.contains(UInt8(ascii: ".")) || name.hasSuffix(".local")
        || name.hasSuffix(".local.")
    case (.localAddresses, .address(let address)):
      AddressRange.local.contains { $0.contains(address) }
    case (.name(let own), .name(let name)): own == name
    case (.subdomains(let parent), .name(let name)): name.hasSuffix(".\(parent)")
    case (.range(let range), .address(let address)): range.contains(address)
    default: false
    }
  }
}

/// The hosts that one of `included` covers and none of `excepted`.
package struct HostSet: Hashable, Sendable {
  package var included: [HostPattern]
  package var excepted: [HostPattern]

  package init(_ included: [HostPattern], except excepted: [HostPattern] = []) {
    self.included = included
    self.excepted = excepted
  }

  package func contains(_ host: WebHost) -> Bool {
    included.contains { $0.covers(host) } && !excepted.contains { $0.covers(host) }
  }
}
