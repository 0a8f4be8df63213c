import KeyproofATSReference
import KeyproofProver

/// Any host at all, in Booleans: the bits of an address, or the labels of a name from the right.
///
/// A label is a number that says "none", "one that no pattern has at this depth", or which it is.
/// This owes nothing to `HostClasses`, so agreement of the engines checks the classes too.
struct HostTerms {
  private static let absent: Int = 0
  private static let stranger: Int = 1
  private static let firstKnown: Int = 2

  let isAddress: Term
  private let isVersion6: Term
  /// Highest first. IPv4 uses the first 32.
  private let bits: [Term]
  private let labels: [Number]
  private let alphabets: [[String]]

  init(knowing patterns: [HostPattern], in circuit: Circuit) {
    var seen: [Set<String>] = []
    for pattern: HostPattern in patterns + [.name("local"), .name("local.")] {
      switch pattern {
      case .name(let name), .subdomains(let name):
        for (depth, label) in Self.labels(of: name).enumerated() {
          if depth == seen.count { seen.append([]) }
          seen[depth].insert(label)
        }
      default: break
      }
    }
    // One label more than any pattern has stands for all deeper ones.
    alphabets = seen.map { $0.sorted() } + [[]]
    labels = alphabets.map { alphabet in
      let width: Int = Int.bitWidth - (alphabet.count + Self.stranger).leadingZeroBitCount
      return Number(bits: (0..<width).map { _ in circuit.variable("label") })
    }
    isAddress = circuit.variable("is-address")
    isVersion6 = circuit.variable("is-ipv6")
    bits = (0..<128).map { _ in circuit.variable("address") }
  }

  /// From the right. A final dot is an empty first label.
  static func labels(of name: String) -> [String] {
    name.split(separator: ".", omittingEmptySubsequences: false).reversed().map(String.init)
  }

  var variables: [Term] { [isAddress, isVersion6] + bits + labels.flatMap(\.bits) }

  var isWellFormed: Term {
    let hasNoGap: Term = .all(
      labels.indices.dropFirst().map { has(depth: $0).implies(has(depth: $0 - 1)) })
    return has(depth: 0) && hasNoGap && !isNamed("")
  }

  func isNamed(_ name: String) -> Term {
    ends(with: name) && !has(depth: Self.labels(of: name).count)
  }

  func isBelow(_ name: String) -> Term {
    ends(with: name) && has(depth: Self.labels(of: name).count)
  }

  func isIn(_ range: AddressRange) -> Term {
    let wanted: [Bool] = Self.bits(of: range.first)
    return isAddress && isVersion6.iff(Term(range.first.isVersion6))
      && .all((0..<range.prefix).map { wanted[$0] ? bits[$0] : !bits[$0] })
  }

  func matches(_ pattern: HostPattern) -> Term {
    switch pattern {
    case .everything: true
    case .localNames: (!isAddress && !has(depth: 1)) || isBelow("local") || isBelow("local.")
    case .localAddresses: .any(AddressRange.local.map(isIn))
    case .allAddresses: isAddress
    case .name(let name): isNamed(name)
    case .subdomains(let name): isBelow(name)
    case .range(let range): isIn(range)
    }
  }

  /// The values of `variables` for a host.
  func values(of host: WebHost) -> [Bool] {
    var head: [Bool] = Array(repeating: false, count: 2 + bits.count)
    var codes: [Int] = labels.indices.map { $0 == 0 ? Self.stranger : Self.absent }
    switch host {
    case .address(let address): head = [true, address.isVersion6] + Self.bits(of: address)
    case .name(let name):
      for (depth, label) in zip(labels.indices, Self.labels(of: name)) {
        codes[depth] = code(of: label, at: depth) ?? Self.stranger
      }
    }
    return head
      + zip(labels, codes).flatMap { label, code in
        label.bits.indices.map { code >> $0 & 1 == 1 }
      }
  }

  /// A host that these values of `variables` stand for.
  func host(from values: [Bool]) -> WebHost {
    if values[0] {
      let used: ArraySlice<Bool> = values.dropFirst(2).prefix(values[1] ? 128 : 32)
      return .address(
        IPAddress(isVersion6: values[1], value: used.reduce(0) { $0 << 1 | ($1 ? 1 : 0) }))
    }
    var rest: ArraySlice<Bool> = values.dropFirst(2 + bits.count)
    var words: [String] = []
    for (label, alphabet) in zip(labels, alphabets) {
      let code: Int = rest.prefix(label.bits.count).reversed().reduce(0) { $0 << 1 | ($1 ? 1 : 0) }
      rest = rest.dropFirst(label.bits.count)
      if code == Self.absent { break }
      words.append(
        alphabet.indices.contains(code - Self.firstKnown)
          ? alphabet[code - Self.firstKnown]
          : HostClasses.fresh(words.isEmpty ? "example" : "host", isTaken: alphabet.contains))
    }
    return .name(words.reversed().joined(separator: "."))
  }

  private static func bits(of address: IPAddress) -> [Bool] {
    let aligned: UInt128 = address.value << (128 - address.width)
    return (0..<128).reversed().map { aligned >> $0 & 1 == 1 }
  }

  private func has(depth: Int) -> Term { !labels[depth].equals(Self.absent) }

  private func code(of label: String, at depth: Int) -> Int? {
    alphabets[depth].firstIndex(of: label).map { $0 + Self.firstKnown }
  }

  private func ends(with name: String) -> Term {
    Self.labels(of: name).enumerated().reduce(!isAddress) { term, part in
      guard let code: Int = code(of: part.element, at: part.offset) else {
        preconditionFailure("'\(name)' was not among the patterns")
      }
      return term && labels[part.offset].equals(code)
    }
  }
}
