version: 1
ios: 26
connection: {url: "http://shop.example/", load: app}
violates:
  id: transport/minimum-tls/1.2 to shop.example
  policy: "../Policies/faulty.yaml"
  minimum-tls: {version: 1.2, hosts: [shop.example], except: [], loads: [app, web, media]}
NSAppTransportSecurity:
  NSExceptionDomains:
    shop.example:
      NSExceptionAllowsInsecureHTTPLoads: true
      NSExceptionMinimumTLSVersion: TLSv1.0
      NSExceptionRequiresForwardSecrecy: false
