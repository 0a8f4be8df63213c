version: 1
ios: 26
connection: {url: "http://bank.example/", load: app}
violates:
  id: transport/reachable/http://bank.example/
  policy: "../Policies/faulty.yaml"
  reachable: {url: "http://bank.example/", load: app}
NSAppTransportSecurity:
  NSExceptionDomains:
    shop.example:
      NSExceptionAllowsInsecureHTTPLoads: true
      NSExceptionMinimumTLSVersion: TLSv1.0
      NSExceptionRequiresForwardSecrecy: false
