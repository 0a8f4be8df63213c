version: 1
ios: 26
connection: {url: "http://shop.example/", load: app}
violates:
  id: transport/unreachable/http://shop.example/
  policy: "../Policies/faulty.yaml"
  unreachable: {url: "http://shop.example/", load: app}
NSAppTransportSecurity:
  NSExceptionDomains:
    shop.example:
      NSExceptionAllowsInsecureHTTPLoads: true
      NSExceptionMinimumTLSVersion: TLSv1.0
      NSExceptionRequiresForwardSecrecy: false
