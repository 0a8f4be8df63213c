let http = "NSExceptionAllowsInsecureHTTPLoads"
let subdomains = "NSIncludesSubdomains"
let minimum = "NSExceptionMinimumTLSVersion"
let secrecy = "NSExceptionRequiresForwardSecrecy"
let arbitrary = "NSAllowsArbitraryLoads"
let local = "NSAllowsLocalNetworking"

func domains(_ entries: [String: [String: Any]], _ globals: [String: Any] = [:]) -> [String: Any] {
  globals.merging(["NSExceptionDomains": entries]) { $1 }
}
