import Foundation

package struct IPAddress: Hashable, Sendable, CustomStringConvertible {
  package var isVersion6: Bool
  package var value: UInt128

  package init(isVersion6: Bool, value: UInt128) {
    self.isVersion6 = isVersion6
    self.value = value
  }

  /// Reads four decimal numbers, or an IPv6 address without brackets.
  package init?(_ text: String) {
    isVersion6 = text.utf8.contains(UInt8(ascii: ":"))
    var bytes: [UInt8] = Array(repeating: 0, count: isVersion6 ? 16 : 4)
    guard
      text.unicodeScalars.allSatisfy({ "0123456789abcdefABCDEF.:".unicodeScalars.contains($0) }),
      inet_pton(isVersion6 ? AF_INET6 : AF_INET, text, &bytes) == 1
    else { return nil }
    value = bytes.reduce(0) { $0 << 8 | UInt128($1) }
  }

  package var width: Int { isVersion6 ? 128 : 32 }

  package var description: String {
    let bytes: [UInt8] = (0..<width / 8).reversed().map {
      UInt8(truncatingIfNeeded: value >> (8 * $0))
    }
    var text: [CChar] = Array(repeating: 0, count: Int(INET6_ADDRSTRLEN))
    inet_ntop(isVersion6 ? AF_INET6 : AF_INET, bytes, &text, socklen_t(INET6_ADDRSTRLEN))
    return String(decoding: text.prefix { $0 != 0 }.map { UInt8($0) }, as: UTF8.self)
  }
}

/// The addresses that share their first bits.
package struct AddressRange: Hashable, Sendable, CustomStringConvertible {
  /// Loopback, link-local and private networks.
  package static let local: [AddressRange] = [
    "192.168/16", "10/8", "172.16/12", "127/8", "169.254/16", "::1/128", "fe80::/10", "fc00::/7",
  ].compactMap { AddressRange($0) }

  package let first: IPAddress
  package let prefix: Int

  package init(around address: IPAddress, prefix: Int) {
    let free: Int = address.width - prefix
    first = IPAddress(isVersion6: address.isVersion6, value: (address.value >> free) << free)
    self.prefix = prefix
  }

  package init(only address: IPAddress) { self.init(around: address, prefix: address.width) }

  /// Reads CIDR notation. As on iOS, trailing zero groups may be left out, and a length that
  /// starts with 0 is octal. `ListedRange` says which of these an Info.plist may hold.
  package init?(_ text: String) {
    let parts: [Substring] = text.split(separator: "/", omittingEmptySubsequences: false)
    guard parts.count == 2, !parts[0].isEmpty, parts[1].isDecimal else { return nil }
    let network: String = String(parts[0])
    let dots: Int = network.count { $0 == "." }
    let padded: String =
      dots > 0 || parts[0].isDecimal
      ? network + String(repeating: ".0", count: max(3 - dots, 0)) : network + "::"
    let length: Int? =
      parts[1].first == "0" ? Int(parts[1].prefix { $0 < "8" }, radix: 8) : Int(parts[1])
    guard let address: IPAddress = IPAddress(network) ?? IPAddress(padded), let length: Int,
      length <= address.width, !(address.isVersion6 && dots > 0)
    else { return nil }
    self.init(around: address, prefix: length)
  }

  package var last: UInt128 { first.value | ~(UInt128.max << (first.width - prefix)) }

  package var description: String {
    guard first.isVersion6, "\(first)".contains(".") else { return "\(first)/\(prefix)" }
    // A range may not use the dotted form of an IPv6 address.
    let groups: [String] = (0..<8).reversed().map {
      String(UInt16(truncatingIfNeeded: first.value >> (16 * $0)), radix: 16)
    }
    return "\(groups.joined(separator: ":"))/\(prefix)"
  }

  package func contains(_ address: IPAddress) -> Bool {
    address.isVersion6 == first.isVersion6 && first.value <= address.value && address.value <= last
  }
}

extension Substring {
  var isDecimal: Bool { !isEmpty && utf8.allSatisfy { (0x30...0x39).contains($0) } }
}
