/// A range as an Info.plist spells it. Whether iOS reads it depends on the spelling, while a
/// promise may name any range.
struct ListedRange {
  let range: AddressRange
  /// False if the address is too long for the buffer into which iOS copies it.
  let fits: Bool
  /// The length starts with 0, so iOS reads another number than a person does.
  let isOctal: Bool

  /// Follows `cidr_string_to_subnet_and_mask` in SecProtocolConfiguration.m.
  init?(_ text: String) {
    let parts: [Substring] = text.split(separator: "/", omittingEmptySubsequences: false)
    guard parts.count == 2,
      let range: AddressRange = AddressRange("\(parts[0].withoutLeadingZeros)/\(parts[1])")
    else { return nil }
    self.range = range
    isOctal = Int(parts[1]) != range.prefix
    let address: Substring = parts[0]
    let longest: Int = Self.longestAddress(in: range)
    if range.first.isVersion6 {
      let gainsColons: Bool = !address.contains("::") && address.count { $0 == ":" } < 7
      fits = address.count + (gainsColons ? 2 : 0) <= longest
    } else {
      // iOS adds ".0" for each missing group, and those may take one character more.
      let missing: Int = 3 - address.count { $0 == "." }
      fits = address.count <= longest && address.count + 2 * missing <= longest + 1
    }
  }

  /// Why iOS drops it and what to write instead, as the end of a sentence.
  var adviceOnLength: String {
    let cause: String =
      "since iOS drops a range whose address takes more than \(Self.longestAddress(in: range)) characters"
    let around: AddressRange? = (0...range.prefix).reversed().lazy
      .map { AddressRange(around: range.first, prefix: $0) }
      .first { ListedRange("\($0)")?.fits == true }
    if around == range { return "\(cause); write \(range)" }
    if range.prefix == range.first.width { return "\(cause); write \(range.first), with no length" }
    return "\(cause); write one entry for each address"
      + (around.map { ", or the wider range \($0)" } ?? "")
  }

  /// Whether iOS takes the key for a range and then finds no length. That sets `errno`, which its
  /// parser tests for each later range and never clears.
  static func lacksLength(_ key: String) -> Bool {
    let address: Substring = key.dropLast()
    return key.hasSuffix("/") && !address.isEmpty
      && ["0123456789.", "0123456789abcdefABCDEF:"].contains { address.allSatisfy($0.contains) }
  }

  private static func longestAddress(in range: AddressRange) -> Int {
    range.first.isVersion6 ? 37 : 13
  }
}

extension StringProtocol {
  /// Apple's `inet_pton` reads 010 as ten, where that of Linux refuses it.
  var withoutLeadingZeros: String {
    var (kept, group): (String, String) = ("", "")
    for character: Character in self {
      if character == "." || character == ":" {
        kept += group + String(character)
        group = ""
      } else {
        group = (group == "0" ? "" : group) + String(character)
      }
    }
    return kept + group
  }
}
