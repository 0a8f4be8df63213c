version: 1
ios: 26
connection: {url: "http://shop.example/", load: app}
violates:
  id: transport/no-cleartext/shop.example
  policy: "../Policies/faulty.yaml"
  no-cleartext: {hosts: [shop.example], except: [], loads: [app, web, media]}
NSAppTransportSecurity:
  NSExceptionDomains:
    shop.example:
      NSExceptionAllowsInsecureHTTPLoads: true
      NSExceptionMinimumTLSVersion: TLSv1.0
      NSExceptionRequiresForwardSecrecy: false
