/// Cuts all hosts into classes that no pattern tells apart, and names one host of each.
package enum HostClasses {
  /// A name is one that a pattern mentions, or has a nearest ancestor among those, or has none.
  /// Ranges nest or are apart, so an address is told by the smallest range that holds it.
  package static func representatives(cutBy patterns: [HostPattern]) -> [WebHost] {
    var names: [String] = []
    var ranges: [AddressRange] = []
    for pattern: HostPattern in patterns {
      switch pattern {
      case .name(let name), .subdomains(let name): names.append(name)
      case .range(let range): ranges.append(range)
      case .everything, .localNames, .localAddresses, .allAddresses: break
      }
    }
    return representatives(ofNames: names).map(WebHost.name)
      + representatives(ofRanges: ranges).map(WebHost.address)
  }

  /// `stem`, with a number after it if that is what it takes.
  package static func fresh(_ stem: String, isTaken: (String) -> Bool) -> String {
    var (label, number): (String, Int) = (stem, 1)
    while isTaken(label) {
      number += 1
      label = "\(stem)\(number)"
    }
    return label
  }

  private static func representatives(ofNames mentioned: [String]) -> [String] {
    let names: [String] = distinct(mentioned + ["local", "local."])
    let taken: Set<String> = Set(names)
    func child(of name: String) -> String {
      fresh("host") { taken.contains("\($0).\(name)") } + ".\(name)"
    }
    let strangers: [String] = [
      child(of: fresh("example", isTaken: taken.contains)),
      fresh("intranet", isTaken: taken.contains),
    ]
    let own: Set<String> = Set(mentioned)
    return names.filter(own.contains).flatMap { [$0, child(of: $0)] } + strangers
      + names.filter { !own.contains($0) }.flatMap { [child(of: $0), $0] }
  }

  private static func representatives(ofRanges mentioned: [AddressRange]) -> [IPAddress] {
    // Set aside for documentation, so an example names nobody's server.
    let examples: [IPAddress] = ["203.0.113.1", "2001:db8::1"].compactMap { IPAddress($0) }
    let ranges: [AddressRange] = distinct(
      mentioned + examples.map { AddressRange(around: $0, prefix: 0) } + AddressRange.local)
    return ranges.compactMap { range in
      let inner: [AddressRange] = ranges.filter {
        $0.prefix > range.prefix && range.contains($0.first)
      }
      // The lowest address left over, if any is, starts the range or follows an inner one.
      let values: [UInt128] =
        [range.first.value &+ 1, range.first.value] + inner.map { $0.last &+ 1 }
      return (examples + values.map { IPAddress(isVersion6: range.first.isVersion6, value: $0) })
        .first { address in range.contains(address) && !inner.contains { $0.contains(address) } }
    }
  }

  private static func distinct<Value: Hashable>(_ values: [Value]) -> [Value] {
    var seen: Set<Value> = []
    return values.filter { seen.insert($0).inserted }
  }
}
