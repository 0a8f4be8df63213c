import Foundation
import KeyproofATSReference
import KeyproofCore
import TestSupport

extension TemporaryFolder {
  /// Writes an Info.plist with these transport settings.
  @discardableResult
  func plist(_ ats: [String: Any], format: PropertyListSerialization.PropertyListFormat = .xml)
    throws -> String
  {
    try write(
      PropertyListSerialization.data(
        fromPropertyList: [
          "NSAppTransportSecurity": ats, "CFBundleName": "Caf\u{E9}", "List": [1, 2],
        ] as [String: Any],
        format: format, options: 0), to: "Info.plist")
  }

  /// A policy beside Info.plist, with these lines in its transport section.
  func policyPath(_ lines: [String], top: String = "") throws -> String {
    let section = (["plist: Info.plist"] + lines).map { "  \($0)\n" }.joined()
    return try write("transport:\n\(section)\(top)\n")
  }

  func policy(_ ats: [String: Any], _ lines: String..., top: String = "") throws -> TransportPolicy
  {
    try plist(ats)
    return try TransportPolicy.load(path: policyPath(lines, top: top))
  }
}

extension CheckResult {
  var connection: TransportCounterexample? { example as? TransportCounterexample }
}
