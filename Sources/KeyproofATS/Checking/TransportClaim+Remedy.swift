import KeyproofATSReference

extension TransportClaim {
  /// The edit to the plist that gives this one connection the promised outcome.
  func remedy(for request: LoadRequest, decidedBy origin: TransportReference.Origin) -> String {
    let key: String = mustAllow ? loosening(request) : tightening(request)
    switch origin {
    case .exception: return "set \(key) in \(origin)"
    case .releaseWithoutATS: return "leave iOS 8 out of the policy's `ios`"
    case .global(.localNetworking), .directConnection:
      return "set `NSAllowsLocalNetworking` to NO"
    case .global(let global): return "remove `\(global.rawValue)`"
    case .builtIn, .defaults:
      return "give its host an entry in NSExceptionDomains, and there set \(key)"
    }
  }

  private func tightening(_ request: LoadRequest) -> String {
    guard let version: TLSVersion = request.connection.tls else {
      return "`NSExceptionAllowsInsecureHTTPLoads` to NO"
    }
    let refusesVersion: Bool = connections.contains { $0.tls == version && $0.hasForwardSecrecy }
    return refusesVersion
      ? "`NSExceptionMinimumTLSVersion` above TLS \(version)"
      : "`NSExceptionRequiresForwardSecrecy` to YES"
  }

  private func loosening(_ request: LoadRequest) -> String {
    guard let version: TLSVersion = request.connection.tls else {
      return "`NSExceptionAllowsInsecureHTTPLoads` to YES"
    }
    return "`NSExceptionMinimumTLSVersion` no higher than TLS \(version)"
      + (request.connection.hasForwardSecrecy
        ? "" : " and `NSExceptionRequiresForwardSecrecy` to NO")
  }
}
